// What the page shows, keeps and shares is one document.
import { expect, test } from 'vitest'
import { LIFE } from '../../src/core/rule.ts'
import { patternDocument } from '../../src/document/document.ts'
import { cellsOf, picture } from '../support/cells.ts'
import { linkTo } from '../support/documents.ts'
import { drawn } from '../support/objects.ts'
import { EMPTY, HOLD_MS, PHONE, SOUP, soupCellsOf, startDrawing, visit } from '../support/page.ts'
import { jsonFixture } from '../support/patterns.ts'
import { draw, records } from '../support/storage.ts'

const cardText = (tab) => tab.page.locator('.lesson').textContent()
const speedOf = (tab) => tab.control('Speed').last().inputValue()
const densityOf = (tab) => tab.control('Density %').last().inputValue()

test('a stirred soup says so, and its address gives its cells in another browser', async () => {
  const tab = await visit('#seed=stir&speed=0.01')
  await tab.page.mouse.click(540, 320)
  await tab.sees('Stirred')
  await tab.call('pause')
  await tab.call('step', 3)
  await expect.poll(tab.address).toMatch(/generation=3&.*data=/)
  const friend = await visit(await tab.address())
  await expect.poll(friend.status).toEqual(await tab.status())
  await friend.click('Restart')
  expect(await friend.status()).toEqual(await (await visit('#seed=stir&paused=1')).status())
})

test('a quick pan, a middle click, a slow pinch or a click off the board is no stir', async () => {
  const tab = await visit('#size=64&density=0&view=0,0,2&speed=0.01', { ...PHONE, isMobile: false })
  await tab.page.mouse.click(195, 360, { button: 'middle' })
  await tab.page.mouse.click(195, 250)
  const devtools = await tab.profile.newCDPSession(tab.page)
  const fingers = (type, ...xs) =>
    devtools.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ id, x, y: 360 })) })
  await fingers('touchStart', 190)
  await tab.outlast(HOLD_MS)
  await fingers('touchStart', 190, 220)
  await fingers('touchMove', 185, 225)
  await fingers('touchEnd')
  await tab.touch([
    [220, 380],
    [190, 350],
    [170, 330],
  ])
  expect((await tab.status()).population).toBe(0n)
})

test('two drawings’ links in one tab each come back, by Back and as a bookmark', async () => {
  const [first, second] = await Promise.all(
    [['OO'], ['O', 'O', 'O']].map((rows) =>
      linkTo(patternDocument({ rule: LIFE, grid: null, cells: picture(rows), generation: 0n }), {
        paused: true,
      }),
    ),
  )
  const tab = await visit(first)
  await expect.poll(tab.address).toMatch(/board=.*cells=/)
  const bookmark = await tab.address()
  await tab.follow(second)
  await expect.poll(tab.cells).toHaveLength(3)
  await tab.page.goBack()
  await expect.poll(tab.cells).toHaveLength(2)
  expect(await (await visit(bookmark, { profile: tab.profile })).cells()).toHaveLength(2)
})

test('while saving fails, the message stays and the address has the cells', async () => {
  const beforeLoad = () =>
    void (IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError')
    })
  const tab = await visit(EMPTY, { beforeLoad })
  await draw(tab, ['OOO'])
  await tab.sees('storage is full')
  await expect.poll(tab.address).toMatch(/^(?!.*board=).*data=/)
  await tab.click('Step', 'Restart')
  await tab.sees('storage is full')
  await expect.poll(tab.address).not.toContain('generation=')
  expect(await (await visit(await tab.address())).cells()).toEqual(cellsOf(['OOO']))
})

