// From bytes to text, and from text to numbered lines.
import { InputError, quote } from '../../core/errors.ts'
import { hasSignature } from './bytes.ts'

const ENCODING_SAMPLE_BYTES = 1024
const IMAGE = 'an image, not a pattern. The only images that hold a board are the PNGs that Simmer saves'
const OTHER_ARCHIVE = 'an archive that Simmer cannot unpack. Unpack it and open a pattern from inside'

/** What people open by mistake, by signature and its offset. */
const NOT_TEXT: [string, number, string][] = [
  ['\x89PNG', 0, IMAGE],
  ['\xff\xd8\xff', 0, IMAGE],
  ['GIF87a', 0, IMAGE],
  ['GIF89a', 0, IMAGE],
  ['WEBPVP8', 8, IMAGE],
  ['II*\0', 0, IMAGE],
  ['MM\0*', 0, IMAGE],
  ['\0\0\0\x006\0\0\0', 6, IMAGE],
  ['%PDF-', 0, 'a PDF document, not a pattern'],
  ['PK\x03\x04', 0, 'a zip archive, not a pattern. Unpack it and open a pattern from inside'],
  ['7z\xbc\xaf', 0, OTHER_ARCHIVE],
  ['\xfd7zXZ', 0, OTHER_ARCHIVE],
  ['1AY&SY', 4, OTHER_ARCHIVE],
  ['\x28\xb5\x2f\xfd', 0, OTHER_ARCHIVE],
  ['ustar\0', 257, OTHER_ARCHIVE],
  ['ustar  \0', 257, OTHER_ARCHIVE],
]

/** Decodes UTF-8, UTF-16 or, failing those, Latin-1. Refuses what is not text. */
export function decodeText(bytes: Uint8Array): string {
  const known = NOT_TEXT.find(([signature, offset]) => hasSignature(bytes, signature, offset))
  if (known) throw new InputError(`This is ${known[2]}.`)
  if (hasSignature(bytes, '\xff\xfe\0\0') || hasSignature(bytes, '\0\0\xfe\xff'))
    throw new InputError('This text is encoded as UTF-32. Save it as UTF-8.')
  const text = decode(bytes)
  if (text.slice(0, 1024).replace(/\0+$/, '').includes('\0'))
    throw new InputError('This is a binary file, not a pattern.')
  return text
}

function decode(bytes: Uint8Array): string {
  // With no byte-order mark, UTF-16 shows as a zero beside each ASCII character, and few on the other side.
  const sample = bytes.subarray(0, ENCODING_SAMPLE_BYTES)
  const zeros = [0, 1].map((side) => sample.filter((byte, i) => byte === 0 && i % 2 === side).length)
  const hasZerosOn = (side: number): boolean => zeros[side] > sample.length / 8 + 4 * zeros[1 - side]
  if (hasSignature(bytes, '\xff\xfe') || hasZerosOn(1)) return new TextDecoder('utf-16le').decode(bytes)
  if (hasSignature(bytes, '\xfe\xff') || hasZerosOn(0)) return new TextDecoder('utf-16be').decode(bytes)
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    return new TextDecoder('latin1').decode(bytes.subarray(hasSignature(bytes, '\xef\xbb\xbf') ? 3 : 0))
  }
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
  if (symbol === ' ') return 'a space'
  return /[\p{C}\p{Z}]/u.test(symbol)
    ? `U+${code.toString(16).toUpperCase().padStart(4, '0')}`
    : quote(symbol)
}
