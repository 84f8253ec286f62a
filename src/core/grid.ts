import { mod } from './bits.ts'
import { InputError, quote } from './errors.ts'
import { formatCount } from './numbers.ts'
import { MAX_BOARD_SIDE } from './limits.ts'
import { centredRect, type Rect } from './rect.ts'

export const EDGES = ['torus', 'dead', 'klein', 'cross', 'sphere', 'unbounded'] as const
export type Edges = (typeof EDGES)[number]

/** A finite board's size and how its edges join. Where a grid may be null, null is the unbounded plane. */
export interface Grid {
  readonly width: number
  readonly height: number
  readonly edges: Exclude<Edges, 'unbounded'>
  /** The coordinate that is shifted (torus) or mirrored (Klein bottle) on crossing the other axis's edges. */
  readonly axis: 'x' | 'y'
  readonly shift: number
}

/** A part of the plane that is unlimited along one axis, and `size` cells across. */
export interface Strip {
  readonly along: 'x' | 'y'
  readonly size: number
  readonly edges: 'torus' | 'dead'
}

/** The part of a strip that lies beside a rectangle. */
export function stripRect({ along, size }: Strip, beside: Rect): Rect {
  const { x, y, width, height } = centredRect(size, size)
  return along === 'x' ? { ...beside, y, height } : { ...beside, x, width }
}

export function createGrid(width: number, height: number, edges: Grid['edges'] = 'torus'): Grid {
  checkSize(width, height)
  if (edges === 'sphere' && width !== height) {
    throw new InputError(`A sphere needs a square board, and ${width}×${height} is not square.`)
  }
  return { width, height, edges, axis: 'x', shift: 0 }
}

export function checkSize(width: number, height: number): void {
  if ([width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_BOARD_SIDE)) return
  throw new InputError(
    `The size ${width}×${height} is not possible: each side is a whole number from 1 to ${formatCount(MAX_BOARD_SIDE)}.`,
  )
}

/** Where a grid lies on the plane. */
export function gridRect(grid: Grid): Rect {
  return centredRect(grid.width, grid.height)
}

/**
 * The cell that stands at (x, y), measured from the board's top-left cell, or null if it is always dead.
 * The place may lie one cell outside the board, or any distance on a torus or beyond dead edges. shaders/border.frag.glsl does the same.
 */
export function wrap(grid: Grid, x: number, y: number): [number, number] | null {
  const { width, height, edges, axis, shift } = grid
  const [lapsX, lapsY] = [Math.floor(x / width), Math.floor(y / height)]
  if (lapsX === 0 && lapsY === 0) return [x, y]
  if (edges === 'dead') return null
  if (edges === 'torus') {
    return axis === 'x'
      ? [mod(x + lapsY * shift, width), mod(y, height)]
      : [mod(x, width), mod(y + lapsX * shift, height)]
  }
  if (edges === 'klein') {
    return axis === 'x'
      ? [mod(lapsY === 0 ? x : -1 - shift - x, width), mod(y, height)]
      : [mod(x, width), mod(lapsX === 0 ? y : -1 - shift - y, height)]
  }
  // On a cross-surface and a sphere, a corner cell is its own outward diagonal neighbour.
  if (lapsX !== 0 && lapsY !== 0) return [x - lapsX, y - lapsY]
  if (edges === 'sphere') return [y - lapsY, x - lapsX]
  return lapsX === 0 ? [width - 1 - x, mod(y, height)] : [mod(x, width), height - 1 - y]
}

/** The places just outside a board: the rows above and below with their corners, then the columns to the left and right. */
export function borderPlaces({ width, height }: Grid): [number, number][] {
  const places: [number, number][] = []
  for (const y of [-1, height]) for (let x = -1; x <= width; x++) places.push([x, y])
  for (const x of [-1, width]) for (let y = 0; y < height; y++) places.push([x, y])
  return places
}

const EDGES_BY_LETTER: Record<string, Grid['edges']> = {
  T: 'torus',
  P: 'dead',
  K: 'klein',
  C: 'cross',
  S: 'sphere',
}
const SUFFIX = /^([TPKCS])(\d+)(\*?)([+-]\d+)?(?:,(\d+)(\*?)([+-]\d+)?)?$/

/** Reads what follows the colon in Golly's `B3/S23:T30,20`. A side below `leastSide` is raised to that. */
export function parseEdges(suffix: string, leastSide = 0): { grid: Grid | null; strip?: Strip } {
  const fail = (reason: string): never => {
    throw new InputError(`The grid ${quote(`:${suffix}`)} ${reason}.`)
  }
  const match = SUFFIX.exec(suffix.replace(/\s/g, '').toUpperCase())
  if (!match) return fail('is not valid: write it like :T30,20, :P30,20, :K30*,20, :C30,20 or :S30')
  const [, letter, widthText, starX, shiftX, heightText = widthText, starY, shiftY] = match
  const edges = EDGES_BY_LETTER[letter]
  const [width, height] = [widthText, heightText].map((side) => Math.max(leastSide, Number(side)))
  if (Math.max(width, height) > MAX_BOARD_SIDE)
    fail(`is too large: the longest side is ${formatCount(MAX_BOARD_SIDE)}`)
  if ((starX || starY) && (edges !== 'klein' || (starX && starY)))
    fail('is not valid: only a Klein bottle has a *, and only one')
  if (shiftX && shiftY) fail('is not valid: only one pair of edges can be shifted')
  if (width === 0 || height === 0) {
    if ((edges !== 'torus' && edges !== 'dead') || shiftX || shiftY)
      return fail('is not valid: only :T and :P can be unlimited, and not with a shift')
    const strip: Strip = { along: width === 0 ? 'x' : 'y', size: width + height, edges }
    return strip.size === 0 ? { grid: null } : { grid: null, strip }
  }
  const grid = createGrid(width, height, edges)
  if (edges === 'torus') {
    const shift = Number(BigInt(shiftX ?? shiftY ?? 0) % BigInt(shiftY ? height : width))
    return { grid: shift === 0 ? grid : { ...grid, axis: shiftY ? 'y' : 'x', shift } }
  }
  if (edges === 'klein') {
    // As in Golly, a shift counts as 1, and only on a twisted edge of even length.
    const [shift, length] = starX ? [shiftX, width] : [shiftY, height]
    const isShifted = Number(shift ?? 0) % length !== 0 && length % 2 === 0
    return { grid: { ...grid, axis: starX ? 'x' : 'y', shift: Number(isShifted) } }
  }
  return shiftX || shiftY ? fail('is not valid: only a torus or Klein bottle can be shifted') : { grid }
}

/** Golly's suffix for a grid, colon included. The unbounded plane has none. */
export function gridSuffix(grid: Grid | null): string {
  if (!grid) return ''
  const { width, height, edges, axis, shift } = grid
  if (edges === 'sphere') return `:S${width}`
  const letter = Object.keys(EDGES_BY_LETTER).find((key) => EDGES_BY_LETTER[key] === edges)
  const marks = (edges === 'klein' ? '*' : '') + (shift > 0 ? `+${shift}` : shift < 0 ? `${shift}` : '')
  return axis === 'x' ? `:${letter}${width}${marks},${height}` : `:${letter}${width},${height}${marks}`
}

export function stripSuffix({ along, size, edges }: Strip): string {
  return `:${edges === 'torus' ? 'T' : 'P'}${along === 'x' ? `0,${size}` : `${size},0`}`
}
