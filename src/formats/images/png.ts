// A streaming PNG writer, and the private chunk in which a picture carries its board.
import { InputError } from '../../core/errors.ts'
import type { Colour } from '../../core/palettes.ts'
import { type Bytes, concat, crc32, hasSignature, utf8, viewOf } from '../files/bytes.ts'
import { deflatePieces } from '../files/compression.ts'

export interface Image {
  readonly width: number
  readonly height: number
  /** Up to 256 colours. With them a pixel is one byte, an index; without, it is four bytes of RGBA. */
  readonly colours?: readonly Colour[]
  /** Whether index 0 is transparent. */
  readonly transparent?: boolean
  /** Pixels an inch, for printing. */
  readonly dpi?: number
  /** Top first, each item one or more whole rows. An item may be reused once the next is asked for. */
  readonly rows: AsyncIterable<Uint8Array> | Iterable<Uint8Array>
}

const SIGNATURE = '\x89PNG\r\n\x1a\n'
/** The letters' case says: ancillary, private, and safe for an editor to copy. */
const BOARD_CHUNK = 'siMr'
const [INDEXED, RGBA] = [3, 6]
/** A chunk has a length and a type before its data, and a CRC after. */
const CHUNK_OVERHEAD = 12

/** Only the compressed picture is ever held whole. `board` comes from `encodeDocument`. */
export async function encodePng(image: Image, board?: Uint8Array): Promise<Bytes> {
  const { width, height, colours, transparent } = image
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1))
    throw new InputError(`A picture cannot be ${width}×${height} pixels.`)
  if (colours && !(colours.length >= 1 && colours.length <= 256))
    throw new RangeError(`An indexed PNG has 1 to 256 colours, not ${colours.length}.`)
  const depth = colours && colours.length <= 2 ? 1 : 8
  const header = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, depth, colours ? INDEXED : RGBA, 0, 0, 0)
  viewOf(header).setUint32(0, width)
  viewOf(header).setUint32(4, height)

  const chunks: [type: string, data: Uint8Array][] = [['IHDR', header]]
  if (colours) chunks.push(['PLTE', Uint8Array.from(colours.flat())])
  if (colours && transparent) chunks.push(['tRNS', Uint8Array.of(0)])
  if (image.dpi) chunks.push(['pHYs', physicalSize(image.dpi)])
  if (board) chunks.push([BOARD_CHUNK, board])
  for (const piece of await deflatePieces(scanlines(image, depth))) chunks.push(['IDAT', piece])
  chunks.push(['IEND', new Uint8Array()])

  const signature = Uint8Array.from(SIGNATURE, (character) => character.charCodeAt(0))
  return concat([signature, ...chunks.flatMap(([type, data]) => frame(type, data))])
}

/** Pixels a unit, across and down, and 1 for the metre. */
function physicalSize(dpi: number): Uint8Array {
  const data = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 1)
  for (const at of [0, 4]) viewOf(data).setUint32(at, Math.round(dpi / 0.0254))
  return data
}

function frame(type: string, data: Uint8Array): Uint8Array[] {
  const name = utf8(type)
  const word = (value: number): Uint8Array => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value)
  return [word(data.length), name, data, word(crc32(data, crc32(name)))]
}

/** Each row after a zero, which means that it is not filtered. */
async function* scanlines(
  { width, height, colours, rows }: Image,
  depth: number,
): AsyncGenerator<Uint8Array> {
  const rowBytes = colours ? width : width * 4
  const lineBytes = 1 + Math.ceil((rowBytes * depth) / 8)
  let rowCount = 0
  for await (const pixels of rows) {
    const count = pixels.length / rowBytes
    if (!Number.isInteger(count)) throw new RangeError(`${pixels.length} bytes are not whole rows of a PNG.`)
    const lines = new Uint8Array(count * lineBytes)
    for (let y = 0; y < count; y++) {
      const row = pixels.subarray(y * rowBytes, (y + 1) * rowBytes)
      if (depth === 1) packBits(row, lines, y * lineBytes + 1)
      else lines.set(row, y * lineBytes + 1)
    }
    rowCount += count
    if (count > 0) yield lines
  }
  if (rowCount !== height) throw new RangeError(`A PNG of ${height} rows was given ${rowCount}.`)
}

/** Eight pixels of 0 or 1 to a byte, the leftmost in the highest bit. */
function packBits(row: Uint8Array, lines: Uint8Array, start: number): void {
  const view = viewOf(row)
  // The product gathers the low bits of four bytes in bits 24 to 27.
  const nibble = (x: number): number => Math.imul(view.getUint32(x, true), 0x08040201) >>> 24
  let x = 0
  for (; x + 8 <= row.length; x += 8) lines[start + (x >> 3)] = (nibble(x) << 4) | nibble(x + 4)
  for (; x < row.length; x++) lines[start + (x >> 3)] |= row[x] << (7 - (x & 7))
}

/** The encoded board that a PNG carries. It has a checksum of its own. */
export function boardInPng(bytes: Uint8Array): Uint8Array {
  const view = viewOf(bytes)
  for (let at = SIGNATURE.length; at + CHUNK_OVERHEAD <= bytes.length;) {
    const length = view.getUint32(at)
    if (hasSignature(bytes, BOARD_CHUNK, at + 4)) return bytes.subarray(at + 8, at + 8 + length)
    at += length + CHUNK_OVERHEAD
  }
  throw new InputError(
    'This is an image, not a pattern. Only a PNG that Simmer saved holds a board, and editing or uploading one can strip it.',
  )
}
