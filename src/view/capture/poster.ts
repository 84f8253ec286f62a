// A poster is a picture with a margin, and perhaps a caption in that.
import { formatCount } from '../../core/numbers.ts'
import { blend, cssColour, type Palette } from '../../core/palettes.ts'
import type { Area, Size } from '../../core/rect.ts'
import { presetFor } from '../../core/rules/presets.ts'
import type { Document } from '../../document/document.ts'

export const PAPERS = {
  'A3 poster': { size: { width: 4961, height: 3508 }, dpi: 300 },
  'A3 poster, upright': { size: { width: 3508, height: 4961 }, dpi: 300 },
  'A2 poster': { size: { width: 7016, height: 4961 }, dpi: 300 },
  'A2 poster, upright': { size: { width: 4961, height: 7016 }, dpi: 300 },
}

/** As shares of the shorter side. */
const [MARGIN, CAPTION_HEIGHT, TITLE_SIZE, DETAIL_SIZE] = [0.05, 0.1, 0.026, 0.015]
const BAND_ROWS = 128

export interface PosterOptions {
  readonly hasMargin?: boolean
  /** The caption gives the title, and the rule, seed and generation that make the picture. */
  readonly hasCaption?: boolean
  /** By default the board's name, or else its rule's. */
  readonly title?: string
}

/** Where the board is shown on a poster. */
export function pictureArea({ width, height }: Size, { hasMargin, hasCaption }: PosterOptions): Area {
  const share = (part: number): number => Math.floor(part * Math.min(width, height))
  const margin = hasMargin ? share(MARGIN) : 0
  const below = hasCaption ? share(CAPTION_HEIGHT) : margin
  return { x: margin, y: margin, width: width - 2 * margin, height: height - margin - below }
}

/** The RGBA rows of a poster, given those of its `pictureArea`. */
export async function* posterRows(
  rows: AsyncIterable<Uint8Array>,
  size: Size,
  doc: Document,
  palette: Palette,
  options: PosterOptions & { readonly transparent?: boolean },
): AsyncGenerator<Uint8Array> {
  const area = pictureArea(size, options)
  const { width, height } = size
  const ground = blend(palette.background, palette.dark ? [0, 0, 0] : [255, 255, 255], 0.6)
  const [blank] = new Uint32Array(Uint8Array.of(...ground, options.transparent ? 0 : 255).buffer)
  const band = (count: number): Uint8Array =>
    new Uint8Array(new Uint32Array(width * count).fill(blank).buffer)

  yield band(area.y)
  for await (const pixels of rows) {
    const count = pixels.length / 4 / area.width
    const framed = band(count)
    for (let y = 0; y < count; y++)
      framed.set(pixels.subarray(4 * y * area.width, 4 * (y + 1) * area.width), 4 * (y * width + area.x))
    yield framed
  }
  const below = height - area.y - area.height
  // A phone's canvas could not hold all of a large caption.
  for (let top = 0; top < below; top += BAND_ROWS) {
    const count = Math.min(BAND_ROWS, below - top)
    const context = new OffscreenCanvas(width, count).getContext('2d', { willReadFrequently: true })!
    context.putImageData(new ImageData(new Uint8ClampedArray(band(count)), width), 0, 0)
    context.translate(0, below / 2 - top)
    if (options.hasCaption) writeCaption(context, size, doc, palette, options.title)
    yield new Uint8Array(context.getImageData(0, 0, width, count).data.buffer)
  }
}

/** The title at the left and the details at the right, along the line y = 0. */
function writeCaption(
  context: OffscreenCanvasRenderingContext2D,
  { width, height }: Size,
  { origin: { soup, world }, generation, name }: Document,
  { active, ash }: Palette,
  title = name ?? presetFor(world.rule.name)?.name ?? 'Simmer',
): void {
  const side = Math.min(width, height)
  const [inset, room] = [MARGIN * side, width - 2 * MARGIN * side]
  const details = [
    world.rule.name,
    soup ? `seed “${soup.seed}”` : [],
    `generation ${formatCount(generation)}`,
  ]
  Object.assign(context, {
    font: `600 ${TITLE_SIZE * side}px system-ui, sans-serif`,
    fillStyle: cssColour(active),
  })
  context.fillText(title, inset, 0, 0.35 * room)
  const colour = cssColour(blend(ash, active, 0.35))
  Object.assign(context, {
    font: `${DETAIL_SIZE * side}px system-ui, sans-serif`,
    fillStyle: colour,
    textAlign: 'right',
  })
  context.fillText(details.flat().join('  ·  '), width - inset, 0, 0.62 * room)
}
