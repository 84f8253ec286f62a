// Watch mode with no page: a soup's shots, and what a screen would have shown in each second of them.
import { forecast } from '../../src/analysis/forecast/forecast.ts'
import { toBitmap } from '../../src/core/cells.ts'
import { snapshotOf } from '../../src/core/engine.ts'
import { gridRect } from '../../src/core/grid.ts'
import { expand } from '../../src/core/rect.ts'
import { DEFAULT_SPEED } from '../../src/core/settings.ts'
import { sparksAt } from '../../src/document/timeline.ts'
import { withReplay } from '../../src/engines/replay.ts'
import { visibleRect } from '../../src/view/camera.ts'
import { planShots } from '../../src/view/director/plan.ts'
import { cameraFor } from '../../src/view/director/shot.ts'

export const SCREENS = {
  desktop: { width: 1280, height: 720, pixelRatio: 1 },
  phone: { width: 390, height: 720, pixelRatio: 1 },
}
/** What a fade out and in costs. */
const DARK_SECONDS = 1

export async function direct(doc, isStill = false) {
  const { world, start } = doc.origin
  const speed = doc.speed ?? DEFAULT_SPEED
  const future = await forecast({
    ...world,
    ...snapshotOf(start),
    sparks: sparksAt(doc),
    generations: 110 * speed,
  })
  return { future, shots: planShots(future, { now: 0, speed, isStill }) }
}

/**
 * The seconds that some shots take, those apart from the burn map, and for each screen those in which something burns or
 * flies in view. That is a cell that differs from itself both 12 and 60 generations earlier, as no common oscillator's does.
 */
export function liveliness(doc, shots) {
  const board = gridRect(doc.origin.world.grid)
  const result = { seconds: 0, counted: DARK_SECONDS, desktop: 0, phone: 0 }
  const moments = []
  for (const shot of shots) {
    const seconds = (shot.to - shot.from) / shot.speed
    result.seconds += seconds + (shot.isCut ? DARK_SECONDS : 0)
    if (shot.kind === 'burn map') continue
    if (shot.isCut) result.counted++
    for (let second = 0.5; second < seconds; second++)
      moments.push([shot, Math.round(shot.from + second * shot.speed)])
  }
  result.counted += moments.length
  const lagsOf = (generation) => [60, 12, 0].map((lag) => Math.max(0, generation - lag))
  return withReplay(doc, async (replay) => {
    const boards = new Map()
    for (const generation of [...new Set(moments.flatMap(([, at]) => lagsOf(at)))].sort((a, b) => a - b)) {
      await replay.runTo(BigInt(generation))
      boards.set(generation, (await replay.engine.read()).cells)
    }
    for (const [shot, generation] of moments) {
      for (const [name, screen] of Object.entries(SCREENS)) {
        const view = expand(visibleRect(cameraFor(shot, generation, screen, board)), -2n)
        const [old, recent, now] = lagsOf(generation).map((at) => toBitmap(boards.get(at), view, 1).words)
        if (now.some((word, i) => (word ^ old[i]) & (word ^ recent[i]))) result[name]++
      }
    }
    return result
  })
}
