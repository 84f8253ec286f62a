import { forEachCell } from '../core/cells.ts'
import { advanceTo } from '../core/engine.ts'
import { CapacityError } from '../core/errors.ts'
import { gridRect } from '../core/grid.ts'
import { formatCount } from '../core/numbers.ts'
import { stateColours } from '../core/palettes.ts'
import { centredRect, minBig, type Rect, union } from '../core/rect.ts'
import { paletteOf } from '../core/style.ts'
import { GifWriter, MAX_GIF_PIXELS } from '../formats/images/gif.ts'
import { type GenerationRange, startOf } from './open-board.ts'
import { checkFrame, type PictureSettings, styleFor } from './picture-options.ts'
import { withProgress } from './progress.ts'
import { createRenderer } from './record-look.ts'

const MAX_FRAMES = 10_000n

/** A GIF of the run. Its first frame is the start and its last frame the end, even if that step is short. */
export async function recordGif(run: GenerationRange, settings: PictureSettings): Promise<Uint8Array> {
  const { pixelsPerCell, generationsPerFrame, framesPerSecond, view } = settings
  const { rule, grid } = run.document.origin.world
  const frames = (run.to - run.from + generationsPerFrame - 1n) / generationsPerFrame + 1n
  if (frames > MAX_FRAMES) {
    throw new CapacityError(
      `The GIF would have ${formatCount(frames)} frames, and the limit is ${formatCount(MAX_FRAMES)}. Give a larger --every.`,
    )
  }
  const frame = view ?? (grid ? gridRect(grid) : await reachOf(run, settings))
  checkFrame(frame, pixelsPerCell, MAX_GIF_PIXELS)

  const [width, height] = [frame.width, frame.height].map((side) => Number(side) * pixelsPerCell)
  const style = styleFor(settings, run.document)
  const gif = new GifWriter(width, height, framesPerSecond)
  const palette = paletteOf(style, rule)
  if (style.look === 'embers') {
    const render = createRenderer(run, style, frame, run.from)
    await withProgress('Drawing frame', async (report) => {
      for (let i = 0n; i < frames; report(++i, frames))
        gif.addRgba(
          (await render(minBig(run.from + i * generationsPerFrame, run.to))).pixels(palette, {
            scale: pixelsPerCell,
          }),
        )
    })
    return gif.finish()
  }
  const colours = stateColours(palette, rule.states)
  await forEachFrame('Drawing generation', run, generationsPerFrame, async () => {
    const pixels = new Uint8Array(width * height)
    forEachCell((await run.engine.read(frame)).cells, frame, (x, y, state) => {
      const corner = (y * width + x) * pixelsPerCell
      for (let row = 0; row < pixelsPerCell; row++) {
        for (let column = 0; column < pixelsPerCell; column++) pixels[corner + row * width + column] = state
      }
    })
    gif.addIndexed(pixels, colours)
  })
  return gif.finish()
}

/** On the unbounded plane, a rehearsal finds the rectangle that holds every frame. Then the engine is rewound. */
async function reachOf(
  run: GenerationRange,
  { generationsPerFrame, pixelsPerCell }: PictureSettings,
): Promise<Rect> {
  let reach: Rect | null = null
  await forEachFrame('Measuring generation', run, generationsPerFrame, async () => {
    const { bounds } = await run.engine.stats()
    if (bounds) checkFrame((reach = union(reach, bounds)), pixelsPerCell, MAX_GIF_PIXELS)
  })
  await run.engine.load(startOf(run.document))
  return reach ?? centredRect(1, 1)
}

function forEachFrame(
  label: string,
  { engine, from, to }: GenerationRange,
  stride: bigint,
  visit: () => Promise<void>,
): Promise<void> {
  return withProgress(label, async (report) => {
    const onProgress = (generation: bigint): void => report(generation - from, to - from)
    await visit()
    for (let generation = from; generation < to; generation += stride) {
      await advanceTo(engine, generation, minBig(generation + stride, to), { onProgress })
      await visit()
    }
  })
}
