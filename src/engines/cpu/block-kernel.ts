// Writes the WebAssembly that steps a board's blocks, for one rule.
import { planesFor } from '../../core/bitmap.ts'
import type { BitwiseRule } from '../../core/rule.ts'
import { ONES, type Wire, ZERO } from '../logic/circuit.ts'
import {
  assemble,
  type Code,
  i32,
  i32x4,
  i8x16,
  repeat,
  v128,
  Variable,
  WasmFunction,
} from '../logic/emit/assembler.ts'
import { WasmPrinter } from '../logic/emit/wasm.ts'
import { neighbours, ruleLogic } from '../logic/rule-logic.ts'
import { borderFunction, type CopyBorder } from './border.ts'
import { BLOCK_BYTES, BLOCK_WIDTH, GROUP_BLOCKS } from './layout.ts'

/** A block's flags say where it differs from two generations ago: along a side, in a corner on one side, or anywhere. */
const [RIGHT, LEFT, RIGHT_CORNER, LEFT_CORNER, TOP, BOTTOM, ANYWHERE] = [1, 2, 4, 8, 16, 32, 64]
export const ALL_FLAGS = 127
const VECTOR_BYTES = 16
/** A list numbers its blocks in 16 bits, and should stay in the processor's first cache. */
export const MAX_LISTED_GROUPS = 256

/** For each byte, the places of the bits that it has set, as eight 16-bit numbers. The kernel finds this after its masks. */
export function bitPlaces(): Uint16Array {
  const places = new Uint16Array(256 * 8)
  for (let byte = 0; byte < 256; byte++)
    for (let bit = 0, at = 8 * byte; bit < 8; bit++) if ((byte >> bit) & 1) places[at++] = bit
  return places
}

/** Addresses are those of the first block, and sizes are from a `Layout`. Listing first leaves no branch to guess among the steps. */
export interface BlockKernel {
  readonly copyBorder: CopyBorder
  /** Lists the blocks of some groups whose surroundings have changed, and clears the new flags of all. Returns how many there are. */
  readonly list: (
    groups: number,
    list: number,
    oldFlags: number,
    newFlags: number,
    kinds: number,
    places: number,
    pitch: number,
  ) => number
  /** Steps those blocks, of which there must be some, and writes their flags. */
  readonly step: (
    count: number,
    list: number,
    from: number,
    to: number,
    newFlags: number,
    kinds: number,
    masks: number,
    rowBytes: number,
    planeBytes: number,
  ) => void
}

/** Blocks that may overhang the board are written through masks, which takes a little longer. */
export function blockModule(
  rule: BitwiseRule,
  isShared: boolean,
  isMasked: boolean,
): Uint8Array<ArrayBuffer> {
  const step = new WasmFunction(9)
  const [count, list, from, to, newFlags, kinds, masks, rowBytes, planeBytes] = step.parameters
  const index = step.local('i32')
  const atBlock = (address: Variable, bytes: number): Code =>
    i32.add(address.get, i32.mul(index.get, i32.const(bytes)))
  const mask = isMasked
    ? i32.add(masks.get, i32.mul(i32.load8(atBlock(kinds, 1)), i32.const(BLOCK_BYTES)))
    : null
  const place = {
    from: atBlock(from, BLOCK_BYTES),
    to: atBlock(to, BLOCK_BYTES),
    rowBytes: rowBytes.get,
    planeBytes: planeBytes.get,
    isOdd: masks.get,
    mask,
  }
  step.body = repeat(
    count,
    index.set(i32.load16(list.get)),
    list.increase(i32.const(2)),
    i32.store8(atBlock(newFlags, 1), stepBlock(rule, step, place)),
  )
  return assemble({ list: listAwake(), step, copyBorder: borderFunction(ALL_FLAGS) }, isShared)
}

function listAwake(): WasmFunction {
  const func = new WasmFunction(7, true)
  const [groups, list, oldFlags, newFlags, kinds, places, pitch] = func.parameters
  const [end, awake, byte, first] = [
    func.local('i32'),
    func.local('i32'),
    func.local('i32'),
    func.local('v128'),
  ]
  const left = i32.sub(oldFlags.get, i32.const(1))
  const [above, beside, below] = [i32.sub(left, pitch.get), left, i32.add(left, pitch.get)].map((row) =>
    [0, 1, 2].map((column) => v128.load(row, column)),
  )
  const facing: [Code, number][] = [
    [v128.or(above[0], below[0]), RIGHT_CORNER],
    [v128.or(above[2], below[2]), LEFT_CORNER],
    [above[1], BOTTOM],
    [below[1], TOP],
    [beside[0], RIGHT],
    [beside[2], LEFT],
  ]
  const changed = facing.reduce(
    (any, [flags, side]) => v128.or(any, v128.and(flags, v128.const(side * 0x01010101))),
    beside[1],
  )
  // The lesser of two bytes is 0 if either is.
  const asleep = i8x16.bitmask(i8x16.eq(i8x16.minU(changed, v128.load(kinds.get)), v128.const(0)))
  const listByte = (bits: Code): Code => [
    v128.store(
      end.get,
      i32x4.add(first.get, v128.load(i32.add(places.get, i32.shl(byte.tee(bits), i32.const(4))))),
    ),
    end.increase(i32.shl(i32.popcnt(byte.get), i32.const(1))),
    first.set(i32x4.add(first.get, v128.const(8 * 0x10001))),
  ]
  func.body = [
    end.set(list.get),
    repeat(
      groups,
      awake.set(i32.xor(asleep, i32.const(0xffff))),
      v128.store(newFlags.get, v128.const(0)),
      listByte(i32.and(awake.get, i32.const(0xff))),
      listByte(i32.shrU(awake.get, i32.const(8))),
      [oldFlags, newFlags, kinds].map((address) => address.increase(i32.const(GROUP_BLOCKS))),
    ),
    i32.shrU(i32.sub(end.get, list.get), i32.const(1)),
  ]
  return func
}

