// Leaves for any number of states: 4×4 cells. The first four words of a record are rows, with a byte for each cell.
import { popcount } from '../../core/bits.ts'
import { TILE } from '../../core/cells.ts'
import type { DecisionTree } from '../../core/rules/table.ts'
import { addFour, gather, nonZero, readFour } from '../cpu/cellwise/four-cells.ts'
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
    fromTile(tile, x, y, words, to) {
      for (let row = 0; row < SIDE; row++) {
        words[to + row] = readFour(tile, y + row, TILE, x)
        words[to + SIDE + row] = 0
      }
    },
    toTile(words, at, tile, x, y) {
      for (let row = 0; row < SIDE; row++) addFour(tile, y + row, TILE, x, words[at + row])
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
