import { forEachCell, translate, type Cells } from '../core/cells.ts'
import { advanceTo } from '../core/engine.ts'
import { createGrid, gridRect } from '../core/grid.ts'
import { SENSITIVE_SIDE } from '../core/limits.ts'
import type { Place } from '../core/rect.ts'
import type { Rule } from '../core/rule.ts'
import { buildTwinEngine } from '../engines/catalogue.ts'

const [TRIALS, TRIAL_GENERATIONS] = [24, 96n]
/** Cells in a row are apt to do the same, so only one in this many is tried. */
const SPACING = 5

/** Of the live cells near a place, one whose flip soon makes a large difference. Most flips heal at once. */
export async function findSensitiveCell(rule: Rule, around: Cells, centre: Place): Promise<Place> {
  const grid = createGrid(SENSITIVE_SIDE, SENSITIVE_SIDE, 'torus')
  const [cells, corner] = [translate(around, -centre.x, -centre.y), -SENSITIVE_SIDE / 2]
  const live: [number, number][] = []
  forEachCell(cells, gridRect(grid), (x, y) => live.push([x + corner, y + corner]))
  live.sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
  const spacing = Math.min(SPACING, Math.ceil(live.length / TRIALS))
  const trials = live
    .filter((_, i) => i % spacing === 0)
    .slice(0, 2 * rule.range < SENSITIVE_SIDE / 4 ? TRIALS : 1)
  let [best, most] = [trials[0] ?? [0, 0], 0n]
  if (trials.length > 1) {
    const engine = await buildTwinEngine({ rule, grid })
    try {
      for (const trial of trials) {
        await engine.load({ cells, generation: 0n })
        await engine.startTwin({ x: BigInt(trial[0]), y: BigInt(trial[1]) })
        await advanceTo(engine, 0n, TRIAL_GENERATIONS)
        const { differing = 0n } = await engine.stats()
        if (differing > most) [best, most] = [trial, differing]
      }
    } finally {
      engine.dispose()
    }
  }
  return { x: centre.x + BigInt(best[0]), y: centre.y + BigInt(best[1]) }
}
