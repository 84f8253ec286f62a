// Tries rules on a small soup, to find one that is worth watching.
import { toBitmap } from '../../core/cells.ts'
import { popcount } from '../../core/bits.ts'
import { advanceTo } from '../../core/engine.ts'
import { createGrid, gridRect } from '../../core/grid.ts'
import { hasB0, LIFE, neighbourCounts, parseRule, type Rule, withCountToggled } from '../../core/rule.ts'
import type { RulePreset } from '../../core/rule-presets.ts'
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

/** A lively rule that differs a little from `near`, or with none given, any. It never has B0, which flashes. */
export async function findLivelyRule(near?: string, random = Math.random): Promise<RulePreset | null> {
  const below = (limit: number): number => Math.floor(random() * limit)
  const given = near === undefined ? null : parseRule(near)
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    // A rule that is more than its counts is mutated from the nearest thing that has them.
    let rule =
      given && neighbourCounts(given)
        ? given
        : parseRule(`${LIFE.name}/C${given?.states ?? [2, 2, 3, 4, 6, 12][below(6)]}`)
    for (let changes = given ? 1 + below(1 + tries / 25) : 3 + below(5); changes > 0; changes--) {
      const counts = neighbourCounts(rule)!.birth.length
      rule = parseRule(
        below(2)
          ? withCountToggled(rule, 'birth', 1 + below(counts - 1))
          : withCountToggled(rule, 'survival', below(counts)),
      )
    }
    const density = rule.name === given?.name || hasB0(rule) ? null : await livelyDensity(rule)
    if (density !== null) return { name: rule.name, rule: rule.name, density }
  }
  return null
}
