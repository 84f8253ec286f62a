// What a user should hear about a file that opens or saves, but is not all that it was.
import { LIFE, type World } from '../../core/rule.ts'

/** A pattern that is not all that its file held gets one of these, as a warning and as a comment. */
export const CAVEATS = {
  clipped: 'Simmer dropped the cells that lay outside the grid.',
  notesCut: 'Some of the file’s notes were past Simmer’s limits, and were left out or cut short.',
  firstOnly: 'The original text held more than one pattern, and Simmer opened the first.',
}

/** Plaintext has no field for a rule or for edges, so only Simmer reads those back. */
export function savingWarnings({ rule, grid, strip }: World, format: string): string[] {
  const lost = [rule.name !== LIFE.name && `the rule ${rule.name}`, (grid ?? strip) && 'the edges'].filter(
    Boolean,
  )
  if (format !== 'cells' || lost.length === 0) return []
  return [
    `Plaintext keeps ${lost.join(' and ')} only in a comment, so Golly will run this file differently. Save it as RLE for Golly.`,
  ]
}
