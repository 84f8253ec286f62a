// What a user should hear about a file that opens or saves, but may not be the board that they expect.
import type { Pattern } from '../../core/pattern.ts'
import { hasB0, LIFE, sourceOf, type World } from '../../core/rule.ts'

/** A pattern that is not all that its file held gets one of these, as a warning and as a comment. */
export const CAVEATS = {
  walls: 'Simmer dropped the walls (state 6), so the pattern runs differently where it meets one.',
  clipped: 'Simmer dropped the cells that lay outside the grid.',
  firstOnly: 'The original text held more than one pattern, and Simmer opened the first.',
  missingRows: 'The file may be cut short: it has no closing "!", and fewer rows than its header states.',
  unusedNodes: 'The file may be cut short: its last node leaves earlier ones unused.',
}

/** Under a rule that fills empty space and keeps it full, Golly's files list the dead cells. Simmer's do on the plane only. */
function isInvertedInGolly({ rule, grid }: World): boolean {
  return grid !== null && rule.family === 'life-like' && hasB0(rule) && rule.table.at(-1) === 1
}

export function openingWarnings(world: World): string[] {
  const { rule } = world
  if (!isInvertedInGolly(world)) return []
  return [
    `Golly stores the rule ${rule.name} inverted, and Simmer does not. If this file came from Golly, its live and dead cells are swapped.`,
  ]
}

/** How Golly would run the saved file differently. `format` is its extension. */
export function savingWarnings(pattern: Pattern, format: string): string[] {
  const { rule, grid, strip } = pattern
  if (format !== 'rle' && sourceOf(rule))
    return [`Only RLE carries a rule table, so keep ${rule.name}.rule beside this file.`]
  if (format === 'cells') {
    const lost = [rule.name !== LIFE.name && `the rule ${rule.name}`, (grid ?? strip) && 'the edges'].filter(
      Boolean,
    )
    if (lost.length === 0) return []
    return [
      `Plaintext keeps ${lost.join(' and ')} only in a comment, so Golly will run this file differently. Save it as RLE for Golly.`,
    ]
  }
  if (!isInvertedInGolly(pattern)) return []
  return [
    `Golly stores the rule ${rule.name} inverted, so it will open this file with live and dead cells swapped.`,
  ]
}
