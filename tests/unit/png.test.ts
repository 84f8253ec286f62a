import fc from 'fast-check'
import { convertIndexedToRgb, decode } from 'fast-png'
import { expect, test } from 'vitest'
import { getCell } from '../../src/core/bitmap.ts'
import { NO_CELLS, toBitmap } from '../../src/core/cells.ts'
import { CapacityError } from '../../src/core/errors.ts'
import { PALETTES, stateColours } from '../../src/core/palettes.ts'
import { rect } from '../../src/core/rect.ts'
import { LIFE } from '../../src/core/rule.ts'
import { DEFAULT_SOUP } from '../../src/core/settings.ts'
import { patternDocument, patternOf, soupDocument } from '../../src/document/document.ts'
import { cellsPng, MAX_CARRIED_BYTES, packForPng } from '../../src/formats/images/picture.ts'
import { encodePng } from '../../src/formats/images/png.ts'
import { readDocument } from '../../src/formats/read.ts'
import { anyCells, picture } from '../support/cells.ts'
import { summary } from '../support/patterns.ts'

const palette = PALETTES.ember

async function expectPicture(cells, frame, states, scale) {
  const png = decode(await cellsPng(cells, frame, { states, palette, pixelsPerCell: scale }), {
    checkCrc: true,
  })
  const [bitmap, colours] = [toBitmap(cells, frame), stateColours(palette, states)]
  expect([png.width, png.height]).toEqual([bitmap.width * scale, bitmap.height * scale])
  expect([png.depth, png.palette]).toEqual([states === 2 ? 1 : 8, colours])
  const stride = png.data.length / png.height
  let wrong = 0
  for (let y = 0; y < png.height; y++) {
    for (let x = 0; x < png.width; x++) {
      const index =
        states === 2 ? (png.data[y * stride + (x >> 3)] >> (7 - (x & 7))) & 1 : png.data[y * stride + x]
      if (index !== getCell(bitmap, Math.floor(x / scale), Math.floor(y / scale))) wrong++
    }
  }
  expect(wrong).toBe(0)
}

test('fast-png finds every cell of a picture in its colour', () => {
  const side = fc.integer({ min: 1, max: 70 })
  const board = fc
    .constantFrom(2, 3, 256)
    .chain((states) => fc.tuple(anyCells(states, 20), fc.constant(states)))
  const property = fc.asyncProperty(
    board,
    side,
    side,
    fc.integer({ min: 1, max: 3 }),
    ([cells, states], w, h, scale) => expectPicture(cells, rect(-17, -11, w, h), states, scale),
  )
  return fc.assert(property, { seed: 1970, numRuns: 30 })
})

test('pictures of several bands, and of cells taller than a band, are exact', async () => {
  const cells = picture(['O.O', '.OO'])
  await expectPicture(cells, rect(0, -299, 400, 301), 2, 3)
  await expectPicture(cells, rect(0, 0, 3, 2), 2, 600)
})

test('RGBA rows are written as given, however they are grouped', async () => {
  const pixels = Uint8Array.from({ length: 5 * 3 * 4 }, (_, i) => i * 37)
  const png = await encodePng({ width: 5, height: 3, rows: [pixels.subarray(0, 20), pixels.subarray(20)] })
  expect(decode(png, { checkCrc: true })).toMatchObject({ width: 5, height: 3, channels: 4, data: pixels })
  await expect(encodePng({ width: 5, height: 4, rows: [pixels] })).rejects.toThrow(/4 rows was given 3/)
})

test('dead cells can be transparent', async () => {
  const png = await cellsPng(picture(['.O']), rect(0, 0, 2, 1), { states: 3, palette, transparent: true })
  expect([...convertIndexedToRgb(decode(png))]).toEqual([...palette.background, 0, ...palette.active, 255])
})

test('a picture carries its board, and any other image gets a clear message', async () => {
  const pattern = { rule: LIFE, grid: null, cells: picture(['OO'], 5n, -9n), generation: 12n }
  const board = packForPng({ ...patternDocument(pattern), palette: 'ink' })
  const draw = (options) => cellsPng(pattern.cells, rect(5, -9, 2, 1), { states: 2, palette, ...options })
  const read = await readDocument(await draw({ board }))
  expect([read.generation, read.palette, summary(patternOf(read))]).toEqual([12n, 'ink', summary(pattern)])
  await expect(readDocument(await draw({}))).rejects.toThrow(/image, not a pattern/)
  await expect(readDocument(Uint8Array.of(0xff, 0xd8, 0xff, 0xe0))).rejects.toThrow(/image, not a pattern/)
})

test('cells too large to carry leave only the soup, or nothing', async () => {
  const cells = { ...NO_CELLS, tiles: new Uint32Array(MAX_CARRIED_BYTES / 4).fill(-1) }
  expect(packForPng(patternDocument({ rule: LIFE, grid: null, cells, generation: 3n }))).toBeNull()
  const packed = packForPng({
    ...soupDocument(DEFAULT_SOUP),
    generation: 3n,
    checkpoint: { generation: 3n, cells, applied: 0 },
  })
  expect(await readDocument(packed)).toMatchObject({
    generation: 3n,
    origin: { soup: DEFAULT_SOUP },
    checkpoint: undefined,
  })
})

test('a picture reports progress, can be cancelled, and has a size limit', async () => {
  const [controller, shares] = [new AbortController(), []]
  const onProgress = (share) => shares.push(share) === 2 && controller.abort()
  const options = { states: 2, palette, signal: controller.signal, onProgress }
  await expect(cellsPng(NO_CELLS, rect(0, 0, 2048, 2048), options)).rejects.toThrow(/abort/)
  expect(shares).toEqual([0.25, 0.5])
  await expect(cellsPng(NO_CELLS, rect(0, 0, 2 ** 16, 2 ** 16), options)).rejects.toThrow(CapacityError)
})
