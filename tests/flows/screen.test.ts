// The screen shows exactly the board's cells, on sizes that suit no texture.
import { describe, expect, test } from 'vitest'
import { visit } from '../support/page.ts'
import { cellsInImage, decodePng } from '../support/pixels.ts'

const WINDOW = { viewport: { width: 1280, height: 800 } }

const screenOf = async (tab) => decodePng(await tab.screen())

describe.each(['swiftshader', 'native'])('on %s', (renderer) => {
  test('the screen agrees with the board’s PNG, with no grey cell and no thick grid line', async () => {
    const tab = await visit('#size=64x64&paused=1', { ...WINDOW, renderer })
    for (const [size, zoom] of [
      ['1920x1080', 4],
      ['1001x777', 3],
      ['333x129', 5],
    ]) {
      await tab.follow(`#size=${size}&seed=a&paused=1&palette=chalk&view=0,0,${zoom}`)
      await expect.poll(tab.status).toMatchObject({ width: parseInt(size) })
      const png = decodePng(
        Buffer.from(
          await tab.page.evaluate(async () => (await window.simmer.export('png')).toBase64()),
          'base64',
        ),
      )
      const even = { ...png, width: png.width & ~1, height: png.height & ~1 }
      const reach = [120, 60]
      await expect
        .poll(async () => cellsInImage(await screenOf(tab), zoom, reach))
        .toEqual(cellsInImage(even, 1, reach))
    }

    await tab.follow('#size=1920x1080&seed=a&paused=1&palette=chalk')
    await expect.poll(tab.status).toMatchObject({ width: 1920 })
    await tab.press(']', ']', ']', ']')
    await tab.save('Screenshot')
    const { width, height, pixel } = await screenOf(tab)
    const isLine = (x, y) => pixel(x, y)[0] > 0 && pixel(x, y)[0] < 255
    const columns = Array.from({ length: width }, (_, x) =>
      Array.from({ length: height }, (_, y) => isLine(x, y)).every(Boolean),
    )
    const rows = Array.from({ length: height }, (_, y) =>
      Array.from({ length: width }, (_, x) => isLine(x, y)).every(Boolean),
    )
    for (const lines of [columns, rows]) {
      expect(lines.filter(Boolean).length).toBeGreaterThan(10)
      expect(lines.filter((line, i) => line && lines[i + 1])).toEqual([])
    }
    expect(rows.some((row, y) => !row && columns.some((column, x) => !column && isLine(x, y)))).toBe(false)
  })
})
