// The Embers look with no GPU, at one texel a block. It follows shaders/view/colour.frag.glsl and
// shaders/looks/embers.glsl, and a test compares them.
import { clamp } from '../../core/bits.ts'
import type { Palette } from '../../core/palettes.ts'
import type { Rect } from '../../core/rect.ts'
import type { Sample } from '../../core/sample.ts'
import { openingAt } from '../../core/style.ts'
import { emberColours, mixPixels } from './ember-colours.ts'

/** The bytes that are kept for each block. A mark is four bits of coverage and four of the signature. */
const [MARK, LAST_MARK, HEAT, TRAIL, COVER, SHADE, BLINKS, BYTES] = [0, 1, 2, 3, 4, 5, 6, 8]
/** The mark of a block that has not been seen. No block has a signature and no coverage. */
const UNSEEN = 1

export interface EmbersOptions {
  /** A block is 2^level cells a side. */
  readonly level?: number
  /** A whole board of fresh soup, whose opening is softened. */
  readonly isSoup?: boolean
}

export interface PixelOptions {
  /** Each block is a square of this many pixels. */
  readonly scale?: number
  readonly transparent?: boolean
  /** Cells that blink are shown as the mean of their two phases. */
  readonly isSteady?: boolean
  readonly top?: number
  readonly rows?: number
}

/** Show it each generation in turn, and ask for the pixels of any. */
export class Embers {
  /** In blocks. */
  readonly width: number
  readonly height: number
  /** How many blocks of the last sample differed from two samples before. */
  changes = 0
  private readonly level: number
  private readonly blocks: Uint8Array
  /** How solidly a block is drawn, by its coverage. */
  private readonly covers: Uint8Array
  private generation = 0n
  /** The heat of a block that comes into the frame. */
  private firstHeat = 255

  /** `fade` is what heat and trails lose with each sample, of 255. */
  constructor(
    private readonly frame: Rect,
    public fade: number,
    private readonly options: EmbersOptions = {},
  ) {
    const level = (this.level = options.level ?? 0)
    this.width = Number(frame.width >> BigInt(level))
    this.height = Number(frame.height >> BigInt(level))
    this.blocks = new Uint8Array(BYTES * this.width * this.height)
    for (let at = 0; at < this.blocks.length; at += BYTES) {
      this.blocks[at + MARK] = UNSEEN
      this.blocks[at + HEAT] = 255
    }
    const gain = Math.min(1.9, 0.9 + 0.2 * level)
    this.covers = Uint8Array.from({ length: 256 }, (_, i) => i && Math.min(255, Math.round(25.5 + i * gain)))
  }

  /** Takes a sample at this level. Unless `timePassed`, it shows the last one's generation, perhaps after an edit. */
  add({ x, y, width, height, texels, generation }: Sample, timePassed = true): void {
    const { frame, blocks, covers, width: across } = this
    const [left, top] = [frame.x - x, frame.y - y].map((cells) => Number(cells >> BigInt(this.level)))
    const fade = timePassed ? this.fade : 0
    let changes = 0
    for (let row = top, at = 0; row < top + this.height; row++) {
      const end = row >= 0 && row < height ? width : 0
      for (let column = left; column < left + across; column++, at += BYTES) {
        const texel = 4 * (row * width + column)
        const coverage = column >= 0 && column < end ? texels![texel] : 0
        const mark = coverage && 16 * Math.ceil(coverage / 17) + (texels![texel + 1] >> 4)
        const isUnseen = blocks[at + MARK] === UNSEEN
        const last = isUnseen ? mark : blocks[at + MARK]
        const hasChanged = !isUnseen && mark !== (timePassed ? blocks[at + LAST_MARK] : last)
        if (timePassed || isUnseen) blocks[at + LAST_MARK] = last
        blocks[at + MARK] = mark
        blocks[at + COVER] = covers[coverage]
        blocks[at + SHADE] = coverage && texels![texel + 2]
        blocks[at + BLINKS] = timePassed && !hasChanged && mark !== last ? 1 : 0
        if (isUnseen) continue
        blocks[at + HEAT] = hasChanged ? 255 : Math.max(0, blocks[at + HEAT] - fade)
        blocks[at + TRAIL] = Math.max(
          hasChanged && timePassed ? covers[coverage] : 0,
          blocks[at + TRAIL] - fade,
        )
        if (hasChanged) changes++
      }
    }
    this.changes = changes
    this.generation = generation
    this.firstHeat = Math.max(0, this.firstHeat - fade)
  }

  /** The same trails in another frame, which is ready for a sample. */
  reframed(frame: Rect, level = this.level): Embers {
    const [old, scale] = [this.frame, 2 ** (level - this.level)]
    const [left, top] = [frame.x - old.x, frame.y - old.y].map((cells) => Number(cells) / 2 ** this.level)
    if (scale === 1 && left === 0 && top === 0 && frame.width === old.width && frame.height === old.height)
      return this
    const next = new Embers(frame, this.fade, { ...this.options, level })
    const isComparable = scale === 1 && Number.isInteger(left) && Number.isInteger(top)
    next.firstHeat = this.firstHeat
    for (let y = 0, at = 0; y < next.height; y++) {
      const row = Math.floor(top + (y + 0.5) * scale)
      for (let x = 0; x < next.width; x++, at += BYTES) {
        const column = Math.floor(left + (x + 0.5) * scale)
        const from = BYTES * (row * this.width + column)
        if (row < 0 || row >= this.height || column < 0 || column >= this.width)
          next.blocks[at + HEAT] = this.firstHeat
        else {
          // A coarse trail would show as large squares.
          const last = scale < 1 ? HEAT : TRAIL
          for (let i = isComparable ? MARK : HEAT; i <= last; i++) next.blocks[at + i] = this.blocks[from + i]
        }
      }
    }
    return next
  }

  /** RGBA for `rows` rows of blocks from `top`. */
  pixels(
    palette: Palette,
    { scale = 1, transparent = false, isSteady = false, top = 0, rows = this.height }: PixelOptions = {},
  ): Uint8Array<ArrayBuffer> {
    const { blocks, covers, width: across } = this
    const opening = this.options.isSoup && !palette.states ? openingAt(this.generation) : 1
    const { live, dead, dying } = emberColours(palette, transparent, opening)
    // From far out, what has settled is dimmed, so that what burns stands out.
    const dimming = palette.states ? 0 : (0.45 * clamp((this.level - 1) / 3, 0, 1)) / 255
    const pixels = new Uint32Array(across * rows * scale * scale)
    for (let row = 0; row < rows; row++) {
      const start = row * scale * across * scale
      for (let x = 0, at = BYTES * (top + row) * across; x < across; x++, at += BYTES) {
        let cover = blocks[at + COVER]
        if (isSteady && blocks[at + BLINKS]) cover = (cover + covers[17 * (blocks[at + LAST_MARK] >> 4)]) / 2
        let colour = dead[blocks[at + TRAIL]]
        if (cover > 0) {
          const heat = blocks[at + HEAT]
          const cell = blocks[at + SHADE] ? dying[blocks[at + SHADE]] : live[heat]
          const share = (cover / 255) * (1 - dimming * (255 - heat))
          colour = share === 1 ? cell : mixPixels(colour, cell, share)
        }
        for (let k = 0; k < scale; k++) pixels[start + x * scale + k] = colour
      }
      for (let k = 1; k < scale; k++)
        pixels.copyWithin(start + k * across * scale, start, start + across * scale)
    }
    return new Uint8Array(pixels.buffer)
  }
}
