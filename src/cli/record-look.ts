// A PNG or GIF in the Embers look, which needs the generations that lead up to each picture.
import { advanceTo } from '../core/engine.ts'
import { maxBig, type Rect } from '../core/rect.ts'
import { trailGenerations, fadeOf, type Style } from '../core/style.ts'
import { Embers } from '../formats/images/embers.ts'
import type { GenerationRange } from './open-board.ts'

export const MAX_LOOK_CELLS = 2 ** 26

/** The first generation that a picture of `generation` depends on. */
export function trailStart({ from }: GenerationRange, style: Style, generation: bigint): bigint {
  return maxBig(from, generation - trailGenerations(style))
}

/** Returns a function that takes the engine on from generation `at` to each later one that it is given, and gives its picture. */
export function createRenderer(
  run: GenerationRange,
  style: Style,
  frame: Rect,
  at: bigint,
): (generation: bigint) => Promise<Embers> {
  const { engine } = run
  let embers: Embers | undefined
  return async (generation) => {
    const start = trailStart(run, style, generation)
    if (!embers || start > at) {
      await advanceTo(engine, at, (at = start))
      embers = new Embers(frame, fadeOf(style), { isSoup: run.document.origin.soup?.patch === 0 })
      embers.add(await engine.sample(frame, 0))
    }
    while (at < generation) {
      await advanceTo(engine, at, ++at)
      embers.add(await engine.sample(frame, 0))
    }
    return embers
  }
}
