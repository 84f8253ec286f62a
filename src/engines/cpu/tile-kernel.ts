// Steps one 32×32 tile at a time, for callers that keep their own tiles and cannot wait for an engine.
import { planesFor } from '../../core/bitmap.ts'
import { TILE } from '../../core/cells.ts'
import type { BitwiseRule } from '../../core/rule.ts'
import { Circuit, type Wire } from '../logic/circuit.ts'
import { assemble, i32, i32x4, repeat, v128, WasmFunction } from '../logic/emit/assembler.ts'
import { interpret } from '../logic/emit/interpreter.ts'
import { WasmPrinter } from '../logic/emit/wasm.ts'
import { perRule } from '../logic/per-rule.ts'
import { neighbours, ruleLogic } from '../logic/rule-logic.ts'
import { HAS_WASM, startInScratch } from './memory.ts'

const COLUMN_WORDS = TILE + 2

/** Where plane 0 goes in `words`: row `y`, from −1 to 32, of the tile (`side` 0) or of the one to its left (−1) or right (1). */
export const liveWord = (side: number, y: number): number => (side + 1) * COLUMN_WORDS + y + 1
/** The tile's further planes go from here on, one after another. */
export const AGE_WORDS = 3 * COLUMN_WORDS
/** All the planes of the result come from here on. */
export const RESULT_WORDS = 512

/** Fill `words`, call `step`, and take the result before any other kernel runs. */
export interface TileKernel {
  readonly words: Int32Array
  step(): void
}

export const tileKernel = perRule((rule: BitwiseRule): TileKernel =>
  HAS_WASM ? startInScratch(tileModule(rule)) : interpreted(rule),
)

/** The planes of a tile one generation on. `load` gives the wire for a word of the tile's first row. */
function nextPlanes(rule: BitwiseRule, c: Circuit, load: (word: number) => Wire): Wire[] {
  const live = [-1, 0, 1].flatMap((y) => {
    const [west, own, east] = [-1, 0, 1].map((side) => load(liveWord(side, y)))
    return neighbours(c, west, own, east, 32)
  })
  const ages = Array.from({ length: planesFor(rule.states) - 1 }, (_, i) => load(AGE_WORDS + i * TILE))
  return ruleLogic(rule)(c, live, ages, 0)
}

function interpreted(rule: BitwiseRule): TileKernel {
  const [c, words] = [new Circuit(), new Int32Array(2 * RESULT_WORDS)]
  const run = interpret(
    c,
    nextPlanes(rule, c, (word) => c.input(String(word))),
    TILE,
  )
  return {
    words,
    step: () =>
      run(words, 0, TILE).forEach((rows, plane) =>
        words.set(rows.subarray(0, TILE), RESULT_WORDS + plane * TILE),
      ),
  }
}

/** A vector holds four rows, so the rows above and below them are loaded from one word before and after. */
export function tileModule(rule: BitwiseRule): Uint8Array<ArrayBuffer> {
  const step = new WasmFunction(0)
  const [at, vectors] = [step.local('i32'), step.local('i32')]
  const wasm = new WasmPrinter(step, i32x4)
  const load = (word: number): Wire => wasm.input(v128.load(at.get, 4 * word))
  const stores = nextPlanes(rule, wasm.circuit, load).map((wire, plane) =>
    v128.store(at.get, wasm.value(wire), 4 * (RESULT_WORDS + plane * TILE)),
  )
  step.body = [vectors.set(i32.const(TILE / 4)), repeat(vectors, stores, at.increase(i32.const(16)))]
  return assemble({ step })
}
