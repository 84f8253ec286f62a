// What `simmer run --out` can write. A recorder drives the run, since a GIF needs the generations on the way.
import { gzipSync } from 'node:zlib'
import { measure } from '../core/cells.ts'
import { InputError, quote } from '../core/errors.ts'
import { gridRect } from '../core/grid.ts'
import type { Pattern } from '../core/pattern.ts'
import { centredRect, type Rect } from '../core/rect.ts'
import { paletteOf, styleOf } from '../core/style.ts'
import { patternDocument, patternIn } from '../document/document.ts'
import { cellsPng, MAX_PICTURE_PIXELS, packForPng } from '../formats/images/picture.ts'
import { encodePng } from '../formats/images/png.ts'
import { savingWarnings } from '../formats/patterns/caveats.ts'
import { writePattern } from '../formats/patterns/write.ts'
import type { GenerationRange } from './open-board.ts'
import {
  checkFrame,
  type PictureOptions,
  type PictureSettings,
  pictureSettings,
  styleFor,
} from './picture-options.ts'
import { advanceWithProgress } from './progress.ts'
import { recordGif } from './record-gif.ts'
import { createRenderer, MAX_LOOK_CELLS, trailStart } from './record-look.ts'
import { complain } from './terminal.ts'

/** Takes the engine to the end of the run, and resolves to the file's contents. */
export type Recorder = (run: GenerationRange) => Promise<Uint8Array>

/** The recorder for a file's extension. Faults in the options are found here, before the run. */
export function recorderFor(path: string, options: PictureOptions, steps: bigint): Recorder {
  const [, format = '', gzip] = /\.([a-z]+?)(\.gz)?$/.exec(path.toLowerCase()) ?? []
  const isPattern = format === 'rle' || format === 'cells' || format === 'mc'
  const isPicture = (format === 'png' || format === 'gif') && !gzip
  if (!isPattern && !isPicture) {
    throw new InputError(
      `Cannot tell what to save as ${quote(path, 200)}: its extension must be .rle, .cells or .mc (each also with .gz), .png or .gif.`,
    )
  }
  const settings = pictureSettings(options, format, steps)
  if (!isPattern) return (run) => (format === 'png' ? recordPng : recordGif)(run, settings)
  return async (run) => {
    const pattern = await finalPattern(run)
    const bytes = writePattern(pattern, format)
    for (const warning of savingWarnings(pattern, format)) complain(warning)
    return gzip ? gzipSync(bytes) : bytes
  }
}

/** The board at the end of the run, under the name, author and comments that it came with. */
async function finalPattern({ engine, from, to, document }: GenerationRange): Promise<Pattern> {
  await advanceWithProgress(engine, from, to)
  return patternIn(document, await engine.read())
}

async function recordPng(run: GenerationRange, settings: PictureSettings): Promise<Uint8Array> {
  const { pixelsPerCell, transparent, view } = settings
  const { engine, document, to } = run
  const { world } = document.origin
  const style = styleFor(settings, document)
  const [palette, hasLook] = [paletteOf(style, world.rule), style.look === 'embers']
  const check = (frame: Rect): void => {
    checkFrame(frame, pixelsPerCell, MAX_PICTURE_PIXELS)
    if (hasLook) checkFrame(frame, 1, MAX_LOOK_CELLS)
  }
  const knownFrame = view ?? (world.grid && gridRect(world.grid))
  if (knownFrame) check(knownFrame)
  // The frame may be known only at the end, so the last few generations are run twice.
  const start = trailStart(run, style, to)
  await advanceWithProgress(engine, run.from, start)
  const earlier = hasLook ? await engine.read() : null
  const pattern = await finalPattern({ ...run, from: start })
  const frame = knownFrame ?? measure(pattern.cells).bounds ?? centredRect(1, 1)
  check(frame)
  const ending = document.origin.soup
    ? { ...document, generation: to, checkpoint: { ...pattern, applied: 0 } }
    : patternDocument(pattern)
  const board =
    packForPng({ ...ending, ...styleOf({ ...style, look: hasLook ? style.look : undefined }) }) ?? undefined
  if (!board)
    complain('The cells are too many for a PNG to carry, so Simmer cannot reopen it. Save .rle or .mc too.')
  if (!earlier)
    return cellsPng(pattern.cells, frame, {
      states: world.rule.states,
      palette,
      pixelsPerCell,
      transparent,
      board,
    })

  await engine.load(earlier)
  const embers = await createRenderer(run, style, frame, start)(to)
  function* rows(): Generator<Uint8Array> {
    for (let top = 0; top < frame.height; top++)
      yield embers.pixels(palette, { scale: pixelsPerCell, transparent, top, rows: 1 })
  }
  const [width, height] = [frame.width, frame.height].map((side) => Number(side) * pixelsPerCell)
  return encodePng({ width, height, rows: rows() }, board)
}
