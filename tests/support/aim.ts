// Places parts as the page does: near a place, and then by whichever offer is wanted.
import { advise } from '../../src/analysis/aim/advice.ts'
import { Aimer } from '../../src/analysis/aim/aim.ts'
import { either, without } from '../../src/core/compare.ts'
import { centreOn } from '../../src/core/reshape.ts'

/** The whole advice for some cells that are centred on a cell. */
export function adviceAt(board, cells, x, y) {
  const [aimer, request] = [
    new Aimer(),
    { grid: null, board, part: centreOn(cells, BigInt(x), BigInt(y)), reach: 8 },
  ]
  for (;;) {
    const advice = advise(aimer, request, Infinity)
    if (advice.isComplete) return advice
  }
}

export const placedOn = (board, { cells, cleared }) => either(without(board, cleared), cells)
