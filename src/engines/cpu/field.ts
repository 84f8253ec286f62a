import { type Cells, forEachTile, TILE } from '../../core/cells.ts'
import { clamp, lowestBit, popcount } from '../../core/bits.ts'
import { centredRect } from '../../core/rect.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import {
  CORE,
  CORE_MASK,
  type FieldKernel,
  fieldModule,
  KERNEL_WORDS,
  REPORT,
  SIDE,
  STRIDE,
  WINDOW_WORDS,
  wordOfRow,
} from './field-kernel.ts'
import { allocate } from './memory.ts'

export { STRIDE }

/** The side of the largest pattern that can be loaded, about the origin. */
export const MAX_LOADED_SIDE = 512
/** With more tiles awake than this, a pattern is exploding. */
const MAX_AWAKE = 2048
/** `wake` writes one place beyond a list's end. */
const LIST_WORDS = SIDE * SIDE + 1
const TILE_WORDS = 2 * WINDOW_WORDS
/** After the kernel's own memory come three lists, and its reports. */
const LISTS = KERNEL_WORDS
const VISITED = LISTS + 2 * LIST_WORDS
const REPORTS = VISITED + LIST_WORDS
const END = REPORTS + LIST_WORDS * WINDOW_WORDS
/** How far the origin is from the field's left and top. It lies in the middle of a tile. */
const ORIGIN = (SIDE * CORE) / 2
/** The columns of a window that the tiles to the west and east can see. */
const [WEST, EAST] = [0xf0, 0x0f000000]
/** The tiles along each side that a pattern may not reach. Those beyond are for cells that are added near it. */
const RIM = 6
const UNVISITED = -1
/** The steps to the 3×3 tiles around one, in reading order. */
const NEIGHBOURS = Int32Array.from({ length: 9 }, (_, i) => (Math.floor(i / 3) - 1) * SIDE + (i % 3) - 1)

const isAny = (bits: number): number => (0 - bits) >>> 31
/** A bit for each of three tiles in a row that can see some columns of the middle one. */
const seenBy = (columns: number): number =>
  isAny(columns & WEST) | (isAny(columns) << 1) | (isAny(columns & EAST) << 2)
const tileOf = (cell: number): number => clamp(Math.floor((cell + ORIGIN) / CORE), 0, SIDE - 1)

/** Is given the cells of a row from (x, y) rightwards, lowest bit first. */
type VisitRow = (x: number, y: number, bits: number) => void

/**
 * Runs one small two-state pattern after another, as fast as can be done: there is nothing to set up, and a tile sleeps
 * while its surroundings are as they were a step ago. It is exact until the pattern is `outgrown`.
 */
export class Field {
  generation = 0
  population = 0
  /** The cells are still right, but no further step can be taken: they are too far out, or too many are changing. */
  outgrown: 'far' | 'crowded' | null = null
  private readonly kernel: FieldKernel
  private readonly words: Int32Array
  private readonly populations = new Int32Array(SIDE * SIDE)
  /** The generation for which each tile was last put on the list. */
  private readonly listedFor = new Int32Array(SIDE * SIDE).fill(UNVISITED)
  /** For each tile, the latest generation that it was stepped from with cells in it. */
  private readonly lastHeld = new Int32Array(SIDE * SIDE).fill(UNVISITED)
  private awakeCount = 0
  private visitedCount = 0
  /** 0 or 1: the window of each tile, and the list, that are current. */
  private turn = 0

  constructor(rule: LifeLikeRule) {
    const { memory } = allocate(4 * END, false)
    const instance = new WebAssembly.Instance(new WebAssembly.Module(fieldModule(rule)), { env: { memory } })
    this.kernel = instance.exports as unknown as FieldKernel
    this.words = new Int32Array(memory.buffer)
  }

  /** Whether every cell has a period that divides `STRIDE`. */
  get asleep(): boolean {
    return this.awakeCount === 0
  }

  load(cells: Cells): void {
    const { words } = this
    for (const tile of words.subarray(VISITED, VISITED + this.visitedCount)) {
      words.fill(0, tile * TILE_WORDS, (tile + 1) * TILE_WORDS)
      this.populations[tile] = 0
      this.listedFor[tile] = this.lastHeld[tile] = UNVISITED
    }
    this.generation = this.population = this.awakeCount = this.visitedCount = this.turn = 0
    this.outgrown = null
    const corner = ORIGIN - MAX_LOADED_SIDE / 2
    forEachTile(cells, centredRect(MAX_LOADED_SIDE, MAX_LOADED_SIDE), (tile, left, top) => {
      for (let row = 0; row < TILE; row++) {
        const bits = cells.tiles[tile * TILE + row]
        this.addRow(corner + left, corner + top + row, bits & 0xffff)
        this.addRow(corner + left + 16, corner + top + row, bits >>> 16)
      }
    })
  }

  /** Takes `STRIDE` generations. */
  step(): void {
    const { words, populations, lastHeld, generation, awakeCount: count, turn } = this
    const list = LISTS + turn * LIST_WORDS
    if (count > 0)
      this.kernel.step(count, 4 * list, 4 * REPORTS, 4 * WINDOW_WORDS * turn, 4 * WINDOW_WORDS * (1 - turn))
    this.generation += STRIDE
    this.turn = 1 - turn
    this.awakeCount = 0
    for (let i = 0, at = REPORTS; i < count; i++, at += REPORT.WORDS) {
      const top = words[at + REPORT.TOP]
      const bottom = words[at + REPORT.BOTTOM]
      const changes = top | bottom | words[at + 1] | words[at + 2] | words[at + 5] | words[at + 6]

      const tile = words[list + i]
      const sums = at + REPORT.POPULATION
      const population = words[sums] + words[sums + 1] + words[sums + 2] + words[sums + 3]
      this.population += population - populations[tile]
      lastHeld[tile] += (generation - lastHeld[tile]) * isAny(populations[tile])
      populations[tile] = population
      this.wake(tile, changes, top, bottom)
    }
  }

