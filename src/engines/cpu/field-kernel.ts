// Writes the WebAssembly that steps a list of small tiles, four generations at a time.
//
// A tile is 24×24 cells in the middle of a 32×32 window, whose rim is stored as zeros and filled in from the neighbours.
// The window is eight vectors. Vector k holds rows k, k + 8, k + 16 and k + 24, so a row's neighbours are in other vectors.
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { type Wire, ZERO } from '../logic/circuit.ts'
import {
  assemble,
  type Code,
  i32,
  i32x4,
  i8x16,
  repeat,
  v128,
  WasmFunction,
} from '../logic/emit/assembler.ts'
import { WasmPrinter } from '../logic/emit/wasm.ts'
import { neighbours, ruleLogic } from '../logic/rule-logic.ts'

/** The generations in a step, which is also the width of the rim. */
export const STRIDE = 4
export const CORE = 24
export const CORE_MASK = 0x0ffffff0
/** The tiles along each side of the field. It is odd, so that a column of them does not crowd into a few cache sets. */
export const SIDE = 321
export const WINDOW_WORDS = 32
/** A tile has two windows, side by side, which take turns. */
const TILE_BYTES = 2 * 4 * WINDOW_WORDS
/** The tiles come first in the memory, and then a window for each generation of a step. The rest is the caller's. */
const SCRATCH = SIDE * SIDE * TILE_BYTES
export const KERNEL_WORDS = SCRATCH / 4 + STRIDE * WINDOW_WORDS

/** Where a row lies in a window. */
export const wordOfRow = (row: number): number => 4 * (row & 7) + (row >> 3)

/**
 * What `step` reports for each tile: the columns that changed, in words 1 to 6, of which `TOP` and `BOTTOM` are for the
 * four rows along those sides; and the new population, as the sum of words 8 to 11.
 */
export const REPORT = { WORDS: 12, BOTTOM: 3, TOP: 4, POPULATION: 8 }

/** `list` holds `count` tile numbers, and `from` is the address of tile 0's current window. */
export interface FieldKernel {
  step(count: number, list: number, reports: number, from: number, to: number): void
  /** Reports for each tile a window of the cells that are live at some time in the coming step. */
  envelope(count: number, list: number, reports: number, from: number): void
}

const VECTORS = [0, 1, 2, 3, 4, 5, 6, 7]

export function fieldModule(rule: LifeLikeRule): Uint8Array<ArrayBuffer> {
  return assemble({ step: forEachTile(rule, false), envelope: forEachTile(rule, true) })
}

function forEachTile(rule: LifeLikeRule, isEnvelope: boolean): WasmFunction {
  const func = new WasmFunction(5)
  const [count, list, reports, from, to] = func.parameters
  const [tile, corner] = [func.local('i32'), func.local('i32')]
  const wasm = new WasmPrinter(func, i32x4)
  const c = wasm.circuit
  const code: Code[] = [
    tile.set(i32.mul(i32.load(list.get), i32.const(TILE_BYTES))),
    corner.set(i32.sub(i32.add(from.get, tile.get), i32.const((SIDE + 1) * TILE_BYTES))),
  ]
  const load = (column: number, row: number, k: number): Wire =>
    wasm.input(v128.load(corner.get, (row * SIDE + column) * TILE_BYTES + 16 * k))
  const turned = (wire: Wire, lanes: number[]): Wire => {
    code.push(wasm.hold([wire]))
    return wasm.input(i32x4.shuffle(wasm.value(wire), lanes))
  }
  const [rimAbove, rimBelow] = [0, 3].map((rim) =>
    wasm.input(v128.const(...[0, 1, 2, 3].map((lane) => (lane === rim ? -1 : 0)))),
  )
  const [coreLow, coreHigh] = [0, 3].map((rim) =>
    wasm.input(v128.const(...[0, 1, 2, 3].map((lane) => (lane === rim ? 0 : CORE_MASK)))),
  )
  const coreOf = (wire: Wire, k: number): Wire => c.and(wire, k < STRIDE ? coreLow : coreHigh)

  // Each row goes through memory. Left in variables, they would be computed in an order that needs far more registers.
  const keep = (phase: number, k: number, wire: Wire): void =>
    void code.push(v128.store(i32.const(SCRATCH), wasm.value(wire), 128 * phase + 16 * k))
  const kept = (phase: number, k: number): Wire =>
    wasm.input(v128.load(i32.const(SCRATCH), 128 * phase + 16 * k))
  const across = (row: number, k: number): Wire =>
    c.or(load(1, row, k), c.or(c.shiftRight(load(0, row, k), CORE), c.shiftLeft(load(2, row, k), CORE)))
  for (const k of VECTORS) {
    const rim =
      k < STRIDE
        ? c.and(turned(across(0, k), [3, 3, 3, 3]), rimAbove)
        : c.and(turned(across(2, k), [0, 0, 0, 0]), rimBelow)
    keep(0, k, c.or(across(1, k), rim))
  }
  const generate = (phase: number, take: (k: number, row: Wire) => void): void => {
    const live = [turned(kept(phase, 7), [3, 0, 1, 2]), kept(phase, 0)].flatMap((row) =>
      neighbours(c, ZERO, row, ZERO, 32),
    )
    for (const k of VECTORS) {
      live.push(
        ...neighbours(c, ZERO, k < 7 ? kept(phase, k + 1) : turned(kept(phase, 0), [1, 2, 3, 0]), ZERO, 32),
      )
      take(k, ruleLogic(rule)(c, live.slice(-9), [], k)[0])
    }
  }
  for (let phase = 1; phase < STRIDE; phase++) generate(phase - 1, (k, row) => keep(phase, k, row))

  if (isEnvelope) {
    for (const k of VECTORS) {
      const row = [0, 1, 2, 3].reduce((any, phase) => c.or(any, kept(phase, k)), ZERO)
      code.push(v128.store(reports.get, wasm.value(coreOf(row, k)), 16 * k))
    }
  } else {
    const target = i32.add(to.get, tile.get)
    generate(STRIDE - 1, (k, row) => code.push(v128.store(target, wasm.value(coreOf(row, k)), 16 * k)))
    const next = VECTORS.map((k) => wasm.input(v128.load(target, 16 * k)))
    for (const half of [0, 1]) {
      const changes = [0, 1, 2, 3].reduce(
        (any, i) => c.or(any, c.xor(next[4 * half + i], load(1, 1, 4 * half + i))),
        ZERO,
      )
      code.push(v128.store(reports.get, wasm.value(changes), 16 * half))
    }
    const bytes = next
      .map((wire) => i8x16.popcnt(wasm.value(wire)))
      .reduce((sum, part) => i8x16.add(sum, part))
    code.push(v128.store(reports.get, i8x16.sumFours(bytes), 4 * REPORT.POPULATION))
  }
  const reportBytes = 4 * (isEnvelope ? WINDOW_WORDS : REPORT.WORDS)
  func.body = repeat(count, code, list.increase(i32.const(4)), reports.increase(i32.const(reportBytes)))
  return func
}
