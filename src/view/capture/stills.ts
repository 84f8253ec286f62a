// PNGs. Call these in a query of the session. Each carries its run where it can, so that dropping it on the page brings the board back.
import { measure } from '../../core/cells.ts'
import { CapacityError, InputError } from '../../core/errors.ts'
import { gridRect } from '../../core/grid.ts'
import type { Label } from '../../core/notes.ts'
import { formatCount } from '../../core/numbers.ts'
import { type Rect, rect, type Size } from '../../core/rect.ts'
import { crop } from '../../core/reshape.ts'
import { worldIn } from '../../core/rule.ts'
import { DEFAULT_PALETTE, styleOf } from '../../core/style.ts'
import { type Document, patternDocument, patternOf } from '../../document/document.ts'
import { runFileName } from '../../formats/files/file-name.ts'
import { encodePng } from '../../formats/images/png.ts'
import type { JobControl } from '../../session/jobs.ts'
import { boardDocument } from '../../session/snapshots.ts'
import { type Camera, fitted, type Point, resized, visibleRect } from '../camera.ts'
import { drawLabels } from '../labels.ts'
import { coverageFor, levelFor, type Paint } from '../picture.ts'
import { StillRenderer } from '../still-renderer.ts'
import { Viewer } from '../viewer.ts'
import { pictureArea, type PosterOptions, posterRows } from './poster.ts'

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

export interface ShotOptions extends PosterOptions {
  readonly size?: Size
  readonly dpi?: number
  readonly hasLabels?: boolean
  /** Shows the whole board, or on the plane the whole pattern, in place of the view. */
  readonly isWhole?: boolean
  readonly transparent?: boolean
}

/** The view without the controls, or the whole board, in the current look and by default at the screen's size. */
export async function screenshot(viewer: Viewer, options: ShotOptions = {}): Promise<Still> {
  const { session, stage, tasks, navigator } = viewer
  const { size = stage.camera, dpi, isWhole, transparent, hasLabels = true } = options
  if (options.size) checkSize(size)
  const take = async (job: JobControl): Promise<Still> => {
    const doc = await carried(viewer, MAX_READ_CELLS, MAX_READ_SOUP_CELLS)
    const packed = doc && (await tasks.run((worker) => worker.packForPng(doc), job.signal))
    let camera = resized(stage.camera, pictureArea(size, options))
    await session.runner.countIfStale()
    if (isWhole) camera = fitted(camera, navigator.subject())
    const paint = { ...stage.paint, transparent }
    const labels = (hasLabels && session.timeline.notes?.labels) || []
    const view = viewRows(new StillRenderer(stage, session, tasks), camera, paint, labels, job)
    const rows = posterRows(view, size, session.document, paint.palette, options)
    const png = await encodePng({ width: size.width, height: size.height, dpi, rows }, packed ?? undefined)
    session.playback.resetClock()
    return { png, name: runFileName(session.document, 'png'), carriesRun: packed !== null }
  }
  return session.jobs.run('Taking a screenshot', take)
}

/** What a picture carries. The default glow depends on the device, and the picture may be opened on another. */
async function carried(
  { session, stage }: Viewer,
  maxCells: number,
  maxSoupCells?: number,
): Promise<Document | null> {
  const doc = await boardDocument(session, maxCells, maxSoupCells)
  return (
    doc && {
      ...doc,
      speed: undefined,
      palette: doc.palette ?? DEFAULT_PALETTE,
      glow: stage.paint.glow || doc.glow,
    }
  )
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
  renderer: StillRenderer,
  camera: Camera,
  paint: Paint,
  labels: readonly Label[],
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
    const pictures = await renderer.render(coverages, paint, job.signal)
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
        drawLabels(band, { x: 0, y, width, height: rows }, camera, labels, paint.palette)
        job.signal.throwIfAborted()
        job.onProgress((y + rows) / height)
        yield band
      }
    } finally {
      for (const picture of pictures) picture.dispose()
    }
  }
}

/** The cells of a rectangle, by default the whole board, in flat colours. */
export async function boardPicture(viewer: Viewer, options: BoardPictureOptions = {}): Promise<Still> {
  const { stage, tasks } = viewer
  const doc = (await carried(viewer, Infinity))!
  const { cells, generation, ...world } = patternOf(doc)!
  const { grid, rule } = world
  const {
    frame = grid ? gridRect(grid) : (measure(cells).bounds ?? rect(0, 0, 1, 1)),
    pixelsPerCell,
    transparent,
  } = options
  const look = { states: rule.states, palette: stage.paint.palette, pixelsPerCell, transparent }
  // A picture of a part carries only that part.
  const part = options.frame && {
    ...patternDocument({ ...worldIn(world), generation, cells: crop(cells, frame) }),
    ...styleOf(doc),
  }
  const still = await tasks.runAsJob('Drawing the board', (worker, onProgress) =>
    worker.cellsPng(part ?? doc, cells, frame, look, onProgress),
  )
  return { ...still, name: runFileName(doc, 'png') }
}
