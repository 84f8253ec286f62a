// The cells just outside a board, which stand for the cells across its edges.
import { wrap } from '../../core/grid.ts'
import { block, type Code, i32, i32x4, leaveIf, repeat, v128, WasmFunction } from '../logic/emit/assembler.ts'
import { blockAt, type Layout, wordAt } from './layout.ts'

/**
 * A copy takes the vector at one word, turns each of its words left, and writes the cells under a mask to the vector at
 * another. These are the places of its parts, in words. Cells and flags are given in bytes from those of block 0.
 */
const [MASK, FROM, TO, TURN, FROM_BLOCK, TO_BLOCK, COPY_WORDS] = [0, 4, 5, 6, 7, 8, 9]
export const COPY_BYTES = 4 * COPY_WORDS

/** The copies that fill a board's border. */
export function listCopies(layout: Layout): Int32Array {
  const { grid } = layout
  const copies: number[] = []
  /** Where the latest copy into each vector is. */
  const latest = new Map<number, number>()
  /** Adds the cell at (x, y), and those after it that are under `mask`. */
  const add = (x: number, y: number, source: [number, number], mask: number): void => {
    const word = wordAt(layout, x, y)
    const [lane, turn, fromBlock] = [word & 3, (x - source[0]) & 31, blockAt(layout, source[0], source[1])]
    const from = 4 * (wordAt(layout, source[0], source[1]) - lane)
    let at = latest.get(word - lane) ?? -1
    if (
      at < 0 ||
      copies[at + FROM] !== from ||
      copies[at + TURN] !== turn ||
      copies[at + FROM_BLOCK] !== fromBlock
    ) {
      latest.set(word - lane, (at = copies.length))
      copies.push(0, 0, 0, 0, from, 4 * (word - lane), turn, fromBlock, blockAt(layout, x, y))
    }
    copies[at + MASK + lane] |= mask
  }
  for (const y of [-1, grid.height]) {
    for (let x = -1; x <= grid.width; x++) {
      const source = wrap(grid, x, y)
      if (!source) continue
      // A whole word that stands for a whole word is taken at once.
      const end = x % 32 === 0 && x + 31 < grid.width && source[0] % 32 === 0 ? wrap(grid, x + 31, y) : null
      const isWhole = end?.[0] === source[0] + 31 && end[1] === source[1]
      add(x, y, source, isWhole ? -1 : 1 << x)
      if (isWhole) x += 31
    }
  }
  for (const x of [-1, grid.width]) {
    for (let y = 0; y < grid.height; y++) {
      const source = wrap(grid, x, y)
      if (source) add(x, y, source, 1 << x)
    }
  }
  return Int32Array.from(copies)
}

/** Makes the copies whose blocks have changed, and flags the blocks that change with them. There must be some. */
export type CopyBorder = (count: number, copies: number, cells: number, flags: number) => void

export function borderFunction(allFlags: number): WasmFunction {
  const func = new WasmFunction(4)
  const [count, copy, cells, flags] = func.parameters
  const [to, toFlags, source, old, change] = (['i32', 'i32', 'v128', 'v128', 'v128'] as const).map((type) =>
    func.local(type),
  )
  const part = (place: number): Code => i32.load(copy.get, 4 * place)
  const turned = v128.or(
    i32x4.shl(source.tee(v128.load(i32.add(cells.get, part(FROM)))), part(TURN)),
    i32x4.shrU(source.get, i32.sub(i32.const(0), part(TURN))),
  )
  func.body = repeat(
    count,
    block(
      toFlags.set(i32.add(flags.get, part(TO_BLOCK))),
      leaveIf(i32.eqz(i32.or(i32.load8(i32.add(flags.get, part(FROM_BLOCK))), i32.load8(toFlags.get)))),
      old.set(v128.load(to.tee(i32.add(cells.get, part(TO))))),
      v128.store(
        to.get,
        v128.xor(old.get, change.tee(v128.and(v128.xor(turned, old.get), v128.load(copy.get, 4 * MASK)))),
      ),
      i32.store8(
        toFlags.get,
        i32.or(i32.load8(toFlags.get), i32.mul(v128.anyTrue(change.get), i32.const(allFlags))),
      ),
    ),
    copy.increase(i32.const(COPY_BYTES)),
  )
  return func
}
