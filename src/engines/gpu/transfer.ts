// Moves cells between a bitmap and a board's front texture. Areas are in cells, and run along tile lines.
import { type Bitmap, createBitmap } from '../../core/bitmap.ts'
import { spanMask } from '../../core/bits.ts'
import type { Area } from '../../core/rect.ts'
import { periodicYield } from '../../core/time.ts'
import type { BoardStorage } from './storage.ts'

/** A large read comes in bands of this many cells, so that no buffer is huge and the page breathes between them. */
const BAND_CELLS = 2 ** 25

export function writeBitmap(storage: BoardStorage, bitmap: Bitmap, x: number, y: number): void {
  const { columns, planes, layers } = storage
  // A bitmap may begin or end in the middle of a wide tile, so each column of words goes by itself.
  for (let word = 0; word < Math.min(columns, bitmap.stride); word++) {
    const count = Math.ceil((bitmap.stride - word) / columns)
    const tiles = { ...storage.tilesUnder({ ...bitmap, x: x + 32 * word, y }), width: count }
    const group = [((x / 32 + word) % columns) * planes * layers, planes * layers] as const
    const texels = new Uint32Array(tiles.width * tiles.height * group[1] * 4)
    forEachWord(
      storage,
      bitmap,
      x,
      { ...tiles, y: 0 },
      group,
      (from, to) => (texels[to] = bitmap.words[from]),
    )
    storage.context.upload(storage.front.texture, tiles, texels, group[0])
  }
}

export async function readBitmap(storage: BoardStorage, area: Area): Promise<Bitmap> {
  const tiles = storage.tilesUnder(area)
  const bandHeight = Math.ceil(BAND_CELLS / (area.width * storage.tileRows))
  // Every download is asked for now, so that all show the same generation.
  const parts = []
  for (let y = 0; y < tiles.height; y += bandHeight) {
    const band = { ...tiles, y, height: Math.min(bandHeight, tiles.height - y) }
    for (const [i, group] of storage.groups.entries()) {
      const options = { integer: true, attachments: Array.from({ length: group[1] }, (_, layer) => layer) }
      const download = storage.context.download(
        storage.front.targets[i],
        { ...band, y: tiles.y + y },
        options,
      )
      // Only the first failure is awaited.
      download.catch(() => {})
      parts.push({ band, group, download })
    }
  }

  const bitmap = createBitmap(area.width, area.height, storage.planes)
  const { words, stride } = bitmap
  const lastMask = spanMask(0, area.width - (stride - 1) * 32)
  const yieldIfDue = periodicYield()
  for (let part; (part = parts.shift());) {
    const texels = new Uint32Array(await part.download)
    forEachWord(storage, bitmap, area.x, part.band, part.group, (to, from) => (words[to] = texels[from]))
    if (parts.length > 0) await yieldIfDue()
  }
  for (let last = stride - 1; last < words.length; last += stride) words[last] &= lastMask
  return bitmap
}

/** Visits each word that some layers of a band of tiles hold of a bitmap at `x`, with its index in the bitmap and in their texels. */
function forEachWord(
  { layers, planes, columns, tileRows }: BoardStorage,
  { height, stride }: Bitmap,
  x: number,
  band: Area,
  [firstLayer, layerCount]: readonly [number, number],
  visit: (word: number, texel: number) => void,
): void {
  let texel = 0
  for (let layer = firstLayer; layer < firstLayer + layerCount; layer++) {
    const stack = Math.floor(layer / layers)
    const firstWord = band.x * columns + Math.floor(stack / planes) - x / 32
    for (let tile = band.y; tile < band.y + band.height; tile++, texel += 4 * band.width) {
      const top = tile * tileRows + (layer % layers) * 4
      for (let y = top; y < Math.min(top + 4, height); y++) {
        const row = ((stack % planes) * height + y) * stride
        for (let i = 0, word = firstWord; i < band.width && word < stride; i++, word += columns)
          if (word >= 0) visit(row + word, texel + 4 * i + y - top)
      }
    }
  }
}
