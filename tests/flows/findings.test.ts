// What the page knows or says about a run is true of one run at one generation, and goes when that does.
import { expect, test } from 'vitest'
import { GLIDER_RLE, R_PENTOMINO, SOUP, soupCellsOf, visit } from '../support/page.ts'

test('the chart follows undo and redo to the run that is on the board', async () => {
  const tab = await visit(`${SOUP}&generation=20`)
  await tab.show('Drawing')
  await tab.press('ControlOrMeta+a')
  await tab.click('Clear')
  await tab.call('step', 80)
  await tab.click('Undo')
  await tab.call('step', 30)
  await tab.click('Redo', 'Stop drawing')
  expect(await tab.status()).toMatchObject({ generation: 100n, population: 0n })
  await tab.show('Soup lab')
  const late = (await tab.saveCsv('Save CSV')).filter(([generation]) => generation >= 20)
  expect(late.at(-1).slice(0, 4)).toEqual(['100', '0', '0', '0'])
  expect(late.filter(([, population]) => population !== '0')).toEqual([])
})

test('a census’s boxes are round its objects, and go when the board moves on', async () => {
  const tab = await visit(SOUP)
  await tab.call('open', R_PENTOMINO)
  await tab.call('step', 1200)
  await tab.show('Soup lab')
  await tab.ask('What is left?')
  await tab.click('Take a census')
  await tab.sees('25 objects')
  await tab.call('step', 500)
  const boxes = () =>
    tab.page.locator('.chosen, .kin').evaluateAll((all) => all.map((box) => box.getAttribute('d')).join(''))
  const visitRow = async (name) => {
    await tab.click(name)
    await expect.poll(boxes).not.toBe('')
  }

  await visitRow(/^Glider/)
  expect(await tab.generation()).toBe(1200n)
  for (const leave of [['Play', 'Pause'], ['Restart']]) {
    await tab.click(...leave)
    await expect.poll(boxes).toBe('')
    await visitRow(/^Loaf/)
  }

  await expect.poll(async () => (await tab.view()).zoom).toBe(16)
  const { x, y, width, height } = await tab.page.locator('.chosen').boundingBox()
  await tab.page.mouse.click(x + width / 2, y + height / 2)
  await tab.sees('Loaf: still life')
  await tab.ask('What is left?')
  await visitRow(/^Block/)
  await tab.press('Escape')
  expect(await boxes()).toBe('')
})

test('a new soup takes the old link and clip range off the share sheet', async () => {
  const tab = await visit(`${SOUP}&generation=40`)
  await tab.show('Save and share')
  await tab.click('Copy link')
  await tab.control('Link').waitFor()
  expect(await tab.control('From generation').inputValue()).toBe('40')
  await tab.click('New soup')
  await tab.control('Link').waitFor({ state: 'hidden' })
  await expect.poll(() => tab.control('From generation').inputValue()).toBe('0')
})

test('a warning about one file does not stay over the next', async () => {
  const tab = await visit(SOUP)
  await tab.drop('two.rle', `${GLIDER_RLE}\n${R_PENTOMINO}`)
  await expect.poll(tab.notices).toHaveLength(1)
  await tab.drop('row.rle', 'x = 7, y = 1\n7o!')
  await expect.poll(tab.status).toMatchObject({ population: 7n })
  expect(await tab.notices()).toEqual([])
})

test('of two generations asked for, the later request wins', async () => {
  const tab = await visit(`${SOUP}&rule=B34/S34`)
  await tab.show('Rewind')
  await tab.set('Go to generation', 10 ** 12)
  await tab.page.getByRole('progressbar').waitFor()
  await tab.set('Go to generation', 100)
  await expect.poll(tab.generation).toBe(100n)
  expect(await tab.cells()).toEqual(await soupCellsOf(`${SOUP}&rule=B34/S34`, 100))
})