interface Place {
  readonly from: Code
  readonly to: Code
  readonly rowBytes: Code
  readonly planeBytes: Code
  /** The address of a vector that is all ones in the step from an odd generation. */
  readonly isOdd: Code
  readonly mask: Code | null
}

/** Steps one block, and gives its flags. */
function stepBlock(rule: BitwiseRule, func: WasmFunction, place: Place): Code {
  const wasm = new WasmPrinter(func, i32x4)
  const c = wasm.circuit
  // `west` is the block to the left, so that the three in a row are at offsets from it.
  const [west, north, south, target, mask] = Array.from({ length: 5 }, () => func.local('i32'))
  const planes = Array.from({ length: planesFor(rule.states) }, (_, plane) => plane)
  const inPlane = (address: Code, plane: number): Code =>
    plane === 0 ? address : i32.add(address, i32.mul(place.planeBytes, i32.const(plane)))
  const load = (address: Code, column: number, vector: number): Code =>
    v128.load(address, column * BLOCK_BYTES + vector * VECTOR_BYTES)
  const rowOf = (loadColumn: (column: number) => Code): Wire[] => {
    const [left, own, right] = [0, 1, 2].map((column) => wasm.input(loadColumn(column)))
    return neighbours(c, left, own, right, BLOCK_WIDTH)
  }
  const own = [0, 1, 2, 3].map((vector) => rowOf((column) => load(west.get, column, vector)))
  // One more vector has the row below the block in its first word, and the row above it in its last.
  const beyond = rowOf((column) =>
    i32x4.shuffle(load(south.get, column, 0), [0, 1, 6, 7], load(north.get, column, 3)),
  )
  const rows = [
    own[3].map((wire, i) => c.slide(beyond[i], wire, 3)),
    ...own,
    own[0].map((wire, i) => c.slide(wire, beyond[i], 1)),
  ]
  const isOdd = wasm.input(v128.load(place.isOdd))
  const changes: Wire[] = []
  const stores = [0, 1, 2, 3].map((vector) => {
    const ages = planes.slice(1).map((plane) => wasm.input(load(inPlane(west.get, plane), 1, vector)))
    const onBoard = place.mask ? wasm.input(load(mask.get, 0, vector)) : ONES
    changes[vector] = ZERO
    return ruleLogic(rule)(c, rows.slice(vector, vector + 3).flat(), ages, vector, isOdd).map(
      (next, plane) => {
        const old = wasm.input(load(inPlane(target.get, plane), 0, vector))
        const changed = c.and(c.xor(old, next), onBoard)
        changes[vector] = c.or(changes[vector], changed)
        return [
          wasm.hold([next, changed]),
          v128.store(
            inPlane(target.get, plane),
            wasm.value(place.mask ? c.xor(old, changed) : next),
            vector * VECTOR_BYTES,
          ),
        ]
      },
    )
  })
  const all = changes.reduce((a, b) => c.or(a, b))
  const halved = c.or(
    all,
    wasm.input(() => i32x4.shuffle(wasm.value(all), [2, 3, 2, 3], wasm.value(all))),
  )
  const word = (wire: Wire, lane: number): Code => i32x4.extractLane(wasm.value(wire), lane)
  const [anywhere, top, bottom] = [0, 1, 2].map(() => func.local('i32'))
  const ends = (changed: Code): Code => i32.and(i32.rotl(changed, i32.const(1)), i32.const(RIGHT | LEFT))
  const flagged: [Code, number][] = [
    [ends(i32.or(top.get, bottom.get)), RIGHT_CORNER],
    ...(
      [
        [top, TOP],
        [bottom, BOTTOM],
        [anywhere, ANYWHERE],
      ] as const
    ).map(([changed, flag]): [Code, number] => [i32.ne(changed.get, i32.const(0)), flag]),
  ]
  return [
    west.set(i32.sub(place.from, i32.const(BLOCK_BYTES))),
    north.set(i32.sub(west.get, place.rowBytes)),
    south.set(i32.add(west.get, place.rowBytes)),
    target.set(place.to),
    place.mask ? mask.set(place.mask) : [],
    stores,
    anywhere.set(i32.or(word(halved, 0), word(halved, 1))),
    top.set(word(changes[0], 0)),
    bottom.set(word(changes[3], 3)),
    flagged.reduce(
      (flags, [bits, flag]) => i32.or(flags, i32.mul(bits, i32.const(flag))),
      ends(anywhere.get),
    ),
  ]
}