test('a link sets the whole look, shows a phone what a desktop saw, and names a misspelt parameter', async () => {
  const tab = await visit(`${SOUP}&view=5,3,10`)
  const link = new URL(await tab.call('link')).hash
  const phone = await visit('#size=32&look=age&palette=paper', PHONE)
  await phone.follow(`${link}&desnity=0.2`)
  await phone.sees('"desnity" is unknown')
  await expect.poll(phone.address).toMatch(/^#size=96x64(?!.*(look|palette)=)/)
  expect((await phone.view()).zoom).toBeCloseTo((10 * 390) / 1080, 3)
})

test('a change of rule asks before it deletes cells', async () => {
  const tab = await visit(SOUP)
  await tab.call('open', 'x = 3, y = 1, rule = WireWorld\nABC!')
  await tab.set('Name or notation', 'B3/S23')
  await tab.sees('cells in state 3')
  expect(await tab.status()).toMatchObject({ rule: 'WireWorld', population: 3n })
  await tab.click('Delete them')
  await expect.poll(tab.status).toMatchObject({ rule: 'B3/S23', population: 1n })
})

test('a named board shows its name, and the list is the same in every tab', async () => {
  const tab = await visit(EMPTY)
  const other = await visit(SOUP, { profile: tab.profile })
  await other.show('Save and share')
  await draw(tab, ['OO'])
  await tab.show('Save and share')
  await tab.set('Name this board', 'Mine')
  await tab.page.locator('.readout').getByText('Mine').waitFor()
  await other.click('Open Mine')
  await expect.poll(other.cells).toEqual(cellsOf(['OO']))
  await other.click('Delete Mine')
  await tab.button('Open Mine').waitFor({ state: 'detached' })
})

test('on a running board, cells that are being moved stay apart, and undoing a pencil mark keeps the pencil', async () => {
  const [tab, at] = await startDrawing()
  await tab.dab([...drawn(['OO', 'OO']), ...drawn(['OO', 'OO'], 5, 0)])
  await tab.call('play')
  await tab.press('3')
  await tab.drag([at(0, 0), at(1, 1)])
  await tab.press(...Array(10).fill('ArrowRight'), '1')
  await expect.poll(tab.status).toMatchObject({ running: true })
  const blocks = [...cellsOf(['OO', 'OO'], 5, 0), ...cellsOf(['OO', 'OO'], 10, 0)].sort()
  expect(await tab.cells()).toEqual(blocks)
  await tab.dab([[-9, -9]])
  await tab.click('Undo')
  expect([await tab.cells(), await tab.button('Pencil').getAttribute('aria-pressed')]).toEqual([
    blocks,
    'true',
  ])
})

test('Langton’s ant is not stamped on a Life board, and drawing goes on', async () => {
  const tab = await visit(EMPTY)
  await tab.show('Patterns')
  await tab.click(/^Stamp Langton/)
  await tab.sees('has states that B3/S23 does not')
  await tab.dab([[0, 0]])
  expect(await tab.cells()).toEqual(['0,0'])
})

test('status waits its turn, however long that takes', async () => {
  const tab = await visit('#size=256&rule=B34/S34&paused=1&engine=reference')
  const answer = await tab.page.evaluate(async () => {
    const waited = new Promise((resolve) => setTimeout(resolve, 3500, 'still waiting'))
    window.simmer.step(1e9).catch(() => {})
    return Promise.race([window.simmer.status(), waited])
  })
  expect(answer).toBe('still waiting')
})

test('the user’s own density comes back after another rule, a toggle or a reload', async () => {
  const tab = await visit(SOUP)
  await tab.show('Rules')
  for (const [between, back] of [
    [() => {}, () => tab.set('Name or notation', 'B3/S23')],
    [tab.reload, () => tab.set('Name or notation', 'B3/S23')],
    [() => {}, () => tab.showToggles().then(() => tab.click('Born with 3'))],
  ]) {
    await tab.click('Seeds')
    await expect.poll(() => densityOf(tab)).toBe('0.2')
    await between()
    await back()
    await expect.poll(() => densityOf(tab)).toBe('40')
  }
})

test('“Watch it form” gives the speed back', async () => {
  const tab = await visit(`${SOUP}&generation=600`)
  await tab.show('Soup lab')
  await tab.ask('What is left?')
  await tab.click('Take a census')
  await tab.page.locator('.find').first().click()
  await tab.click('Watch it form')
  await tab.sees('forms at generation')
  expect(await speedOf(tab)).not.toBe('60')
  await tab.click('Dismiss')
  await expect.poll(() => speedOf(tab)).toBe('60')
})

test('the lesson’s card agrees with its board, and a reload in it brings back the drawing', async () => {
  const tab = await visit(EMPTY)
  await draw(tab, ['OO', 'OO'])
  const begin = async () => {
    await tab.press('?')
    await tab.click('Take the one-minute lesson')
    await tab.sees('1 of 6')
  }
  await begin()
  await tab.dab([
    [-2, -1],
    [0, -1],
    [2, -1],
    [0, 0],
  ])
  await tab.click('Play')
  await expect.poll(tab.status).toMatchObject({ generation: 0n, population: 1n, running: false })
  expect(await cardText(tab)).toContain('1 of 6')
  await tab.button('Do it for me').dblclick()
  await expect.poll(tab.cells).toHaveLength(3)
  expect(await cardText(tab)).toContain((await tab.generation()) === 0n ? '2 of 6' : '3 of 6')
  await tab.reload()
  expect([await tab.cells(), await speedOf(tab)]).toEqual([cellsOf(['OO', 'OO']), '60'])
  await begin()
  await tab.click('New soup')
  await tab.page.locator('.lesson').waitFor({ state: 'detached' })
  await tab.click('Undo')
  await expect.poll(tab.cells).toEqual(cellsOf(['OO', 'OO']))
})

test('the chart is drawn after a link, and after a change of palette', async () => {
  const tab = await visit(SOUP)
  const isDrawn = () =>
    tab.page
      .locator('.plot canvas')
      .first()
      .evaluate((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
        // Only the curve is in a strong colour.
        return data.some(
          (alpha, i) =>
            i % 4 === 3 &&
            alpha > 200 &&
            Math.max(...data.subarray(i - 3, i)) - Math.min(...data.subarray(i - 3, i)) > 60,
        )
      })
  await tab.show('Soup lab')
  for (const change of [
    async () => {},
    () => tab.follow('#size=64&seed=b&paused=1&look=age'),
    () => tab.press('c'),
  ]) {
    await change()
    for (let i = 0; i < 3; i++) await tab.call('step', 10)
    await expect.poll(isDrawn).toBe(true)
  }
  await tab.press('c')
  await expect.poll(isDrawn).toBe(true)
})

test('an embed keeps nothing in the browser', async () => {
  const tab = await visit('', { waits: false })
  const address = tab.page.url().split('#')[0]
  await tab.ready()
  await tab.page.goto(`${address}licenses.txt`)
  await tab.page.evaluate(() => localStorage.clear())
  await tab.page.evaluate(
    (src) =>
      document.body.replaceChildren(
        Object.assign(document.createElement('iframe'), { src, width: 900, height: 600 }),
      ),
    `${address}${SOUP}&controls=1`,
  )
  const frame = tab.page.frameLocator('iframe')
  await frame.getByRole('button', { name: 'Learn the Game of Life' }).click()
  await frame.getByText('1 of 6').waitFor()
  expect(await tab.page.evaluate(() => Object.keys(localStorage))).toEqual([])
})

// This file is what Simmer 1 left in a browser. Never regenerate it.
test('a profile of Simmer 1 opens, with a stroke that a closing page left at speed max', async () => {
  const { boards, local, address, cells } = jsonFixture('stored/profile-v1.json')
  const first = await visit(SOUP)
  await records(first, boards)
  await first.page.evaluate((items) => Object.assign(localStorage, items), local)
  const tab = await visit(address, { profile: first.profile })
  expect([await tab.cells(), await speedOf(tab)]).toEqual([cells, 'max'])
  await tab.show('Save and share')
  await tab.click('Open Kept soup')
  await expect.poll(tab.cells).toEqual(await soupCellsOf(SOUP, 8))
})
