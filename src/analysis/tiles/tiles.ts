import { planesFor } from '../../core/bitmap.ts'
import { lowestBit, popcount, spanMask } from '../../core/bits.ts'
import { CellsBuilder } from '../../core/cells-builder.ts'
import { type Cells, forEachTile, measure, TILE } from '../../core/cells.ts'
import { CapacityError } from '../../core/errors.ts'
import { type Grid, gridRect } from '../../core/grid.ts'
import type { Place } from '../../core/rect.ts'
import type { World } from '../../core/rule.ts'
import { fold, isInside } from './cover.ts'

/** The most occupied tiles that are analysed, which is a full board of 16,384². */
const MAX_TILES = 2 ** 18
/** Places are doubles, so a pattern must be narrow enough for them to be exact. */
const MAX_SPAN = 2n ** 50n

/** Cells as a flat list: x, y, x, y, … */
export type Points = number[]

/**
 * A board that can be changed in place: a hash table of 32×32 tiles, laid out like those of `Cells`.
 * Tile 0 is always empty and stands for any that is missing. Single cells are those of plane 0, and may be
 * named by a place beyond a seam (see `fold`).
 */
export class Tiles {
  /** Words in a tile. */
  readonly size: number
  /** Where each tile lies, in tiles. */
  columns = [NaN]
  rows = [NaN]
  words: Int32Array
  private slots = new Int32Array(16)
  private lastFound = 0

  constructor(
    readonly grid: Grid | null,
    planes = 1,
  ) {
    this.size = planes * TILE
    this.words = new Int32Array(8 * this.size)
  }

  /** A board on the plane with these cells. */
  static of(points: Points): Tiles {
    const tiles = new Tiles(null)
    for (let i = 0; i < points.length; i += 2) tiles.add(points[i], points[i + 1])
    return tiles
  }

  get count(): number {
    return this.columns.length
  }

  clone(): Tiles {
    const { columns, rows, words, slots } = this
    const copy = new Tiles(this.grid, this.size / TILE)
    ;[copy.columns, copy.rows, copy.words, copy.slots] = [
      [...columns],
      [...rows],
      words.slice(),
      slots.slice(),
    ]
    return copy
  }

  find(column: number, row: number): number {
    const { lastFound } = this
    if (this.columns[lastFound] === column && this.rows[lastFound] === row) return lastFound
    return (this.lastFound = this.slots[this.slotOf(column, row)])
  }

  /** Finds a tile, or adds an empty one. May replace `words`. */
  ensure(column: number, row: number): number {
    const found = this.find(column, row)
    if (found !== 0) return found
    const tile = this.count
    if (tile * this.size === this.words.length) this.grow()
    this.slots[this.slotOf(column, row)] = tile
    this.columns.push(column)
    this.rows.push(row)
    return tile
  }

  /** The index of the word that holds a cell of the board itself. */
  wordAt(x: number, y: number): number {
    return this.find(Math.floor(x / TILE), Math.floor(y / TILE)) * this.size + (y & 31)
  }

  /** A number for a cell, the same by whichever place it is named: 32 times its word's index, plus its bit. */
  addressOf(x: number, y: number): number {
    if (isInside(this.grid, x, y)) return this.wordAt(x, y) * 32 + (x & 31)
    const cell = fold(this.grid!, x, y)
    return cell ? this.addressOf(cell[0], cell[1]) : 0
  }

  has(x: number, y: number): boolean {
    const address = this.addressOf(x, y)
    return ((this.words[address >>> 5] >>> address) & 1) === 1
  }

  add(x: number, y: number): void {
    if (!isInside(this.grid, x, y)) return this.add(...fold(this.grid!, x, y)!)
    const tile = this.ensure(Math.floor(x / TILE), Math.floor(y / TILE))
    this.words[tile * this.size + (y & 31)] |= 1 << (x & 31)
  }

  /** Sets a word's worth of cells of one plane, from (x, y) rightwards. They must be on the board. */
  addRow(x: number, y: number, bits: number, plane = 0): void {
    const shift = x & 31
    for (let side = 0; side < 2; side++) {
      const word = side === 0 ? bits << shift : shift && bits >>> (32 - shift)
      if (word === 0) continue
      const tile = this.ensure(Math.floor(x / TILE) + side, Math.floor(y / TILE))
      this.words[tile * this.size + plane * TILE + (y & 31)] |= word
    }
  }

  /** Sets the cells of one tile of another board. */
  addTile(other: Tiles, tile: number): void {
    const first = this.ensure(other.columns[tile], other.rows[tile]) * this.size
    for (let i = 0; i < this.size; i++) this.words[first + i] |= other.words[tile * this.size + i]
  }

