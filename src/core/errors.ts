/** A fault in what the user asked for. Its message is written for them and shown as it is. */
export class InputError extends Error {
  override name = 'InputError'
}

/** The job is valid, but more than this device or engine can hold. */
export class CapacityError extends InputError {
  override name = 'CapacityError'
}

/** Users' text made fit for a message: short, on one line, with no control characters. */
export function quote(text: string, maxLength = 60): string {
  const short = text.length > maxLength ? `${text.slice(0, maxLength)}…` : text
  return `"${short.replace(/[\p{Cc}\p{Cf}]/gu, ' ')}"`
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** Whether work ended because it was cancelled, or its owner was disposed. Nobody need be told. */
export function isCancellation(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'AbortError'
}
