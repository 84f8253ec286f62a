// Leaves for any number of states: 4×4 cells. The first four words of a record are rows, with a byte for each cell.
import { planeBits, stateOfPlaneBits } from '../../core/bitmap.ts'
import { popcount } from '../../core/bits.ts'
import { TILE } from '../../core/cells.ts'
import type { DecisionTree } from '../../core/rules/table.ts'
import { gather, nonZero } from '../cpu/cellwise/byte-board.ts'
import { walkerFor } from '../cpu/cellwise/walker.ts'
import type { Leaves } from './leaves.ts'

const SIDE = 4

const stateAt = (words: Int32Array, at: number, x: number, y: number): number =>
  (words[at + y] >>> (8 * x)) & 255

export function byteLeaves(tree: DecisionTree): Leaves {
  const walk = walkerFor(tree, 2 * SIDE)
  // Two squares of four leaves, which are stepped from one to the other.
  const [first, second] = [0, 1].map(() => new Int32Array(4 * SIDE))
  const [firstCells, secondCells] = [first, second].map(({ buffer }) => new Uint8Array(buffer))
  const take = (words: Int32Array, nw: number, ne: number, sw: number, se: number): void => {
    for (let row = 0; row < SIDE; row++) {
      first[2 * row] = words[nw + row]
      first[2 * row + 1] = words[ne + row]
      first[2 * row + 8] = words[sw + row]
      first[2 * row + 9] = words[se + row]
    }
  }
  const giveMiddle = (square: Int32Array, words: Int32Array, to: number): void => {
    for (let row = 0; row < SIDE; row++) {
      words[to + row] = (square[2 * row + 4] >>> 16) | (square[2 * row + 5] << 16)
      words[to + SIDE + row] = 0
    }
  }
  const [RIM_1, RIM_2] = [9, 18]

  return {
    level: 2,
    step(words, nw, ne, sw, se, to, generations) {
      take(words, nw, ne, sw, se)
      if (generations === 1) walk(firstCells, secondCells, RIM_2, 4, 4)
      else {
        walk(firstCells, secondCells, RIM_1, 6, 6)
        walk(secondCells, firstCells, RIM_2, 4, 4)
      }
      giveMiddle(generations === 1 ? second : first, words, to)
    },
    middle(words, nw, ne, sw, se, to) {
      take(words, nw, ne, sw, se)
      giveMiddle(first, words, to)
    },
    fromTile(tile, left, top, words, to) {
      words.fill(0, to, to + 2 * SIDE)
      for (let y = 0; y < SIDE; y++) {
        for (let x = 0; x < SIDE; x++) {
          let bits = 0
          for (let plane = 0; plane * TILE < tile.length; plane++)
            bits |= ((tile[plane * TILE + top + y] >>> (left + x)) & 1) << plane
          words[to + y] |= stateOfPlaneBits(bits) << (8 * x)
        }
      }
    },
    toTile(words, at, tile, left, top) {
      for (let y = 0; y < SIDE; y++) {
        for (let x = 0; x < SIDE; x++) {
          for (
            let bits = planeBits(stateAt(words, at, x, y)), row = top + y;
            bits !== 0;
            bits >>= 1, row += TILE
          )
            tile[row] |= (bits & 1) << (left + x)
        }
      }
    },
    occupiedRow: (words, at, row) => gather(nonZero(words[at + row])),
    occupiedBits: (word) => Math.imul(nonZero(word), 255),
    count: (word) => popcount(nonZero(word)),
    lowestState(words, at, left, top, side) {
      let lowest = 255
      for (let y = top; y < top + side; y++)
        for (let x = left; x < left + side; x++) lowest = Math.min(lowest, stateAt(words, at, x, y) || 255)
      return lowest
    },
  }
}