  /** Clears a cell, and says whether it was set. */
  take(x: number, y: number): boolean {
    const address = this.addressOf(x, y)
    const bit = this.words[address >>> 5] & (1 << address)
    this.words[address >>> 5] ^= bit
    return bit !== 0
  }

  /** Visits the set cells, leaving out any that are cleared on the way. */
  forEach(visit: (x: number, y: number) => void): void {
    for (let tile = 1; tile < this.count; tile++) {
      for (let row = 0, at = tile * this.size; row < TILE; row++, at++) {
        for (let word = this.words[at]; word !== 0; word &= (word - 1) & this.words[at]) {
          visit(this.columns[tile] * TILE + lowestBit(word), this.rows[tile] * TILE + row)
        }
      }
    }
  }

  points(): Points {
    const points: Points = []
    this.forEach((x, y) => points.push(x, y))
    return points
  }

  /** The set bits of all planes, which under a two-state rule is the population. */
  bitCount(): number {
    let sum = 0
    for (let at = 0; at < this.count * this.size; at++) sum += popcount(this.words[at])
    return sum
  }

  equals(other: Tiles): boolean {
    for (let tile = 1; tile < this.count; tile++) {
      const twin = other.find(this.columns[tile], this.rows[tile])
      for (let i = 0; i < this.size; i++) {
        if (this.words[tile * this.size + i] !== other.words[twin * this.size + i]) return false
      }
    }
    return this.bitCount() === other.bitCount()
  }

  private slotOf(column: number, row: number): number {
    const { slots, columns, rows } = this
    // `imul` sees only the low 32 bits of a place, so the rest is added apart.
    const far = Math.imul(column * 2 ** -32, 0x7feb352d) + row * 2 ** -32
    const hash = Math.imul(Math.imul(column, 0x2c1b3c6d) ^ Math.imul(far, 0x846ca68b) ^ row, 0x9e3779b1)
    for (let slot = hash >>> (Math.clz32(slots.length) + 1); ; slot = (slot + 1) & (slots.length - 1)) {
      const tile = slots[slot]
      if (tile === 0 || (columns[tile] === column && rows[tile] === row)) return slot
    }
  }

  private grow(): void {
    const { words } = this
    this.words = new Int32Array(words.length * 2)
    this.words.set(words)
    this.slots = new Int32Array(this.slots.length * 2)
    for (let tile = 1; tile < this.count; tile++) {
      this.slots[this.slotOf(this.columns[tile], this.rows[tile])] = tile
    }
  }
}

/** The top-left cell of a finite board, or of the cells on the plane. */
export function originOf({ grid }: World, cells: Cells): Place {
  const { x, y } = grid ? gridRect(grid) : (measure(cells).bounds ?? { x: 0n, y: 0n })
  return { x, y }
}

/** The cells as tiles, with `origin` at (0, 0). */
export function loadTiles({ rule, grid }: World, cells: Cells, origin: Place): Tiles {
  const planes = planesFor(rule.states)
  const tiles = new Tiles(grid, planes)
  const window = grid ? gridRect(grid) : measure(cells).bounds
  if (!window) return tiles
  if (window.width > MAX_SPAN || window.height > MAX_SPAN) {
    throw new CapacityError('The pattern is too spread out to analyse: the limit is 2^50 cells a side.')
  }
  const [width, height] = [Number(window.width), Number(window.height)]
  const [dx, dy] = [Number(window.x - origin.x), Number(window.y - origin.y)]
  let loaded = 0
  forEachTile(cells, window, (tile, left, top) => {
    if (++loaded > MAX_TILES) {
      throw new CapacityError('The pattern is too large to analyse: the limit is a full 16,384×16,384 board.')
    }
    for (let plane = 0; plane < Math.min(planes, cells.planes); plane++) {
      for (let row = Math.max(0, -top); row < Math.min(TILE, height - top); row++) {
        const word = cells.tiles[(tile * cells.planes + plane) * TILE + row] & spanMask(-left, width - left)
        tiles.addRow(left + dx, top + dy + row, word, plane)
      }
    }
  })
  return tiles
}

/** The inverse of `loadTiles`, for a two-state board. */
export function cellsOf(tiles: Tiles, { x, y }: Place = { x: 0n, y: 0n }): Cells {
  const builder = new CellsBuilder()
  tiles.forEach((column, row) => builder.add(column, row))
  return builder.finish(x, y)
}
