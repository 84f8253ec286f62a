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

/** Gives an error that came from a worker its class back. */
export function reviveError(error: unknown): unknown {
  if (!(error instanceof Error) || error instanceof InputError) return error
  if (error.name === 'CapacityError') return new CapacityError(error.message)
  return error.name === 'InputError' ? new InputError(error.message) : error
}

/** A refusal with `preface`, such as a file's name, before its message. Any other error comes back as it is. */
export function prefaced(preface: string, error: unknown): unknown {
  if (!(error instanceof InputError)) return error
  const Kind = error instanceof CapacityError ? CapacityError : InputError
  return new Kind(`${preface} ${error.message}`, { cause: error })
}
