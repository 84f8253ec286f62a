// What the writers share.
import { CapacityError } from '../../core/errors.ts'
import { gridSuffix } from '../../core/grid.ts'
import type { Pattern } from '../../core/pattern.ts'
import type { World } from '../../core/rule.ts'
import { cleanNote } from './draft.ts'
import { formatMib, MAX_FILE_BYTES } from '../limits.ts'

export function spellWorld({ rule, grid }: World): string {
  return rule.name + gridSuffix(grid)
}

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

export function refuseFormat(format: string, reason: string): never {
  const advice = format === 'macrocell' ? '' : ' Save it as macrocell (.mc) instead.'
  throw new CapacityError(`The pattern is too large to save as ${format}: ${reason}.${advice}`)
}

/** Simmer writes no file that it would refuse to read for its size. */
export function checkOutputSize(format: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES) refuseFormat(format, `the file would be over ${formatMib(MAX_FILE_BYTES)}`)
}
