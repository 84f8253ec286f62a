// Leaves for two states: 16×16 cells. Each word of a record holds two rows, the upper one in the low half.
import { popcount } from '../../core/bits.ts'
import type { BitwiseRule } from '../../core/rule.ts'
import { startInScratch } from '../cpu/memory.ts'
import { assemble, i32, i32x4, repeat, v128, WasmFunction } from '../logic/emit/assembler.ts'
import { WasmPrinter } from '../logic/emit/wasm.ts'
import { perRule } from '../logic/per-rule.ts'
import { ruleLogic } from '../logic/rule-logic.ts'
import type { Leaves } from './leaves.ts'

const occupiedRow = (words: Int32Array, at: number, row: number): number =>
  (words[at + (row >> 1)] >>> ((row & 1) * 16)) & 0xffff

export function bitLeaves(rule: BitwiseRule): Leaves {
  return {
    level: 4,
    step: leafKernel(rule),
    middle,
    fromTile(tile, x, y, words, to) {
      for (let i = 0; i < 8; i++)
        words[to + i] = ((tile[y + 2 * i] >>> x) & 0xffff) | ((tile[y + 2 * i + 1] >>> x) << 16)
    },
    toTile(words, at, tile, x, y) {
      for (let row = 0; row < 16; row++) tile[y + row] |= occupiedRow(words, at, row) << x
    },
    occupiedRow,
    occupiedBits: (word) => word,
    count: popcount,
    lowestState: () => 1,
  }
}

function middle(words: Int32Array, nw: number, ne: number, sw: number, se: number, to: number): void {
  for (let i = 0; i < 4; i++) {
    words[to + i] = ((words[nw + 4 + i] >>> 8) & 0xff00ff) | ((words[ne + 4 + i] & 0xff00ff) << 8)
    words[to + 4 + i] = ((words[sw + i] >>> 8) & 0xff00ff) | ((words[se + i] & 0xff00ff) << 8)
  }
}

/** The rows are dealt out to eight vectors, so that the rows around those of one vector are in the next and the last. */
const slotOf = (row: number): number => 4 * (row & 7) + (row >> 3)

const leafKernel = perRule((rule: BitwiseRule): Leaves['step'] => {
  const { step, words: rows } = startInScratch(leafModule(rule))
  return (words, nw, ne, sw, se, to, generations) => {
    for (let i = 0; i < 8; i++) {
      const slot = slotOf(2 * i)
      rows[slot] = (words[nw + i] & 0xffff) | (words[ne + i] << 16)
      rows[slot + 4] = (words[nw + i] >>> 16) | (words[ne + i] & ~0xffff)
      rows[slot + 2] = (words[sw + i] & 0xffff) | (words[se + i] << 16)
      rows[slot + 6] = (words[sw + i] >>> 16) | (words[se + i] & ~0xffff)
    }
    step(generations)
    for (let i = 0; i < 8; i++) {
      const slot = slotOf(8 + 2 * i)
      words[to + i] = ((rows[slot] >>> 8) & 0xffff) | ((rows[slot + 4] >>> 8) << 16)
    }
  }
})

/** Steps the 32 rows in place. Each generation spoils one more cell all round the rim. */
export function leafModule(rule: BitwiseRule): Uint8Array<ArrayBuffer> {
  const step = new WasmFunction(1)
  const [generations] = step.parameters
  const vectors = Array.from({ length: 8 }, () => step.local('v128'))
  const wasm = new WasmPrinter(step, i32x4)
  const c = wasm.circuit
  const rows = [
    i32x4.shuffle(vectors[7].get, [3, 0, 1, 2]),
    ...vectors.map((vector) => vector.get),
    i32x4.shuffle(vectors[0].get, [1, 2, 3, 0]),
  ].map((code) => wasm.input(code))
  const live = rows.flatMap((row) => [c.shiftLeft(row, 1), row, c.shiftRight(row, 1)])
  const next = vectors.map((_, i) => ruleLogic(rule)(c, live.slice(3 * i, 3 * i + 9), [], i)[0])
  step.body = [
    vectors.map((vector, i) => vector.set(v128.load(i32.const(16 * i)))),
    repeat(
      generations,
      wasm.hold(next),
      vectors.map((vector, i) => vector.set(wasm.value(next[i]))),
    ),
    vectors.map((vector, i) => v128.store(i32.const(16 * i), vector.get)),
  ]
  return assemble({ step })
}
