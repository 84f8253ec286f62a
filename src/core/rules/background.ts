// Under a two-state rule with B0, empty space comes alive. As in Golly, the cells that are shown, counted and saved are
// then those that differ from the background, and whatever lies beyond a dead edge follows the background.
import { neighbourCount } from './footprint.ts'
import { isWithin, type LargerRule } from './larger.ts'
import type { LifeLikeRule } from './life-like.ts'
import type { TableRule } from './table.ts'

type Rule = LifeLikeRule | LargerRule | TableRule

/** What empty space is: always dead, always alive, or alive in odd generations. */
export type Background = 'dead' | 'alive' | 'alternating'

/** Whether a dead cell with no live neighbours is born. */
export function hasB0(rule: Rule): boolean {
  if (rule.family === 'table') return rule.fillsSpace
  return rule.family === 'larger' ? rule.birth[0]?.[0] === 0 : rule.table[0] === 1
}

/** A table, or a rule with more than two states, has no background to differ from. With B0 it fills any board. */
export function fillsSpace(rule: Rule): boolean {
  return hasB0(rule) && (rule.family === 'table' || rule.states > 2)
}

export function backgroundOf(rule: Rule): Background {
  if (rule.family === 'table' || rule.states > 2 || !hasB0(rule)) return 'dead'
  const staysAlive =
    rule.family === 'larger' ? isWithin(rule.survival, neighbourCount(rule)) : rule.table[511]
  return staysAlive ? 'alive' : 'alternating'
}

/** The state of empty space in a generation: 0 or 1. */
export function backgroundAt(rule: Rule, generation: bigint | number): number {
  const background = backgroundOf(rule)
  return background === 'alternating' ? Number(BigInt(generation) & 1n) : Number(background === 'alive')
}

/** The same cells an odd number of generations on may stand against the other background, so a period is a multiple of this. */
export function backgroundPeriod(rule: Rule): 1 | 2 {
  return backgroundOf(rule) === 'alternating' ? 2 : 1
}
