import pLimit from 'p-limit'
import { clamp } from '../core/bits.ts'
import type { BurnMap } from '../core/burn.ts'
import type { Engine } from '../core/engine.ts'
import type { Palette } from '../core/palettes.ts'
import { type Area, contains, expand, intersect, type Rect } from '../core/rect.ts'
import { blocksOver, type Sample } from '../core/sample.ts'
import type { LookName } from '../core/style.ts'
import { ENGINES } from '../engines/catalogue.ts'
import type { Change } from '../session/host.ts'
import { type Camera, visibleRect } from './camera.ts'

/** A style with every default filled in, and what it is painted on. */
export interface Paint {
  readonly palette: Palette
  readonly look: LookName
  /** What the look's memory loses in each picture, of 255. */
  readonly fade: number
  readonly glow: number
  /** The board's rectangle, or null on the unbounded plane. */
  readonly board: Rect | null
  /** The board repeats, wherever a picture holds all of it. */
  readonly tiles: boolean
  /** Cells that blink are shown as the mean of their two phases. */
  readonly isSteady?: boolean
  readonly transparent?: boolean
  /** The generation at which the run began. */
  readonly start: bigint
  /** Its opening is softened. */
  readonly isSoup: boolean
  /** For the burn map, what the run did before the picture's own first sample. */
  readonly burnMap?: BurnMap
}

/** A picture reaches this many blocks beyond the view, since the glow does. */
export const GLOW_REACH = 7

/** The part of the plane that a picture holds, in the blocks of its sample. */
export interface Frame {
  readonly covered: Rect
  readonly level: number
  readonly width: number
  readonly height: number
  readonly isApproximate?: boolean
}

/** Part of a board in colour, with the memory behind its trails. Any engine's samples can feed it. */
export interface Picture {
  /** Takes in a sample. Call it through `addSample`. */
  update(sample: Sample, frame: Frame, change: Change, paint: Paint): void
  /** Trades contents with another picture of the same renderer. */
  swap(other: this): void
  /** Draws on the renderer's canvas. `ease` is how far births and deaths have got since the picture before. */
  show(camera: Camera, paint: Paint, ease?: number): void
  /** The RGBA rows, top first, of an area of what `show` would draw. The area is in device pixels. */
  capture(camera: Camera, paint: Paint, area: Area): Promise<Uint8Array>
  dispose(): void
}

export interface Renderer {
  readonly canvas: HTMLCanvasElement
  /** It draws with the CPU, so each block and pixel has a cost that shows. */
  readonly isSoftware: boolean
  createPicture(): Picture
  /** A sample's texels, wherever the engine left them. Call it before another sample is taken. */
  texelsOf(sample: Sample): Promise<Uint8Array>
  /** Resolves when everything asked of the graphics device so far is done. */
  idle(): Promise<void>
  /** Fetches the results that are waiting for the device to be idle, by blocking until it is. Returns whether there were any. */
  collect(): boolean
}

const MAX_PICTURE_SIDE = 4000

/** The level whose blocks are nearest in size to a pixel, or a coarser one if `rect` would have too many. */
export function levelFor(camera: Camera, rect: Rect): number {
  const pixelRatio = Math.min(camera.pixelRatio, camera.screenPixelRatio ?? Infinity)
  const nearest = Math.round(-Math.log2(camera.zoom * pixelRatio))
  const longest = Math.max(Number(rect.width), Number(rect.height))
  return Math.max(0, nearest, Math.ceil(Math.log2(longest / MAX_PICTURE_SIDE)))
}

function onBoard(rect: Rect, board: Rect | null): Rect {
  return board ? (intersect(rect, board) ?? { ...board, width: 1n, height: 1n }) : rect
}

/** What a picture holds: a rectangle, in blocks of a level. */
export interface Coverage {
  readonly rect: Rect
  readonly level: number
}

/** What a picture must hold to be drawn through a camera. `slack` is a margin of cells to pan into. */
export function coverageFor(
  camera: Camera,
  { board, tiles }: Paint,
  slack = 0n,
  visible = visibleRect(camera),
): Coverage {
  const level = levelFor(camera, onBoard(visible, board))
  const needed = expand(visible, BigInt(GLOW_REACH + 2) << BigInt(level))
  const roomy = expand(needed, slack)
  const wanted = levelFor(camera, onBoard(roomy, board)) === level ? roomy : needed
  const showsWhole = board && tiles && !contains(board, wanted) && levelFor(camera, board) === level
  return { rect: showsWhole ? board : onBoard(wanted, board), level }
}

type Sampled = Pick<Engine, 'kind' | 'sample'>

const sampleTextureQueue = pLimit(1)

/** The GPU's engines all leave their samples in one texture, so each sample is used before the next is taken. */
export function withSampleTexture<T>(engine: Sampled, work: () => Promise<T>): Promise<T> {
  return ENGINES[engine.kind].onGpu ? sampleTextureQueue(work) : work()
}

/** Gives a picture an engine's board as it is now, unless it `isWanted` no longer once the sample has come. */
export function addSample(
  picture: Picture,
  engine: Sampled,
  { rect, level }: Coverage,
  change: Change,
  paint: Paint,
  { isApproximate = false, isWanted = (): boolean => true } = {},
): Promise<Frame> {
  return withSampleTexture(engine, async () => {
    const [sample, frame] = await sampleFrame(engine, rect, level, isApproximate)
    if (isWanted()) picture.update(sample, frame, change, paint)
    return frame
  })
}

/** Samples a rectangle, and frames it in the same blocks. The frame goes on where the sample stops for lack of cells. */
async function sampleFrame(
  engine: Sampled,
  rect: Rect,
  level: number,
  isApproximate = false,
): Promise<[Sample, Frame]> {
  let sample = await engine.sample(rect, level, isApproximate)
  // A board gives finer blocks than were asked for when it is itself small on the screen. Then it is all there is to frame.
  if (sample.level < level) {
    const [width, height] = [sample.width, sample.height].map(
      (blocks) => BigInt(blocks) << BigInt(sample.level),
    )
    rect = expand({ x: sample.x, y: sample.y, width, height }, 1n)
  } else if (sample.width === 0 || sample.height === 0) sample = { ...sample, x: rect.x, y: rect.y }
  const frame = blocksOver({ ...rect, x: rect.x - sample.x, y: rect.y - sample.y }, sample.level)
  const covered = { ...frame.covered, x: frame.covered.x + sample.x, y: frame.covered.y + sample.y }
  return [sample, { ...frame, covered, isApproximate: sample.isApproximate }]
}

/** Where a cell's corner is in a frame, in blocks. */
export function inFrame({ covered, level }: Frame, x: bigint, y: bigint): [number, number] {
  return [Number(x - covered.x) / 2 ** level, Number(y - covered.y) / 2 ** level]
}

/** A grid line's width in device pixels, and its strength. It fades in as cells grow large enough to build with, and over a soup it stays faint. */
export function gridLine({ zoom, pixelRatio }: Camera, { isSoup }: Paint): [number, number] {
  const strength = isSoup
    ? 0.4 * clamp((zoom - 5) / 4, 0, 1)
    : clamp((zoom * Math.min(1, pixelRatio) - 3) / 2.5, 0, 1)
  return [Math.max(1, Math.floor(zoom < 8 ? pixelRatio / 2 : pixelRatio)), strength]
}

/** How many cells a frame's corner is past a heavy grid line, across and down. Those lie at the multiples of ten. */
export function pastTens({ covered }: Frame): number[] {
  return [covered.x, covered.y].map((cell) => Number(((cell % 10n) + 10n) % 10n))
}
