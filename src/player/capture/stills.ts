// PNGs. Each carries its run where it can, so that dropping it on the page brings the board back.
import { measure } from '../../core/cells.ts'
import { CapacityError, InputError } from '../../core/errors.ts'
import { gridRect } from '../../core/grid.ts'
import { formatCount } from '../../core/numbers.ts'
import { expand, type Rect, rect } from '../../core/rect.ts'
import { crop } from '../../core/reshape.ts'
import { worldIn } from '../../core/rule.ts'
import type { Scene } from '../../core/scene.ts'
import type { Moment } from '../../core/timeline.ts'
import { runFileName } from '../../formats/files/file-name.ts'
import { encodePng } from '../../formats/images/png.ts'
import { type Camera, fitted, type Point, resized, type Size, visibleRect } from '../../view/camera.ts'
import { coverageFor, levelFor, type Paint } from '../../view/picture.ts'
import type { JobControl } from '../jobs.ts'
import type { Parts } from '../parts.ts'
import { develop } from './develop.ts'
import { sceneOf } from './scene.ts'

/** Boards from this size on are not read for a screenshot: the first for any board, the second where a seed gives it. */
const [MAX_READ_CELLS, MAX_READ_SOUP_CELLS] = [2 ** 29, 2 ** 25]
const MAX_SIDE = 16_384
/** A view is made in tiles of this many blocks, and drawn in pieces of this many pixels, whatever the limits on canvases and textures. */
const [TILE_WIDTH, TILE_HEIGHT, PIECE_WIDTH, PIECE_HEIGHT] = [3000, 1200, 2048, 256]

export interface Still {
  readonly png: Uint8Array
  readonly name: string
  readonly carriesRun: boolean
}

export interface BoardPictureOptions {
  readonly frame?: Rect
  readonly pixelsPerCell?: number
  readonly transparent?: boolean
}

export interface ShotOptions {
  readonly size?: Size
  /** Shows the whole board, or on the plane the whole pattern, in place of the view. */
  readonly isWhole?: boolean
  readonly transparent?: boolean
}

/** Call it in its turn in the queue. */
export async function screenshot(parts: Parts, { size, isWhole, transparent }: ShotOptions): Promise<Still> {
  const { jobs, stage, tasks, foreground, playback } = parts
  if (size) checkSize(size)
  return jobs.run('Taking a screenshot', async (job) => {
    const scene = await sceneOf(parts, MAX_READ_CELLS, MAX_READ_SOUP_CELLS)
    const packed = await tasks.run((worker) => worker.packScene(scene), job.signal)
    let camera = resized(stage.camera, size ?? stage.camera)
    if (isWhole) {
      const subject = stage.board ?? expand((await foreground.count()).bounds ?? rect(0, 0, 1, 1), 6n)
      camera = fitted(camera, subject)
    }
    const rows = viewRows(parts, camera, { ...stage.paint, transparent }, job)
    const png = await encodePng({ ...camera, rows }, packed ?? undefined)
    playback.resetClock()
    return { png, name: runFileName(foreground.run, 'png'), carriesRun: packed !== null }
  })
}

function checkSize({ width, height }: Size): void {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1))
    throw new InputError(
      `A picture cannot be ${width}×${height} pixels: each side is a whole number, 1 or more.`,
    )
  if (Math.max(width, height) > MAX_SIDE)
    throw new CapacityError(
      `A picture of ${width}×${height} pixels is too large: the limit is ${formatCount(MAX_SIDE)} a side.`,
    )
}

/** Splits a length into as few parts of at most `most` as it can. */
function spans(from: number, length: number, most: number): [start: number, length: number][] {
  const each = Math.ceil(length / Math.ceil(length / most))
  return Array.from({ length: Math.ceil(length / each) }, (_, i) => [
    from + i * each,
    Math.min(each, length - i * each),
  ])
}

/** The run is replayed once for each row of tiles, and each tile is then drawn in pieces. */
async function* viewRows(
  parts: Parts,
  camera: Camera,
  paint: Paint,
  job: JobControl,
): AsyncGenerator<Uint8Array> {
  const { width, height, pixelRatio } = camera
  const blockPixels = camera.zoom * pixelRatio * 2 ** levelFor(camera, rect(0, 0, 1, 1))
  const corner = (x: number, y: number): Point => ({ x: x / pixelRatio, y: y / pixelRatio })
  const columns = spans(0, width, TILE_WIDTH * blockPixels)
  for (const [top, tall] of spans(0, height, TILE_HEIGHT * blockPixels)) {
    const coverages = columns.map(([left, wide]) =>
      coverageFor(camera, paint, 0n, visibleRect(camera, corner(left, top), corner(left + wide, top + tall))),
    )
    const pictures = await develop(parts, coverages, paint, job.signal)
    try {
      for (const [y, rows] of spans(top, tall, PIECE_HEIGHT)) {
        const band = new Uint8Array(width * rows * 4)
        for (const [i, column] of columns.entries()) {
          for (const [x, wide] of spans(...column, PIECE_WIDTH)) {
            const pixels = await pictures[i].capture(camera, paint, { x, y, width: wide, height: rows })
            for (let row = 0; row < rows; row++)
              band.set(pixels.subarray(row * wide * 4, (row + 1) * wide * 4), (row * width + x) * 4)
          }
        }
        job.signal.throwIfAborted()
        job.onProgress((y + rows) / height)
        yield band
      }
    } finally {
      for (const picture of pictures) picture.dispose()
    }
  }
}

export async function boardPicture(
  { stage, tasks }: Parts,
  moment: Moment,
  scene: Scene,
  options: BoardPictureOptions,
): Promise<Still> {
  const { cells, grid, rule } = scene.pattern!
  const {
    frame = grid ? gridRect(grid) : (measure(cells).bounds ?? rect(0, 0, 1, 1)),
    pixelsPerCell,
    transparent,
  } = options
  const look = { states: rule.states, palette: stage.paint.palette, pixelsPerCell, transparent }
  // A picture of a part carries only that part.
  const carried: Scene = options.frame
    ? {
        generation: scene.generation,
        pattern: { ...worldIn(scene.pattern!), generation: scene.generation, cells: crop(cells, frame) },
        palette: scene.palette,
        styling: scene.styling,
      }
    : scene
  const still = await tasks.runAsJob('Drawing the board', (worker, onProgress) =>
    worker.cellsPng(carried, cells, frame, look, onProgress),
  )
  return { ...still, name: runFileName(moment, 'png') }
}
