// Moves cells between a bitmap and a board's front texture. Areas are in cells, and run along tile lines.
import { type Bitmap, createBitmap } from '../../core/bitmap.ts'
import { spanMask } from '../../core/bits.ts'
import type { Area } from '../../core/rect.ts'
import { periodicYield } from '../../core/time.ts'
import type { BoardStorage } from './storage.ts'

/** A large read comes in bands of this many cells, so that no buffer is huge and the page breathes between them. */
const BAND_CELLS = 2 ** 25

export function writeBitmap(storage: BoardStorage, bitmap: Bitmap, x: number, y: number): void {
  const { words, stride } = bitmap
  const tiles = storage.tilesUnder({ ...bitmap, x, y })
  const texels = new Uint32Array(tiles.width * tiles.height * storage.front.texture.layers * 4)
  forEachRow(storage, bitmap, { ...tiles, y: 0 }, [0, storage.front.texture.layers], (word, texel) => {
    for (let i = 0; i < stride; i++) texels[texel + 4 * i] = words[word + i]
  })
  storage.context.upload(storage.front.texture, tiles, texels)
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
    forEachRow(storage, bitmap, part.band, part.group, (word, texel) => {
      for (let i = 0; i < stride; i++) words[word + i] = texels[texel + 4 * i]
      words[word + stride - 1] &= lastMask
    })
    if (parts.length > 0) await yieldIfDue()
  }
  return bitmap
}

/** Visits each row of a bitmap that some layers of a band of tiles hold, with where it starts in the bitmap and in their texels. */
function forEachRow(
  { layers, tileRows }: BoardStorage,
  { height, stride }: Bitmap,
  band: Area,
  [firstLayer, layerCount]: readonly [number, number],
  visit: (word: number, texel: number) => void,
): void {
  let texel = 0
  for (let layer = firstLayer; layer < firstLayer + layerCount; layer++) {
    const plane = Math.floor(layer / layers)
    for (let tile = band.y; tile < band.y + band.height; tile++, texel += 4 * stride) {
      const top = tile * tileRows + (layer % layers) * 4
      for (let y = top; y < Math.min(top + 4, height); y++)
        visit((plane * height + y) * stride, texel + y - top)
    }
  }
}
