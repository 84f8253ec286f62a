import type { Pattern } from '../../core/pattern.ts'

/** The comments that Simmer adds when a pattern is not all that its file held. */
export const CAVEATS = {
  walls: 'Simmer dropped the walls (state 6), so the pattern runs differently where it meets one.',
  clipped: 'Simmer dropped the cells that lay outside the grid.',
  firstOnly: 'The original text held more than one pattern, and Simmer opened the first.',
}

export function caveatsOf({ comments = [] }: Pattern): string[] {
  return Object.values(CAVEATS).filter((caveat) => comments.includes(caveat))
}
