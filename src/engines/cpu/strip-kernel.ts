// Writes the WebAssembly that steps a row of blocks, for one rule.
import { planesFor } from '../../core/bitmap.ts'
import type { BitwiseRule } from '../../core/rule.ts'
import { ONES, type Wire, ZERO } from '../logic/circuit.ts'
import {
  assemble,
  block,
  type Code,
  i32,
  i32x4,
  i64x2,
  leaveIf,
  repeat,
  v128,
  type Variable,
  WasmFunction,
} from '../logic/emit/assembler.ts'
import { WasmPrinter } from '../logic/emit/wasm.ts'
import { neighbours, ruleLogic } from '../logic/rule-logic.ts'
import { BLOCK_HEIGHT, VECTOR_BYTES } from './layout.ts'

/** A block's flags say where it differs from two generations ago: anywhere, or along one of its sides. */
const [ANYWHERE, TOP, BOTTOM, LEFT, RIGHT] = [0, 1, 2, 3, 4]
export const ALL_FLAGS = 0xff

/**
 * Steps `count` blocks from left to right, except those whose surroundings did not change, and writes their flags.
 * Returns how many it stepped. The other arguments are addresses and sizes from a `Layout`.
 */
type StepBlocks<Extra extends number[]> = (
  count: number,
  from: number,
  to: number,
  oldFlags: number,
  newFlags: number,
  stride: number,
  planeBytes: number,
  flagStride: number,
  isOdd: number,
  ...extra: Extra
) => number

export interface StripKernel {
  readonly whole: StepBlocks<[]>
  /** For blocks that overhang the board. It writes only `rows` rows, and the cells in the vector at the address `mask`. */
  readonly partial: StepBlocks<[rows: number, mask: number]>
}

export function stripModule(rule: BitwiseRule, shared: boolean): Uint8Array<ArrayBuffer> {
  return assemble({ whole: stepBlocks(rule, false), partial: stepBlocks(rule, true) }, shared)
}

function stepBlocks(rule: BitwiseRule, isPartial: boolean): WasmFunction {
  const func = new WasmFunction(isPartial ? 11 : 9, true)
  const [count, from, to, oldFlags, newFlags, stride, planeBytes, flagStride, isOdd, rows, mask] =
    func.parameters
  const [stepped, flags] = [func.local('i32'), func.local('i32')]
  const place = { from, to, stride, planeBytes, isOdd, limits: isPartial ? { rows, mask } : null }
  func.body = [
    repeat(
      count,
      flags.set(i32.const(0)),
      block(
        leaveIf(i32.eqz(isAwake(oldFlags.get, flagStride.get))),
        stepBlock(rule, func, place, flags),
        stepped.increase(i32.const(1)),
      ),
      i32.store8(newFlags.get, flags.get),
      [from, to].map((address) => address.increase(i32.const(VECTOR_BYTES))),
      [oldFlags, newFlags].map((address) => address.increase(i32.const(1))),
    ),
    stepped.get,
  ]
  return func
}

/** Not 0 if a block or the facing side of a neighbour has changed. One load takes the flags of three blocks in a row. */
function isAwake(flags: Code, flagStride: Code): Code {
  const left = i32.sub(flags, i32.const(1))
  const test = (address: Code, middle: number): Code =>
    i32.and(i32.load(address), i32.const((1 << RIGHT) | (1 << (8 + middle)) | (1 << (16 + LEFT))))
  return i32.or(
    test(left, ANYWHERE),
    i32.or(test(i32.sub(left, flagStride), BOTTOM), test(i32.add(left, flagStride), TOP)),
  )
}

interface Place {
  readonly from: Variable
  readonly to: Variable
  readonly stride: Variable
  readonly planeBytes: Variable
  readonly isOdd: Variable
  readonly limits: { readonly rows: Variable; readonly mask: Variable } | null
}

/** Walks down a block with every row written out, so that a row's sums are still in registers for the next two. */
function stepBlock(rule: BitwiseRule, func: WasmFunction, place: Place, flags: Variable): Code {
  const { from, to, stride, planeBytes, limits } = place
  const wasm = new WasmPrinter(func, i64x2)
  const c = wasm.circuit
  const [source, target, changed] = [func.local('i32'), func.local('i32'), func.local('v128')]
  const planes = Array.from({ length: planesFor(rule.states) }, (_, plane) => plane)
  const inPlane = (address: Code, plane: number): Code =>
    plane === 0 ? address : i32.add(address, i32.mul(planeBytes.get, i32.const(plane)))
  const raise = (flag: number, isSet: Code): Code =>
    flags.set(i32.or(flags.get, i32.shl(isSet, i32.const(flag))))
  const mask = limits ? wasm.input(v128.load(limits.mask.get)) : ONES
  const isOdd = wasm.input(v128.load(place.isOdd.get))
  const live: Wire[] = []

  // `source` stays one word to the left of the block, and `loadRow` moves it down.
  const loadRow = (): Code => {
    const [west, own, east] = [0, 8, 16].map((offset) => wasm.input(v128.load(source.get, offset)))
    live.push(...neighbours(c, west, own, east, 64))
    return [wasm.hold([west, own, east]), source.increase(stride.get)]
  }

  const stepRow = (row: number): Code => {
    const ownRow = i32.sub(source.get, stride.get)
    const ages = planes.slice(1).map((plane) => wasm.input(v128.load(inPlane(ownRow, plane), 8)))
    const loads = [wasm.hold(ages), loadRow()]
    let rowChanges = ZERO
    const stores = ruleLogic(rule)(c, live.slice(-9), ages, row, isOdd).map((next, plane) => {
      const old = wasm.input(v128.load(inPlane(target.get, plane)))
      const changes = c.and(c.xor(old, next), mask)
      rowChanges = c.or(rowChanges, changes)
      const stored = limits ? c.xor(old, changes) : next
      return [wasm.hold([next, changes]), v128.store(inPlane(target.get, plane), wasm.value(stored))]
    })
    const side = row === 0 ? TOP : row === BLOCK_HEIGHT - 1 ? BOTTOM : null
    return [
      limits && row > 0 ? leaveIf(i32.eq(limits.rows.get, i32.const(row))) : [],
      loads,
      stores,
      changed.set(row === 0 ? wasm.value(rowChanges) : v128.or(changed.get, wasm.value(rowChanges))),
      side === null ? [] : raise(side, v128.anyTrue(wasm.value(rowChanges))),
      target.increase(stride.get),
    ]
  }

  return [
    source.set(i32.sub(i32.sub(from.get, stride.get), i32.const(8))),
    target.set(to.get),
    loadRow(),
    loadRow(),
    block(Array.from({ length: BLOCK_HEIGHT }, (_, row) => stepRow(row))),
    raise(ANYWHERE, v128.anyTrue(changed.get)),
    raise(LEFT, i32.and(i32x4.extractLane(changed.get, 0), i32.const(1))),
    raise(RIGHT, i32.shrU(i32x4.extractLane(changed.get, 3), i32.const(31))),
  ]
}
