// PNGs. Each carries its run where it can, so that dropping it on the page brings the board back.
import { measure } from '../../core/cells.ts'
import { gridRect } from '../../core/grid.ts'
import { type Rect, rect } from '../../core/rect.ts'
import { runFileName } from '../../formats/files/file-name.ts'
import { encodePng } from '../../formats/images/png.ts'
import { type Camera, visibleRect } from '../../view/camera.ts'
import { levelFor, onBoard, sampleFrame } from '../../view/picture.ts'
import type { JobControl } from '../jobs.ts'
import type { Parts } from '../parts.ts'
import { sceneOf } from './scene.ts'

/** Boards from this size on are not read for a screenshot: the first for any board, the second where a seed gives it. */
const [MAX_READ_CELLS, MAX_READ_SOUP_CELLS] = [2 ** 29, 2 ** 25]
/** A view is drawn in pieces of this size, whatever the limits on canvases and textures. */
const [PIECE_WIDTH, PIECE_HEIGHT] = [2048, 512]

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

export function screenshot(parts: Parts, { scale = 1, transparent = false }): Promise<Still> {
  const { queue, jobs, stage, tasks, foreground, playback } = parts
  return queue.run(() =>
    jobs.run('Taking a screenshot', async (job) => {
      await stage.flush()
      const scene = await sceneOf(parts, MAX_READ_CELLS, MAX_READ_SOUP_CELLS)
      const packed = await tasks.run((worker) => worker.packScene(scene), job.signal)
      const { camera } = stage
      const large = {
        ...camera,
        width: camera.width * scale,
        height: camera.height * scale,
        pixelRatio: camera.pixelRatio * scale,
      }
      const rows = viewRows(parts, large, transparent, job)
      const png = await encodePng({ width: large.width, height: large.height, rows }, packed ?? undefined)
      playback.resetClock()
      return { png, name: runFileName(foreground.run, 'png'), carriesRun: packed !== null }
    }),
  )
}

async function* viewRows(
  { stage, foreground: { run }, runs }: Parts,
  camera: Camera,
  transparent: boolean,
  job: JobControl,
): AsyncGenerator<Uint8Array> {
  const { width, height, pixelRatio } = camera
  const look = { ...stage.look, transparent }
  const picture = runs.createPicture()
  try {
    for (let y = 0; y < height; y += PIECE_HEIGHT) {
      const rows = Math.min(PIECE_HEIGHT, height - y)
      const band = new Uint8Array(width * rows * 4)
      for (let x = 0; x < width; x += PIECE_WIDTH) {
        const area = { x, y, width: Math.min(PIECE_WIDTH, width - x), height: rows }
        // A few pixels more are sampled, so that filtering leaves no seam between pieces.
        const corner = (px: number, py: number): { x: number; y: number } => ({
          x: px / pixelRatio,
          y: py / pixelRatio,
        })
        const cells = onBoard(
          visibleRect(camera, corner(x - 4, y - 4), corner(x + area.width + 4, y + rows + 4)),
          look.board,
        )
        const [sample, frame] = await sampleFrame(run.engine, cells, levelFor(camera, cells))
        picture.update(sample, frame, 'still', look.palette, run.picture)
        const pixels = await picture.capture(camera, look, area)
        for (let row = 0; row < rows; row++) {
          band.set(pixels.subarray(row * area.width * 4, (row + 1) * area.width * 4), (row * width + x) * 4)
        }
      }
      job.signal.throwIfAborted()
      job.onProgress((y + rows) / height)
      yield band
    }
  } finally {
    picture.dispose()
  }
}

export async function boardPicture(parts: Parts, options: BoardPictureOptions): Promise<Still> {
  const { queue, foreground, stage, tasks } = parts
  const [moment, scene] = await queue.run(
    async () => [foreground.run.moment, await sceneOf(parts, Infinity)] as const,
  )
  const { cells, grid, rule } = scene.pattern!
  const {
    frame = grid ? gridRect(grid) : (measure(cells).bounds ?? rect(0, 0, 1, 1)),
    pixelsPerCell,
    transparent,
  } = options
  const look = { states: rule.states, palette: stage.look.palette, pixelsPerCell, transparent }
  const still = await tasks.runAsJob('Drawing the board', (worker, onProgress) =>
    worker.cellsPng(scene, cells, frame, look, onProgress),
  )
  return { ...still, name: runFileName(moment, 'png') }
}

/** This needs no turn in the queue, so it can be taken of a run just before that is replaced. */
export async function thumbnail(
  { stage, foreground }: Parts,
  width: number,
  height: number,
): Promise<ImageData> {
  const { camera, look } = stage
  // Shrinking to under a pixel a cell would drop cells, so a thumbnail shows the middle of the view instead.
  const scale = camera.zoom * camera.pixelRatio
  const zoom = Math.max(Math.min(scale, 1), scale * Math.max(width / camera.width, height / camera.height))
  const small = { ...camera, width, height, pixelRatio: 1, zoom }
  const pixels = await foreground.run.picture.capture(small, look, { x: 0, y: 0, width, height })
  return new ImageData(new Uint8ClampedArray(pixels), width, height)
}
