// Tries rules on a small soup, to find one that is worth watching.
import { toBitmap } from '../../core/cells.ts'
import { clamp, popcount } from '../../core/bits.ts'
import { advanceTo } from '../../core/engine.ts'
import { createGrid, gridRect } from '../../core/grid.ts'
import { hasB0, LIFE, parseRule, type Rule } from '../../core/rule.ts'
import type { LargerRule } from '../../core/rules/larger.ts'
import { type LifeLikeRule, neighbourCounts, withCountToggled } from '../../core/rules/life-like.ts'
import type { RulePreset } from '../../core/rules/presets.ts'
import { buildEngine } from '../../engines/catalogue.ts'

const GRID = createGrid(128, 128)
const [DENSITIES, GENERATIONS, MOST_TRIES] = [[0.35, 0.1, 0.5], 120n, 150]
/** The share of cells that differ two generations apart. Below the first a soup is dead or frozen, and above the second it is static. */
const [LEAST_CHANGE, MOST_CHANGE] = [0.004, 0.2]

/** A density at which a rule's soup is still changing after a while, and has not become noise. Null if there is none. */
export async function livelyDensity(rule: Rule): Promise<number | null> {
  const engine = await buildEngine({ rule, grid: GRID }, 'cpu')
  const cellsAt = async (from: bigint, to: bigint): Promise<Uint32Array> => {
    await advanceTo(engine, from, to)
    return toBitmap((await engine.read()).cells, gridRect(GRID), 1).words
  }
  try {
    for (const density of DENSITIES) {
      await engine.load({ ...GRID, seed: 'lively', density, symmetry: 'none' })
      const [before, after] = [await cellsAt(0n, GENERATIONS), await cellsAt(GENERATIONS, GENERATIONS + 2n)]
      const change =
        before.reduce((sum, word, i) => sum + popcount(word ^ after[i]), 0) / (GRID.width * GRID.height)
      if (change > MOST_CHANGE) return null
      if (change >= LEAST_CHANGE) return density
    }
    return null
  } finally {
    engine.dispose()
  }
}

/** A lively rule that differs a little from `given`, or with none given, any. It never has B0, which flashes. */
export async function findLivelyRule(given?: Rule, random = Math.random): Promise<RulePreset | null> {
  const below: Below = (limit) => Math.floor(random() * limit)
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const changes = given ? 1 + below(1 + tries / 25) : 3 + below(5)
    const rule =
      given?.family === 'larger' && 2 * given.range <= GRID.width
        ? nudged(given, changes, below)
        : toggled(given, changes, below)
    const density = rule.name === given?.name || hasB0(rule) ? null : await livelyDensity(rule)
    if (density !== null) return { name: rule.name, rule: rule.name, density }
  }
  return null
}

/** A random whole number below a limit. */
type Below = (limit: number) => number

/** A rule that is more than its counts is mutated from the nearest thing that has them. */
function toggled(given: Rule | undefined, changes: number, below: Below): Rule {
  const states = given?.states ?? [2, 2, 3, 4, 6, 12][below(6)]
  const isCounting = given?.family === 'life-like' && neighbourCounts(given)
  let rule = isCounting ? given : (parseRule(`${LIFE.name}/C${states}`) as LifeLikeRule)
  for (let i = 0; i < changes; i++) {
    const counts = neighbourCounts(rule)!.birth.length
    const [list, count] = below(2)
      ? (['birth', 1 + below(counts - 1)] as const)
      : (['survival', below(counts)] as const)
    rule = parseRule(withCountToggled(rule, list, count)) as LifeLikeRule
  }
  return rule
}

/** The ends of the rule's intervals, each moved a little. */
function nudged(
  { range, states, neighbourhood, birth, survival }: LargerRule,
  changes: number,
  below: Below,
): Rule {
  const reach = changes * Math.ceil(range / 3)
  const move = (count: number): number =>
    clamp(count + below(2 * reach + 1) - reach, 1, (2 * range + 1) ** 2 - 1)
  const [s, b] = [survival, birth].map((list) =>
    list
      .map((ends) =>
        ends
          .map(move)
          .sort((x, y) => x - y)
          .join('-'),
      )
      .join(),
  )
  return parseRule(`R${range},C${states},S${s},B${b},N${neighbourhood}`)
}
