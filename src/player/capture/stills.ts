// PNGs. Each carries its run where it can, so that dropping it on the page brings the board back.
import { proxy } from 'comlink'
import { measure } from '../../core/cells.ts'
import { gridRect } from '../../core/grid.ts'
import { type Rect, rect } from '../../core/rect.ts'
import { encodePng } from '../../formats/images/png.ts'
import { type Camera, visibleRect } from '../../view/camera.ts'
import { levelFor, onBoard, sampleFrame } from '../../view/picture.ts'
import { nameFor } from '../files.ts'
import type { JobControl } from '../jobs.ts'
import type { Player } from '../player.ts'
import type { Session } from '../session.ts'

/** Boards from this size on are not read for a screenshot: the first for any board, the second where a seed gives it. */
const [MAX_READ_CELLS, MAX_READ_SOUP_CELLS] = [2 ** 29, 2 ** 25]
/** A view is drawn in pieces of this size, whatever the limits on canvases and textures. */
const [PIECE_WIDTH, PIECE_HEIGHT] = [2048, 512]

export interface Still {
  readonly png: Uint8Array
  readonly name: string
  readonly carriesRun: boolean
}

/** The view without the controls, at 1, 2 or 4 times the screen's resolution. */
export function screenshot(player: Player, { scale = 1, transparent = false } = {}): Promise<Still> {
  const { session } = player
  return session.exclusive(() =>
    session.jobs.run('Taking a screenshot', async (job) => {
      await session.stage.flush()
      const scene = await player.scene(MAX_READ_CELLS, MAX_READ_SOUP_CELLS)
      const packed = await session.tasks.run((worker) => worker.packScene(scene), job.signal)
      const { camera } = session.stage
      const large = {
        ...camera,
        width: camera.width * scale,
        height: camera.height * scale,
        pixelRatio: camera.pixelRatio * scale,
      }
      const rows = viewRows(session, large, transparent, job)
      const png = await encodePng({ width: large.width, height: large.height, rows }, packed ?? undefined)
      player.playback.resetClock()
      return { png, name: nameFor(player, 'png'), carriesRun: packed !== null }
    }),
  )
}

async function* viewRows(
  { stage, run, backend }: Session,
  camera: Camera,
  transparent: boolean,
  job: JobControl,
): AsyncGenerator<Uint8Array> {
  const { width, height, pixelRatio } = camera
  const look = { ...stage.look, transparent }
  const picture = backend.renderer.createPicture()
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
        picture.update(sample, frame, 'still', look.palette, stage.picture)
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

/** The cells of a rectangle, by default the whole board, in flat colours. */
export async function boardPicture(
  player: Player,
  options: { frame?: Rect; pixelsPerCell?: number; transparent?: boolean } = {},
): Promise<Still> {
  const { session } = player
  const scene = await session.exclusive(() => player.scene(Infinity))
  const { cells, grid, rule } = scene.pattern!
  const {
    frame = grid ? gridRect(grid) : (measure(cells).bounds ?? rect(0, 0, 1, 1)),
    pixelsPerCell,
    transparent,
  } = options
  const look = { states: rule.states, palette: session.stage.look.palette, pixelsPerCell, transparent }
  const name = nameFor(player, 'png', scene.generation)
  const still = await session.jobs.run('Drawing the board', ({ signal, onProgress }) =>
    session.tasks.run((worker) => worker.cellsPng(scene, cells, frame, look, proxy(onProgress)), signal),
  )
  return { ...still, name }
}
