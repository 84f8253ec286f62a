// Makes and runs the metapixels that a dive has in view.
import { expose, transfer } from 'comlink'
import pLimit from 'p-limit'
import type { World } from '../core/rule.ts'
import { type CellSource, Dive } from '../machines/dive.ts'

let dive: Dive
const inTurn = pLimit(1)

const api = {
  /** Gives the scales of the board's own metapixels and of all those below. */
  start(world: World, read: CellSource) {
    dive = new Dive(world, read)
    return [1, 2].map((depth) => dive.scaleAt(depth))
  },
  aim: (...args: Parameters<Dive['aim']>) => inTurn(() => dive.aim(...args)),
  async sample(...args: Parameters<Dive['sample']>) {
    const sample = await inTurn(() => dive.sample(...args))
    return transfer(sample, [sample.texels!.buffer])
  },
}

export type DiveApi = typeof api

expose(api)
