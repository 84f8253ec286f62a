// Text as numbered lines, and as notes that are safe to show.
import { InputError, quote } from '../../core/errors.ts'

const MAX_NOTE_LENGTH = 2000

/** A name or comment as one line of harmless text. */
export function cleanNote(note: string): string {
  return note
    .slice(0, MAX_NOTE_LENGTH)
    .replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, ' ')
    .trim()
}

export interface Line {
  /** Without the space around it. */
  readonly text: string
  /** Where `text` starts in the whole, and how much space comes before it on its line. */
  readonly offset: number
  readonly indent: number
}

/** The lines from offset `from` up to `to`. They may end in LF, CRLF or CR. */
export function* linesOf(text: string, from = 0, to = text.length): Generator<Line> {
  for (let start = from; start < to;) {
    const end = Math.min(to, lineEnd(text, start))
    const unindented = text.slice(start, end).trimStart()
    const offset = end - unindented.length
    yield { text: unindented.trimEnd(), offset, indent: offset - start }
    start = end + (text.startsWith('\r\n', end) ? 2 : 1)
  }
}

const [LF, CR] = [10, 13]

/** Where the line that holds `offset` ends. */
export function lineEnd(text: string, offset: number): number {
  let end = offset
  for (; end < text.length; end++) {
    const code = text.charCodeAt(end)
    if (code === LF || code === CR) break
  }
  return end
}

/** Readers keep offsets, and lines are counted only for an error. */
export function lineNumber(text: string, offset: number): number {
  let number = 1
  for (let at = 0; at < offset; at++) {
    const code = text.charCodeAt(at)
    if (code === LF || (code === CR && text.charCodeAt(at + 1) !== LF)) number++
  }
  return number
}

/** An error about the line that holds `offset`. `fault` goes on from "Line 4". */
export function lineError(text: string, offset: number, fault: string, Kind = InputError): InputError {
  return new Kind(`Line ${lineNumber(text, offset)} ${fault}.`)
}

/** The character at `offset`, for a message. */
export function nameSymbol(text: string, offset: number): string {
  const code = text.codePointAt(offset) ?? 0
  const symbol = String.fromCodePoint(code)
  if (symbol === '\ufffd') return 'a byte that is not UTF-8'
  if (symbol === ' ') return 'a space'
  return /[\p{C}\p{Z}]/u.test(symbol)
    ? `U+${code.toString(16).toUpperCase().padStart(4, '0')}`
    : quote(symbol)
}
