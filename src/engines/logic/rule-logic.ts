// A rule as bitwise logic: what reference/step.ts does for one cell, done for all the cells of a word at once.
import { planeBits, planesFor, stateOfPlaneBits } from '../../core/bitmap.ts'
import { type BitwiseRule, LIFE } from '../../core/rule.ts'
import { backgroundOf } from '../../core/rules/background.ts'
import { type LifeLikeRule, neighbourCounts } from '../../core/rules/life-like.ts'
import { type Neighbourhood, NEIGHBOURS, SELF } from '../../core/rules/neighbourhood.ts'
import type { CountingTable } from '../../core/rules/table.ts'
import { type Circuit, ONES, type Wire, ZERO } from './circuit.ts'
import { perRule } from './per-rule.ts'
import { synthesise } from './synthesis.ts'

/**
 * Gives a word's planes one generation on. `live` is plane 0 of the nine cells of the neighbourhood, in
 * reading order, and `ages` is the word's own further planes (see `Bitmap`). `row` counts the rows being stepped from 0.
 * If the rule's background alternates, `isOdd` is all ones in the step from an odd generation.
 */
export type RuleLogic = (
  circuit: Circuit,
  live: readonly Wire[],
  ages: readonly Wire[],
  row: number,
  isOdd?: Wire,
) => Wire[]

export const ruleLogic = perRule((rule: BitwiseRule): RuleLogic => {
  if (rule.family === 'table') return tableLogic(rule)
  const background = backgroundOf(rule)
  const lives = liveLogic(background === 'alive' ? inverted(rule) : rule)
  if (background === 'alternating') {
    return (c, live, _ages, row, isOdd = ZERO) => {
      const literal = live.map((wire) => c.xor(wire, isOdd))
      return [c.xor(lives(c, literal, row % 2 === 0), c.not(isOdd))]
    }
  }
  return (circuit, live, ages, row) =>
    age(circuit, rule.states, live[4], lives(circuit, live, row % 2 === 0), ages)
})

/** The rule that the holes in a live background obey. */
function inverted(rule: LifeLikeRule): LifeLikeRule {
  return { ...rule, table: rule.table.map((_, cells) => 1 - rule.table[511 - cells]) }
}

/** One row of a neighbourhood, from a word and the words to its west and east. */
export function neighbours(c: Circuit, west: Wire, word: Wire, east: Wire, wordBits: number): Wire[] {
  return [
    c.or(c.shiftLeft(word, 1), c.shiftRight(west, wordBits - 1)),
    word,
    c.or(c.shiftRight(word, 1), c.shiftLeft(east, wordBits - 1)),
  ]
}

/** Adds three bits into [ones, twos]. The outer two come first, so that a row's sums with and without its middle share gates. */
function add(c: Circuit, left: Wire, middle: Wire, right: Wire): [Wire, Wire] {
  const outer = c.xor(left, right)
  return [c.xor(outer, middle), c.or(c.and(left, right), c.and(outer, middle))]
}

/**
 * Life, counting the cell with its neighbours: it lives if that total is 3, or is 4 and it is live already.
 * Two rows that pair up share the sum of both, so a word takes 17½ gates on average.
 */
function life(c: Circuit, live: readonly Wire[], pairsBelow: boolean): Wire {
  const [above, own, below] = [0, 3, 6].map((i) => add(c, live[i], live[i + 1], live[i + 2]))
  const [upper, lower, third] = pairsBelow ? [own, below, above] : [above, own, below]
  const ones = c.xor(upper[0], lower[0])
  const [twos, fours] = add(c, upper[1], c.and(upper[0], lower[0]), lower[1])
  // A total of 3 or 4 is one whose half, rounded up, is 2.
  const halfIsOdd = c.xor(c.xor(twos, third[1]), c.or(ones, third[0]))
  const halfIsTwo = c.and(c.xor(c.or(twos, third[1]), fours), c.not(halfIsOdd))
  return c.and(halfIsTwo, c.or(c.xor(ones, third[0]), live[4]))
}

function liveLogic(
  rule: LifeLikeRule,
): (circuit: Circuit, live: readonly Wire[], pairsBelow: boolean) => Wire {
  if (rule.table.every((lives, i) => lives === LIFE.table[i])) return life
  const counts = neighbourCounts(rule)
  if (!counts) return synthesise(rule.table.join(''))
  const outcomes = Array.from({ length: 32 }, (_, i) => (i & SELF ? counts.survival : counts.birth)[i & 15])
  const decide = synthesise(outcomes.map((lives) => (lives === undefined ? '-' : Number(lives))).join(''))
  return (c, live) => decide(c, [live[4], ...count(c, live, rule.neighbourhood)])
}

/** The four bits of the number of live neighbours, highest first. */
function count(c: Circuit, live: readonly Wire[], neighbourhood: Neighbourhood): Wire[] {
  const cells = live.map((wire, i) => (NEIGHBOURS[neighbourhood] & (256 >> i) ? wire : ZERO))
  const [above, beside, below] = [0, 3, 6].map((i) => add(c, cells[i], cells[i + 1], cells[i + 2]))
  const [ones, two] = add(c, above[0], beside[0], below[0])
  const [low, high] = add(c, above[1], beside[1], below[1])
  const carry = c.and(low, two)
  return [c.and(high, carry), c.xor(high, carry), c.xor(low, two), ones]
}

/** Each plane is a function of the cell's own planes and the count. */
function tableLogic({ states, neighbourhood, byCount }: CountingTable): RuleLogic {
  const planes = planesFor(states)
  const logics = Array.from({ length: planes }, (_, plane) => {
    const outcomes = Array.from({ length: 16 << planes }, (_, i) => {
      const state = stateOfPlaneBits(i >> 4)
      const canHappen = state < states && planeBits(state) === i >> 4 && i % 16 <= 8
      return canHappen ? (planeBits(byCount[16 * state + (i % 16)] ?? 0) >> plane) & 1 : '-'
    })
    return synthesise(outcomes.join(''))
  })
  return (c, live, ages) => {
    const inputs = [...ages.toReversed(), live[4], ...count(c, live, neighbourhood)]
    return logics.map((logic) => logic(c, inputs))
  }
}

/** Generations: a dying cell cannot be born, and its age counts up until it reaches the last state. */
function age(c: Circuit, states: number, wasLive: Wire, lives: Wire, ages: readonly Wire[]): Wire[] {
  const dying = ages.reduce((any, bit) => c.or(any, bit), ZERO)
  const last = ages.reduce((all, bit, i) => (((states - 2) >> i) & 1 ? c.and(all, bit) : all), ONES)
  let carry = c.or(dying, c.and(wasLive, c.not(lives)))
  const older = ages.map((bit) => {
    const sum = c.xor(bit, carry)
    carry = c.and(bit, carry)
    return c.and(sum, c.not(last))
  })
  return [c.and(lives, c.not(dying)), ...older]
}
