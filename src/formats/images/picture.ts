// Pictures of cells, made with no canvas and no GPU.
import { byteSize, type Cells, forEachCell } from '../../core/cells.ts'
import { isSoup, type Snapshot } from '../../core/engine.ts'
import { CapacityError, InputError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { type Palette, stateColours } from '../../core/palettes.ts'
import { type Rect, rectWithin } from '../../core/rect.ts'
import { standardForm } from '../../core/standard-form.ts'
import { periodicYield } from '../../core/time.ts'
import type { Document } from '../../document/document.ts'
import type { Bytes } from '../files/bytes.ts'
import { encodeDocument } from '../saved/board-writer.ts'
import { packedSize } from '../saved/sparse-words.ts'
import { encodePng } from './png.ts'

export const MAX_PICTURE_PIXELS = 2 ** 30
const MAX_PICTURE_SIDE = 2 ** 20
/** A PNG carries cells that pack into this much. A fresh soup of 8,192² fits, and the ash of one of 16,384². */
export const MAX_CARRIED_BYTES = 16 * 2 ** 20
const BAND_PIXELS = 2 ** 20

export interface PictureOptions {
  readonly states: number
  readonly palette: Palette
  readonly pixelsPerCell?: number
  /** Leaves dead cells transparent. */
  readonly transparent?: boolean
  /** From `packForPng`. */
  readonly board?: Uint8Array
  readonly signal?: AbortSignal
  readonly onProgress?: (share: number) => void
}

/** The cells in `frame` as a PNG, drawn a band of rows at a time. */
export async function cellsPng(cells: Cells, frame: Rect, options: PictureOptions): Promise<Bytes> {
  const { states, palette, pixelsPerCell = 1, transparent, board } = options
  if (!Number.isInteger(pixelsPerCell) || pixelsPerCell < 1)
    throw new InputError(`A cell must be a whole number of pixels, 1 or more, not ${pixelsPerCell}.`)
  const [width, height] = [frame.width, frame.height].map((side) => side * BigInt(pixelsPerCell))
  if (width * height > MAX_PICTURE_PIXELS || width > MAX_PICTURE_SIDE || height > MAX_PICTURE_SIDE) {
    throw new CapacityError(
      `A picture of ${formatCount(width)}×${formatCount(height)} pixels is too large: the limit is ` +
        `${formatCount(MAX_PICTURE_PIXELS)} pixels, and ${formatCount(MAX_PICTURE_SIDE)} a side.`,
    )
  }
  const [colours, rows] = [stateColours(palette, states), bands(cells, frame, options)]
  return encodePng({ width: Number(width), height: Number(height), colours, transparent, rows }, board)
}

async function* bands(cells: Cells, frame: Rect, options: PictureOptions): AsyncGenerator<Uint8Array> {
  const { pixelsPerCell: scale = 1, signal, onProgress } = options
  const yieldIfDue = periodicYield(signal)
  const [width, height] = [Number(frame.width), Number(frame.height)]
  const rowPixels = width * scale
  // A row of large cells can be more than a band. It is then drawn one pixel tall and sent many times.
  const cellHeight = rowPixels * scale <= BAND_PIXELS ? scale : 1
  const bandRows = Math.min(height, Math.max(1, Math.floor(BAND_PIXELS / (rowPixels * scale))))
  const pixels = new Uint8Array(bandRows * cellHeight * rowPixels)
  for (let top = 0; top < height; top += bandRows) {
    const rows = Math.min(bandRows, height - top)
    pixels.fill(0)
    forEachCell(cells, rectWithin(frame, { x: 0, y: top, width, height: rows }), (x, y, state) => {
      const at = y * cellHeight * rowPixels + x * scale
      for (let i = 0; i < scale; i++) pixels[at + i] = state
    })
    for (let y = 0; y < rows * cellHeight; y++) {
      if (y % cellHeight > 0) pixels.copyWithin(y * rowPixels, (y - 1) * rowPixels, y * rowPixels)
    }
    for (let sent = 0; sent < scale; sent += cellHeight) {
      await yieldIfDue()
      yield pixels.subarray(0, rows * cellHeight * rowPixels)
    }
    onProgress?.((top + rows) / height)
  }
}

/** What a PNG carries: a document with its cells if they fit `MAX_CARRIED_BYTES`, else its soup alone, else nothing. */
export function packForPng(doc: Document): Bytes | null {
  const { origin, checkpoint } = doc
  // On the plane, the shape of a tree depends on the engines that the run has been through, and a picture must not.
  const standard = <T extends Snapshot>(board: T): T =>
    origin.world.grid ? board : { ...board, cells: standardForm(board.cells) }
  if (!isSoup(origin.start) && !canCarry(origin.start.cells)) return null
  return encodeDocument({
    ...doc,
    origin: isSoup(origin.start) ? origin : { ...origin, start: standard(origin.start) },
    checkpoint: checkpoint && canCarry(checkpoint.cells) ? standard(checkpoint) : undefined,
    counts: undefined,
  })
}

function canCarry(cells: Cells): boolean {
  // Packing leaves at least a byte in eight.
  if (byteSize(cells) / 8 > MAX_CARRIED_BYTES) return false
  return packedSize(cells.nodes) + packedSize(cells.tiles) <= MAX_CARRIED_BYTES
}