  /** Sets some cells, given as x, y, x, y, … They must be within three tiles of others. */
  add(cells: readonly number[]): void {
    for (let i = 0; i < cells.length; i += 2) this.addRow(cells[i] + ORIGIN, cells[i + 1] + ORIGIN, 1)
  }

  /** Offers the cells of each changing tile that has this population and nothing around it. They go if `take` says so. */
  takeLoners(population: number, take: (cells: number[]) => boolean): void {
    const { words, populations } = this
    const list = LISTS + this.turn * LIST_WORDS
    for (let i = 0; i < this.awakeCount; i++) {
      const tile = words[list + i]
      if (
        populations[tile] !== population ||
        NEIGHBOURS.some((step) => step !== 0 && populations[tile + step] > 0)
      )
        continue
      const cells: number[] = []
      this.visitWindow(tile, tile * TILE_WORDS + this.turn * WINDOW_WORDS, (x, y, bits) => {
        for (let rest = bits; rest !== 0; rest &= rest - 1) cells.push(x + lowestBit(rest), y)
      })
      if (!take(cells)) continue
      words.fill(0, tile * TILE_WORDS, (tile + 1) * TILE_WORDS)
      populations[tile] = 0
      this.population -= population
    }
  }

  /** Whether an area has certainly been empty since a generation, but for cells that were taken by then. */
  hasBeenEmpty(x: number, y: number, width: number, height: number, since: number): boolean {
    // Between two steps, cells can come and go this far from those that are seen.
    const left = tileOf(x - STRIDE)
    const right = tileOf(x + width + STRIDE)
    for (let row = tileOf(y - STRIDE), bottom = tileOf(y + height + STRIDE); row <= bottom; row++) {
      for (let tile = row * SIDE + left; tile <= row * SIDE + right; tile++) {
        if (this.populations[tile] > 0 || this.lastHeld[tile] >= since) return false
      }
    }
    return true
  }

  forEachRow(visit: VisitRow): void {
    for (const tile of this.words.subarray(VISITED, VISITED + this.visitedCount)) {
      if (this.populations[tile] > 0)
        this.visitWindow(tile, tile * TILE_WORDS + this.turn * WINDOW_WORDS, visit)
    }
  }

  /** The cells that are live now, or at some time before the next step's end. */
  forEachEnvelopeRow(visit: VisitRow): void {
    const { words, visitedCount } = this
    if (visitedCount > 0)
      this.kernel.envelope(visitedCount, 4 * VISITED, 4 * REPORTS, 4 * WINDOW_WORDS * this.turn)
    for (let i = 0; i < visitedCount; i++)
      this.visitWindow(words[VISITED + i], REPORTS + i * WINDOW_WORDS, visit)
  }

  private visitWindow(tile: number, window: number, visit: VisitRow): void {
    const left = (tile % SIDE) * CORE - ORIGIN
    const top = Math.floor(tile / SIDE) * CORE - ORIGIN
    for (let y = 0; y < CORE; y++) {
      const word = this.words[window + wordOfRow(y + STRIDE)]
      if (word !== 0) visit(left, top + y, word >>> STRIDE)
    }
  }

  /** Sets up to 16 cells, measured from the field's corner. */
  private addRow(x: number, y: number, bits: number): void {
    const [tile, shift] = [Math.floor(y / CORE) * SIDE + Math.floor(x / CORE), x % CORE]
    const row = (y % CORE) + STRIDE
    for (let side = 0; side < 2 && bits !== 0; side++) {
      const word = ((side === 0 ? bits << shift : bits >>> (CORE - shift)) << STRIDE) & CORE_MASK
      if (word === 0) continue
      this.words[(tile + side) * TILE_WORDS + this.turn * WINDOW_WORDS + wordOfRow(row)] |= word
      this.populations[tile + side] += popcount(word)
      this.population += popcount(word)
      this.wake(tile + side, word, row < 2 * STRIDE ? word : 0, row >= CORE ? word : 0)
    }
  }

  /** Lists the tiles that can see the columns that changed: anywhere, and along the top and bottom. It avoids branches. */
  private wake(changed: number, anywhere: number, top: number, bottom: number): void {
    const { words, listedFor, generation } = this
    const list = LISTS + this.turn * LIST_WORDS
    let count = this.awakeCount
    for (
      let around = seenBy(top) | (seenBy(anywhere) << 3) | (seenBy(bottom) << 6);
      around !== 0;
      around &= around - 1
    ) {
      const tile = changed + NEIGHBOURS[lowestBit(around)]
      const last = listedFor[tile]
      listedFor[tile] = generation
      words[list + count] = tile
      count += (last - generation) >>> 31
      if (last === UNVISITED) this.visit(tile)
    }
    this.awakeCount = count
  }

  private visit(tile: number): void {
    const [column, row] = [tile % SIDE, Math.floor(tile / SIDE)]
    this.words[VISITED + this.visitedCount++] = tile
    if (Math.min(column, row) < RIM || Math.max(column, row) >= SIDE - RIM) this.outgrown ??= 'far'
    if (this.awakeCount > MAX_AWAKE) this.outgrown = 'crowded'
  }
}
