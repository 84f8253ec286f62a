// What the writers share.
import { measure } from '../../core/cells.ts'
import { CapacityError } from '../../core/errors.ts'
import type { Pattern } from '../../core/pattern.ts'
import { cleanNote } from '../files/text.ts'
import { formatMib, MAX_DIGITS, MAX_FILE_BYTES } from '../limits.ts'
import { commentsWithNotes } from './script-writer.ts'

/** The name, author, comments and notes, each line after its prefix. No text can break out of its line. */
export function noteLines(
  pattern: Pattern,
  prefixes = { name: '#N ', author: '#O ', comment: '#C ' },
): string {
  const { name = '', author = '', comments = [] } = pattern
  const line = (prefix: string, text: string): string => (text ? `${prefix}${text}\n` : '')
  const plain = comments.flatMap((comment) => comment.split('\n')).map(cleanNote)
  const body = commentsWithNotes(pattern, plain).map((text) => line(prefixes.comment, text))
  return line(prefixes.name, cleanNote(name)) + line(prefixes.author, cleanNote(author)) + body.join('')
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
