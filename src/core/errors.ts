/** A fault in what the user asked for. Its message is written for them and shown as it is. */
export class InputError extends Error {
  override name = 'InputError'
}

/** The job is valid, but more than this device or engine can hold. */
export class CapacityError extends InputError {
  override name = 'CapacityError'
}

/** A file is known to be incomplete. What there is of it can be opened, if the user insists. */
export class IncompleteError extends InputError {
  override name = 'IncompleteError'
}

/** A rule's name is unknown, and may be that of a table which the user has yet to supply. */
export class MissingTableError extends InputError {
  override name = 'MissingTableError'
}

/** A change of rule would delete the cells in states that the new rule lacks. It can be done, if the user insists. */
export class StateLossError extends InputError {
  override name = 'StateLossError'
}

const REFUSALS = [CapacityError, IncompleteError, MissingTableError, InputError]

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
  const Kind = REFUSALS.find((each) => new each().name === error.name)
  return Kind ? new Kind(error.message) : error
}

/** A refusal with `preface`, such as a file's name, before its message. Any other error comes back as it is. */
export function prefaced(preface: string, error: unknown): unknown {
  if (!(error instanceof InputError)) return error
  const Kind = REFUSALS.find((each) => error instanceof each)!
  return new Kind(`${preface} ${error.message}`, { cause: error })
}
