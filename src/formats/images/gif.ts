import * as imported from 'gifenc'
import { CapacityError, InputError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import type { Colour } from '../../core/palettes.ts'
import type { Bytes } from '../files/bytes.ts'
import { formatMib, MAX_GIF_RATE } from '../limits.ts'

// Bundlers load gifenc's ES module. Node loads its CommonJS build, whose exports it finds only under `default`.
const gifenc = (typeof imported.default === 'object' ? imported.default : imported) as typeof imported

const MIN_GIF_RATE = 0.01
export const MAX_GIF_PIXELS = 4096 * 4096
const MAX_GIF_SIDE = 65_535
const MAX_GIF_BYTES = 256 * 2 ** 20
const MAX_COLOURS = 256

/** An animation that loops for ever, built a frame at a time. */
export class GifWriter {
  private readonly encoder = gifenc.GIFEncoder()
  private frames = 0
  private firstColours = ''

  constructor(
    private readonly width: number,
    private readonly height: number,
    private readonly framesPerSecond: number,
  ) {
    if (![width, height].every((side) => Number.isInteger(side) && side >= 1))
      throw new InputError(`A GIF cannot be ${width}×${height} pixels.`)
    if (width * height > MAX_GIF_PIXELS || Math.max(width, height) > MAX_GIF_SIDE) {
      throw new CapacityError(
        `A GIF of ${formatCount(width)}×${formatCount(height)} pixels is too large: the limit is ` +
          `${formatCount(MAX_GIF_PIXELS)} pixels, and ${formatCount(MAX_GIF_SIDE)} a side.`,
      )
    }
    if (!(framesPerSecond >= MIN_GIF_RATE && framesPerSecond <= MAX_GIF_RATE)) {
      throw new InputError(
        `A GIF plays ${MIN_GIF_RATE} to ${MAX_GIF_RATE} frames a second, not ${framesPerSecond}.`,
      )
    }
  }

  /** Adds a frame of one byte a pixel, each an index into up to 256 colours. */
  addIndexed(pixels: Uint8Array, colours: readonly Colour[]): void {
    const { width, height, encoder } = this
    if (pixels.length !== width * height)
      throw new RangeError(`A frame of ${width}×${height} was given ${pixels.length} pixels.`)
    // Rounding each frame's end, not its length, keeps the average rate: 30 a second gives 3, 4, 3, …
    const endOf = (frames: number): number => Math.round((frames * 100) / this.framesPerSecond)
    const delay = (endOf(this.frames + 1) - endOf(this.frames)) * 10
    const palette = colours.join() === this.firstColours ? undefined : colours
    const colorDepth = Math.max(2, Math.ceil(Math.log2(colours.length)))
    encoder.writeFrame(pixels, width, height, { palette, delay, colorDepth })
    if (this.frames++ === 0) this.firstColours = colours.join()
    if (encoder.bytesView().length > MAX_GIF_BYTES) {
      throw new CapacityError(
        `The GIF is over the limit of ${formatMib(MAX_GIF_BYTES)}. Use fewer frames or a smaller size.`,
      )
    }
  }

  /** Adds an opaque RGBA frame. Its colours are exact if it has at most 256. */
  addRgba(pixels: Uint8Array | Uint8ClampedArray): void {
    const exact = indexExactly(pixels)
    if (exact) return this.addIndexed(exact.indices, exact.colours)
    // gifenc reads the whole buffer behind an array.
    const rgba = new Uint8Array(pixels)
    const colours = gifenc.quantize(rgba, MAX_COLOURS)
    this.addIndexed(gifenc.applyPalette(rgba, colours), colours)
  }

  finish(): Bytes {
    if (this.frames === 0) throw new InputError('A GIF needs at least one frame.')
    this.encoder.finish()
    return this.encoder.bytes()
  }
}

function indexExactly(
  rgba: Uint8Array | Uint8ClampedArray,
): { indices: Uint8Array; colours: Colour[] } | null {
  const indices = new Uint8Array(rgba.length / 4)
  const known = new Map<number, number>()
  for (let i = 0, previous = -1, index = 0; i < indices.length; i++) {
    const rgb = (rgba[i * 4] << 16) | (rgba[i * 4 + 1] << 8) | rgba[i * 4 + 2]
    if (rgb !== previous) {
      index = known.get(rgb) ?? known.size
      if (index === MAX_COLOURS) return null
      if (index === known.size) known.set(rgb, index)
      previous = rgb
    }
    indices[i] = index
  }
  return { indices, colours: Array.from(known.keys(), (rgb) => [rgb >> 16, (rgb >> 8) & 255, rgb & 255]) }
}
