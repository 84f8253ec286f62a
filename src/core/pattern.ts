import { type Cells, statesIn } from './cells.ts'
import { statesBelow } from './compare.ts'
import type { Notes } from './notes.ts'
import { liveOnly } from './reshape.ts'
import type { Rule, World } from './rule.ts'

/** What a pattern file holds. On a finite grid, the cells lie within `gridRect(grid)`. */
export interface Pattern extends World {
  readonly cells: Cells
  readonly generation: bigint
  readonly name?: string
  readonly author?: string
  readonly notes?: Notes
  readonly comments?: readonly string[]
  /** What to tell whoever opened the file. These are not saved. */
  readonly warnings?: readonly string[]
}

/** The state of a History rule that kills the live cells which touch it. */
export const WALL = 6

/** For a History rule, the rule that its odd states obey. */
export const annotated = (rule: Rule): Rule | undefined =>
  rule.family === 'table' ? rule.annotates : undefined

/** A pattern's cells for a board under another rule: those in the states that it has. A History pattern gives its live cells. */
export function cellsUnder(rule: Rule, { cells, rule: own }: Pattern): Cells {
  if (annotated(own) && !annotated(rule)) return liveOnly(cells, true)
  return rule.states < own.states ? statesBelow(cells, rule.states) : cells
}

/** The states of a pattern's cells that `cellsUnder` would not keep. */
export function statesLostUnder(rule: Rule, { cells, rule: own }: Pattern): number[] {
  const kept = annotated(own) && !annotated(rule) ? 2 : rule.states
  return kept < own.states ? statesIn(cells).filter((state) => state >= kept) : []
}

/** A History pattern as its live cells under its two-state rule. Any other is left as it is. */
export function withoutHistory(pattern: Pattern): Pattern {
  const rule = annotated(pattern.rule)
  return rule ? { ...pattern, rule, cells: cellsUnder(rule, pattern) } : pattern
}

/** The simplest pattern whose live cells run as this one's do. That is without its history, unless it has walls. */
export function withoutMarks(pattern: Pattern): Pattern {
  return annotated(pattern.rule) && !statesIn(pattern.cells).includes(WALL)
    ? withoutHistory(pattern)
    : pattern
}
