// Going back in a run, by choice or because the graphics context was lost.
import { expect, test } from 'vitest'
import { cellsAfter, EMPTY, SOUP, soupCellsOf, visit } from '../support/page.ts'

test.each(['gpu', 'cpu', 'reference', 'hashlife'])(
  'on %s, stepping back and scrubbing are exact, edits included',
  async (engine) => {
    const link = `${SOUP}&view=0,0,12&engine=${engine}${engine === 'hashlife' ? '&edges=unbounded' : ''}`
    const tab = await visit(`${link}&generation=20`)
    await tab.show('Drawing')
    const { at } = await tab.view()
    await tab.drag([at(-10, -5), at(10, 5)])
    const edited = await tab.board()
    await tab.call('step', 40)

    await tab.show('Rewind')
    await tab.click('Step back')
    await tab.press(',')
    expect(await tab.cells()).toEqual(await cellsAfter(edited, 38))
    const { x, y, width, height } = await tab.control('Timeline').boundingBox()
    await tab.drag([0.9, 0.5, -0.02].map((share) => [x + width * share, y + height / 2]))
    await expect.poll(tab.generation).toBe(0n)
    await tab.set('Go to generation', 19)
    await expect.poll(tab.cells).toEqual(await soupCellsOf(link, 19))
    await tab.control('Timeline').press('End')
    await expect.poll(tab.generation).toBe(60n)
    expect(await tab.cells()).toEqual(await cellsAfter(edited, 40))
  },
)

/** Takes the context away, as a driver's reset does, and waits for the canvas that replaces it. */
async function loseContext({ page }) {
  const canvas = await page.locator('.board canvas').elementHandle()
  await canvas.evaluate((element) =>
    element.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext(),
  )
  await page.waitForFunction((old) => !old.isConnected, canvas)
}

test('a lost context recovers to the same cells, paused and running', async () => {
  const tab = await visit(`${SOUP}&view=0,0,12&palette=chalk&generation=30`)
  await tab.show('Drawing')
  await tab.dab([
    [0, 0],
    [1, 0],
    [2, 0],
  ])
  const edited = await tab.board()
  await tab.call('step', 5)
  const picture = () => tab.page.screenshot({ clip: { x: 100, y: 100, width: 300, height: 150 } })
  await tab.save('Screenshot')
  const before = await picture()

  await loseContext(tab)
  await expect.poll(async () => before.equals(await picture())).toBe(true)
  expect(await tab.status()).toMatchObject({ engine: 'gpu', generation: 35n, running: false })
  expect(await tab.cells()).toEqual(await cellsAfter(edited, 5))

  await tab.click('Play')
  await expect.poll(tab.generation).toBeGreaterThan(40n)
  await loseContext(tab)
  const recovered = await tab.generation()
  await expect.poll(tab.generation).toBeGreaterThan(recovered)
  await tab.click('Pause')
  expect(await tab.cells()).toEqual(await cellsAfter(edited, (await tab.generation()) - 30n))
  expect(await tab.notices()).toEqual([])
})

test('a context that is lost during an undo undoes one edit, not two', async () => {
  const tab = await visit(EMPTY)
  await tab.show('Drawing')
  await tab.dab([
    [0, 0],
    [5, 0],
  ])
  expect(await tab.cells()).toEqual(['0,0', '5,0'])
  // The context really goes, just as the board is counted after the undo.
  await tab.page.evaluate(() => {
    const gl = (window.doomed = document.querySelector('canvas').getContext('webgl2'))
    gl.texSubImage3D = () => (gl.readPixels = () => gl.getExtension('WEBGL_lose_context').loseContext())
  })
  await tab.click('Undo')
  expect(await tab.cells()).toEqual(['0,0'])
  expect(await tab.page.evaluate(() => window.doomed.isContextLost())).toBe(true)
})
