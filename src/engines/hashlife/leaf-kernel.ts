import type { Rule } from '../../core/rule.ts'
import { startInScratch } from '../cpu/memory.ts'
import { assemble, i32, i32x4, repeat, v128, WasmFunction } from '../logic/emit/assembler.ts'
import { WasmPrinter } from '../logic/emit/wasm.ts'
import { perRule } from '../logic/per-rule.ts'
import { ruleLogic } from '../logic/rule-logic.ts'

/**
 * Steps the 32×32 cells of four leaves by 1 to 8 generations, and writes the 16×16 in the middle as a leaf.
 * Leaves are given by where their records start in `words`.
 */
export type LeafKernel = (
  words: Int32Array,
  nw: number,
  ne: number,
  sw: number,
  se: number,
  to: number,
  generations: number,
) => void

/** The rows are dealt out to eight vectors, so that the rows around those of one vector are in the next and the last. */
const slotOf = (row: number): number => 4 * (row & 7) + (row >> 3)

export const leafKernel = perRule((rule): LeafKernel => {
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
export function leafModule(rule: Rule): Uint8Array<ArrayBuffer> {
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
