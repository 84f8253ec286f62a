// What the writers share.
import { measure } from '../../core/cells.ts'
import { CapacityError } from '../../core/errors.ts'
import type { Pattern } from '../../core/pattern.ts'
import { cleanNote } from '../files/text.ts'
import { formatMib, MAX_DIGITS, MAX_FILE_BYTES } from '../limits.ts'

/** The name, author and comments, each line after its prefix. No note can break out of its line. */
export function noteLines(
  { name = '', author = '', comments = [] }: Pattern,
  prefixes = { name: '#N ', author: '#O ', comment: '#C ' },
): string {
  const line = (prefix: string, note: string): string =>
    cleanNote(note) ? `${prefix}${cleanNote(note)}\n` : ''
  const body = comments.flatMap((comment) => comment.split('\n')).map((text) => line(prefixes.comment, text))
  return line(prefixes.name, name) + line(prefixes.author, author) + body.join('')
}

/** Simmer writes no file that it would refuse to read for its numbers. */
export function checkDigits({ generation, cells }: Pattern): void {
  const { x = 0n, y = 0n } = measure(cells).bounds ?? {}
  if ([generation, x, y].every((value) => String(value).replace('-', '').length <= MAX_DIGITS)) return
  throw new CapacityError(
    `The pattern cannot be saved: its generation or position has more than ${MAX_DIGITS} digits.`,
  )
}

export function refuseFormat(format: string, reason: string): never {
  const advice = format === 'macrocell' ? '' : ' Save it as macrocell (.mc) instead.'
  throw new CapacityError(`The pattern is too large to save as ${format}: ${reason}.${advice}`)
}

/** Simmer writes no file that it would refuse to read for its size. */
export function checkOutputSize(format: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES) refuseFormat(format, `the file would be over ${formatMib(MAX_FILE_BYTES)}`)
}
