// Tries rules on a small soup, to find one that is worth watching.
import { clamp, popcount } from '../../core/bits.ts'
import { toBitmap } from '../../core/cells.ts'
import { advanceTo } from '../../core/engine.ts'
import { InputError } from '../../core/errors.ts'
import { createGrid, gridRect } from '../../core/grid.ts'
import { LIFE, parseRule, type Rule } from '../../core/rule.ts'
import type { LargerRule } from '../../core/rules/larger.ts'
import { type LifeLikeRule, neighbourCounts, spellMap, spellTable } from '../../core/rules/life-like.ts'
import { NEIGHBOURS, SELF } from '../../core/rules/neighbourhood.ts'
import type { RulePreset } from '../../core/rules/presets.ts'
import { buildEngine } from '../../engines/catalogue.ts'
import { symmetriesOf, turnedNeighbourhood } from '../tiles/shape.ts'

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

/** A lively rule that differs a little from `given`, or with none given, any. */
export async function findLivelyRule(given?: Rule, random = Math.random): Promise<RulePreset | null> {
  if (given?.family === 'table')
    throw new InputError(
      `The rule ${given.name} is a table, so it cannot be mutated. Try a random rule instead.`,
    )
  if (given && 2 * given.range > GRID.width)
    throw new InputError(`A rule with a range above ${GRID.width / 2} cannot be mutated.`)
  const below: Below = (limit) => Math.floor(random() * limit)
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const changes = given ? 1 + below(1 + tries / 25) : 3 + below(5)
    const from = given ?? (parseRule(`${LIFE.name}/C${[2, 2, 3, 4, 6, 12][below(6)]}`) as LifeLikeRule)
    const rule = from.family === 'larger' ? nudged(from, changes, below) : toggled(from, changes, below)
    const density = rule.name === given?.name ? null : await livelyDensity(rule)
    if (density !== null) return { name: rule.name, rule: rule.name, density }
  }
  return null
}

/** A random whole number below a limit. */
type Below = (limit: number) => number

/** Switches what the rule's own notation can name: a count, an arrangement in all its orientations, or one entry of a MAP. */
function toggled(given: LifeLikeRule, changes: number, below: Below): Rule {
  const { neighbourhood, states } = given
  const used = NEIGHBOURS[neighbourhood]
  const isMap = !/^[B\d/]/.test(given.name)
  const isCounting = !isMap && neighbourCounts(given) !== null
  const kinds = Array.from(given.table, (_, cells) =>
    isCounting
      ? (cells & SELF) + popcount(cells & used)
      : Math.min(
          ...symmetriesOf(given).map((orientation) =>
            turnedNeighbourhood(cells & (used | SELF), orientation),
          ),
        ),
  )
  // Birth with no neighbours stays as it is.
  const choices = [...new Set(kinds)].filter((kind) => kind !== 0)
  let { table } = given
  for (let i = 0; i < changes; i++) {
    const chosen = choices[below(choices.length)]
    table = table.map((lives, cells) => (kinds[cells] === chosen ? 1 - lives : lives))
  }
  if (isMap) return parseRule(spellMap({ table, neighbourhood, states }))
  return parseRule(spellTable(table, neighbourhood).replace(/[HV]?$/, `/C${states}$&`))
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
