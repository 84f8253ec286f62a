// What `simmer run --out` can write. A recorder drives the run, since a GIF needs the generations on the way.
import { gzipSync } from 'node:zlib'
import { measure } from '../core/cells.ts'
import { InputError, quote } from '../core/errors.ts'
import { gridRect } from '../core/grid.ts'
import { PALETTES } from '../core/palettes.ts'
import type { Pattern } from '../core/pattern.ts'
import { centredRect } from '../core/rect.ts'
import { cellsPng, MAX_PICTURE_PIXELS, packScene } from '../formats/images/picture.ts'
import { savingWarnings } from '../formats/patterns/caveats.ts'
import { writePattern } from '../formats/patterns/write.ts'
import type { Passage } from './open-board.ts'
import {
  checkFrame,
  DEFAULT_PALETTE,
  type PictureOptions,
  type PictureSettings,
  pictureSettings,
} from './picture-options.ts'
import { advanceWithProgress } from './progress.ts'
import { recordGif } from './record-gif.ts'
import { complain } from './terminal.ts'

/** Takes the engine to the end of the run, and resolves to the file's contents. */
export type Recorder = (run: Passage) => Promise<Uint8Array>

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
async function finalPattern({ engine, from, to, world, scene }: Passage): Promise<Pattern> {
  await advanceWithProgress(engine, from, to)
  return { ...scene.pattern, ...world, ...(await engine.read()) }
}

async function recordPng(run: Passage, settings: PictureSettings): Promise<Uint8Array> {
  const { pixelsPerCell, transparent, view } = settings
  const { rule, grid } = run.world
  const palette = settings.palette ?? run.scene.palette ?? DEFAULT_PALETTE
  const knownFrame = view ?? (grid && gridRect(grid))
  if (knownFrame) checkFrame(knownFrame, pixelsPerCell, MAX_PICTURE_PIXELS)
  const pattern = await finalPattern(run)
  const frame = knownFrame ?? measure(pattern.cells).bounds ?? centredRect(1, 1)
  checkFrame(frame, pixelsPerCell, MAX_PICTURE_PIXELS)
  const scene = await packScene({ generation: run.to, soup: run.scene.soup, pattern, palette })
  const png = await cellsPng(pattern.cells, frame, {
    states: rule.states,
    palette: PALETTES[palette],
    pixelsPerCell,
    transparent,
    scene: scene ?? undefined,
  })
  if (!scene)
    complain('The cells are too many for a PNG to carry, so Simmer cannot reopen it. Save .rle or .mc too.')
  return png
}
