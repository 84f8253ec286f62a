import type { Engine } from '../core/engine.ts'
import type { Palette } from '../core/palettes.ts'
import { type Area, expand, intersect, type Rect } from '../core/rect.ts'
import { blocksOver, type Sample } from '../core/sample.ts'
import type { Camera } from './camera.ts'

/** What happened since a picture's last sample: another board, some generations, or only edits and camera moves. */
export type Change = 'replaced' | 'advanced' | 'still'

export interface Look {
  readonly palette: Palette
  /** The board's rectangle, or null on the unbounded plane. */
  readonly board: Rect | null
  readonly transparent?: boolean
}

/** The part of the plane that a picture holds, in the blocks of its sample. */
export interface Frame {
  readonly covered: Rect
  readonly level: number
  readonly width: number
  readonly height: number
  readonly isRough?: boolean
}

/** Part of a board in colour, with the memory behind its trails. Any engine's samples can feed it. */
export interface Picture {
  /** Takes in a sample, carrying on the trails of `past`, by default this picture's own. */
  update(sample: Sample, frame: Frame, change: Change, palette: Palette, past?: Picture): void
  /** Draws on the renderer's canvas. */
  show(camera: Camera, look: Look): void
  /** The RGBA rows, top first, of an area of what `show` would draw. The area is in device pixels. */
  capture(camera: Camera, look: Look, area: Area): Promise<Uint8Array>
  dispose(): void
}

export interface Renderer {
  readonly canvas: HTMLCanvasElement
  createPicture(): Picture
  /** Resolves when everything asked of the graphics device so far is done. */
  idle(): Promise<void>
  /** Fetches the results that are waiting for the device to be idle, by blocking until it is. Returns whether there were any. */
  collect(): boolean
}

const MAX_PICTURE_SIDE = 4000

/** The level whose blocks are nearest in size to a pixel, or a coarser one if `rect` would have too many. */
export function levelFor(camera: Camera, rect: Rect): number {
  const nearest = Math.round(-Math.log2(camera.zoom * camera.pixelRatio))
  const longest = Math.max(Number(rect.width), Number(rect.height))
  return Math.max(0, nearest, Math.ceil(Math.log2(longest / MAX_PICTURE_SIDE)))
}

export function onBoard(rect: Rect, board: Rect | null): Rect {
  return board ? (intersect(rect, board) ?? { ...board, width: 1n, height: 1n }) : rect
}

/** Samples a rectangle, and frames it in the same blocks. The frame goes on where the sample stops for lack of cells. */
export async function sampleFrame(
  engine: Engine,
  rect: Rect,
  level: number,
  inPassing = false,
): Promise<[Sample, Frame]> {
  let sample = await engine.sample(rect, level, inPassing)
  // A board gives finer blocks than were asked for when it is itself small on the screen. Then it is all there is to frame.
  if (sample.level < level) {
    const [width, height] = [sample.width, sample.height].map(
      (blocks) => BigInt(blocks) << BigInt(sample.level),
    )
    rect = expand({ x: sample.x, y: sample.y, width, height }, 1n)
  } else if (sample.width === 0 || sample.height === 0) sample = { ...sample, x: rect.x, y: rect.y }
  const frame = blocksOver({ ...rect, x: rect.x - sample.x, y: rect.y - sample.y }, sample.level)
  const covered = { ...frame.covered, x: frame.covered.x + sample.x, y: frame.covered.y + sample.y }
  return [sample, { ...frame, covered, isRough: sample.isRough }]
}

/** Where a cell's corner is in a frame, in blocks. */
export function inFrame({ covered, level }: Frame, x: bigint, y: bigint): [number, number] {
  return [Number(x - covered.x) / 2 ** level, Number(y - covered.y) / 2 ** level]
}

/** A grid line's width in device pixels, and its strength. It fades in as cells grow large enough to draw on. */
export function gridLine({ zoom, pixelRatio }: Camera): [number, number] {
  return [Math.max(1, Math.floor(pixelRatio)), Math.min(1, Math.max(0, (zoom - 5) / 4))]
}
