// Twin soups on the page, and building with exact timing.
import { expect, test } from 'vitest'
import { readDocument } from '../../src/formats/read.ts'
import { cellsOf } from '../support/cells.ts'
import { GLIDER_RLE, R_PENTOMINO, SOUP, startDrawing, visit } from '../support/page.ts'
import { decodePng } from '../support/pixels.ts'
import { referenceRun, rowsOf } from '../support/twins.ts'

const shownCount = async (tab) => Number((await tab.button(/^Twin: /).textContent()).replace(/\D/g, ''))

/** The cells that a picture of the whole window, with the 96×64 board at 4 pixels a cell, shows in the twin's colour. */
function litCells(png) {
  const { width, height, pixel } = decodePng(png)
  const all = Array.from({ length: 96 * 64 }, (_, i) => [i % 96, Math.floor(i / 96)])
  return all
    .filter(([x, y]) => pixel(width / 2 + 4 * (x - 48) + 2, height / 2 + 4 * (y - 32) + 2)[1] > 220)
    .map(([x, y]) => `${x - 48},${y - 32}`)
    .sort()
}

test.each(['gpu', 'cpu'])(
  'on the %s, one key starts a twin that rewinds, and goes into links, stills and the CSV',
  async (engine) => {
    const tab = await visit(`${SOUP}&generation=5&speed=0.01&view=0,0,4&engine=${engine}`)
    await tab.press('x')
    await tab.sees('1 cell differs')
    await tab.click('Pause')
    await tab.call('seek', 60)
    const still = await tab.picture()
    const run = await referenceRun(await readDocument(still), 60)
    expect(run[60].differing.length).toBeGreaterThan(30)
    expect(litCells(still)).toEqual(run[60].differing)
    for (const generation of [20, 59]) {
      await tab.call('seek', generation)
      expect([await shownCount(tab), await tab.cells()]).toEqual([
        run[generation].differing.length,
        run[generation].cells,
      ])
    }
    if (engine === 'cpu') return

    await tab.show('Soup lab')
    await tab.ask('What does one cell change?')
    await tab.page.getByLabel('Generations between rows').last().fill('10')
    const rows = rowsOf(run, 10).map(({ generation, population, births, deaths, differing = '' }) =>
      [generation, population, births, deaths, differing].map(String),
    )
    expect((await tab.saveCsv('Save CSV')).slice(1).map((row) => row.slice(0, 5))).toEqual(rows)

    await tab.show('Save and share')
    await tab.click('Copy link')
    await tab.sees('The link is copied')
    await tab.reload()
    const other = await visit(new URL(await tab.clipboard()).hash)
    for (const each of [tab, other]) await expect.poll(() => shownCount(each)).toBe(run[59].differing.length)
    await other.click(/^Twin: /, 'End the twin')
    await other.button(/^Twin: /).waitFor({ state: 'hidden' })
    await other.call('seek', 20)
    await other.button(/^Twin: /).waitFor({ state: 'hidden' })
  },
)

test('a click picks the cell, a drawing’s link carries its twin, and undo takes it away', async () => {
  const tab = await visit(`${SOUP}&twin=0,0`)
  expect(await shownCount(tab)).toBe(1)
  await tab.click(/^Twin: /)
  await tab.call('open', R_PENTOMINO)
  await tab.button('End the twin').waitFor({ state: 'hidden' })
  await tab.set('Speed', 0.01)
  await tab.show('Soup lab')
  await tab.ask('What does one cell change?')
  await tab.click('Start a twin', 'Pause', 'Close')
  await tab.call('seek', 3)
  await tab.dab([[-3, -3]])
  await tab.sees('(-3, -3) was flipped')
  await tab.call('step', 1)
  await tab.sees('Healed')
  await tab.show('Save and share')
  await tab.click('Copy link')
  await tab.sees('The link is copied')
  const doc = await readDocument(await tab.clipboard())
  expect(doc.twin).toEqual({ x: -3n, y: -3n, generation: 3n })
  expect((await referenceRun(doc, 4))[4].cells).toEqual(await tab.cells())
  await tab.press('ControlOrMeta+z', 'ControlOrMeta+z')
  await tab.sees('No twin yet')
  await tab.follow('#size=8192&twin=0,0')
  await tab.sees('too large for a twin')
})

test('the drawing bar measures, and steps a selection or a paste on its own', async () => {
  const [tab, at] = await startDrawing()
  const measures = () => tab.page.locator('.measures').textContent()
  await tab.page.mouse.move(...at(7, -9))
  await expect.poll(measures).toBe('x 7, y -9')
  await tab.dab([-10, -9, -8].map((x) => [x, -10]))
  const blinker = cellsOf(['OOO'], -10, -10)

  await tab.paste(GLIDER_RLE)
  await tab.button('Place').waitFor()
  await tab.page.mouse.move(...at(0, 0), { steps: 3 })
  await expect.poll(measures).toBe('3×3 at (-1, -1)')
  await tab.press('z', 'z', 'z', 'z')
  await expect.poll(measures).toBe('3×3 at (0, 0) · stepped 4')
  await tab.press('Enter')
  const glider = (x, y) => [...blinker, ...cellsOf(['.O.', '..O', 'OOO'], x, y)].sort()
  await expect.poll(tab.cells).toEqual(glider(0, 0))

  await tab.press('x', '3')
  await tab.drag([at(0, 0), at(2, 2)])
  await tab.press('z', 'z', 'ArrowRight', 'z', 'z', 'ArrowUp', 'ArrowUp')
  await expect.poll(measures).toContain('4×4 at (1, -2) · moved +1, -2 · stepped 4')
  expect([await tab.cells(), await tab.generation()]).toEqual([glider(2, -1), 0n])
  await tab.press('z', 'z', 'z', 'z', 'Delete')
  await expect.poll(tab.cells).toEqual(blinker)
})
