// A link's `cells` value: an RLE or macrocell file, whichever comes out shorter, as zlib data in base64url.
import { toBase64url } from '@exodus/bytes/base64.js'
import { byteSize, type Cells, measure } from '../../core/cells.ts'
import { InputError } from '../../core/errors.ts'
import type { Pattern } from '../../core/pattern.ts'
import { maxBig } from '../../core/rect.ts'
import { deflate, inflate } from '../files/compression.ts'
import { MAX_RLE_SIDE } from '../limits.ts'
import { parsePattern } from '../patterns/parse.ts'
import { type PatternFormat, writePattern } from '../patterns/write.ts'

/** A format is not even tried on a board past its sizes, so that refusing one takes no time. */
const MAX_RLE_TREE_BYTES = 2 ** 20
const MAX_RLE_POPULATION = 200_000n
const MAX_MACROCELL_TREE_BYTES = 2 ** 17
/** No link holds this much, however well it compresses. */
const MAX_PACKED_BYTES = 2 ** 16
const MAX_UNPACKED_BYTES = 2 ** 25

export async function packCells({ rule, grid, cells, generation, name }: Pattern): Promise<string | null> {
  const formats: PatternFormat[] = []
  if (suitsRle(cells)) formats.push('rle')
  if (byteSize(cells) <= MAX_MACROCELL_TREE_BYTES) formats.push('mc')
  if (formats.length === 0) return null
  const candidates = await Promise.all(
    formats.map((format) => deflate([writePattern({ rule, grid, cells, generation, name }, format)])),
  )
  const shortest = candidates.reduce((a, b) => (b.length < a.length ? b : a))
  if (shortest.length > MAX_PACKED_BYTES) return null
  return toBase64url(shortest)
}

export async function unpackCells(value: string): Promise<Pattern> {
  const base64 = value.replace(/[\s=]/g, '').replaceAll('-', '+').replaceAll('_', '/')
  if (/[^A-Za-z\d+/]/.test(base64) || base64.length % 4 === 1)
    throw new InputError("The link's cell data is cut short or damaged.")
  const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))
  const file = inflate(packed, MAX_UNPACKED_BYTES, "The link's cell data")
  // Only Simmer writes links, so what Golly would have meant does not matter.
  const { warnings: _, ...pattern } = parsePattern(new TextDecoder().decode(file))
  return pattern
}

function suitsRle(cells: Cells): boolean {
  if (byteSize(cells) > MAX_RLE_TREE_BYTES) return false
  const { population, bounds } = measure(cells)
  return !bounds || (population <= MAX_RLE_POPULATION && maxBig(bounds.width, bounds.height) <= MAX_RLE_SIDE)
}
