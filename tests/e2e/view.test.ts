// The camera, and pictures of the board.
import { expect, test } from 'vitest'
import { EMPTY, PHONE, SOUP, soupCellsOf, visit } from '../support/page.ts'
import { cellsInImage, decodePng } from '../support/pixels.ts'

const CHALK = `${SOUP}&palette=chalk&generation=12`

test('the wheel zooms at the pointer, a drag or the arrows pan, and F fits', async () => {
  const tab = await visit(SOUP)
  const fitted = await tab.view()
  const place = fitted.at(-20, 10)
  await tab.page.mouse.move(...place)
  await tab.page.mouse.wheel(0, -400)
  await expect.poll(async () => (await tab.view()).zoom).toBeGreaterThan(2 * fitted.zoom)
  expect((await tab.view()).cellAt(...place)).toEqual([-20, 10])

  await tab.drag([place, [400, 300], [500, 200]])
  expect((await tab.view()).cellAt(500, 200)).toEqual([-20, 10])
  await tab.press('ArrowRight', 'ArrowUp')
  expect((await tab.view()).cellAt(420, 280)).toEqual([-20, 10])
  await tab.press('f')
  expect(await tab.view()).toMatchObject({ x: 0n, y: 0n, zoom: fitted.zoom })
  await tab.press(']', ']', '[')
  expect((await tab.view()).zoom).toBe(2 * fitted.zoom)
})

test('on a phone the panel is folded, two fingers zoom between them, and one pans', async () => {
  const tab = await visit(`${SOUP}&view=0,0,4`, PHONE)
  expect(await tab.button(/Settings/).getAttribute('aria-expanded')).toBe('false')
  const [x, y] = (await tab.view()).at(5, -9)
  await tab.touch(
    [
      [x - 30, y],
      [x - 60, y],
      [x - 90, y],
    ],
    [
      [x + 30, y],
      [x + 60, y],
      [x + 90, y],
    ],
  )
  const pinched = await tab.view()
  expect(pinched.zoom).toBeCloseTo(12)
  expect(pinched.cellAt(x, y)).toEqual([5, -9])
  await tab.touch([
    [x, y],
    [150, 400],
    [100, 500],
  ])
  expect((await tab.view()).cellAt(100, 500)).toEqual([5, -9])
  await tab.button('Step').tap()
  await expect.poll(tab.generation).toBe(1n)
})

test('a tap on a button counts straight after a flick of the board', async () => {
  const tab = await visit(SOUP, PHONE)
  const { x, y } = await tab.button('Step').boundingBox()
  await tab.touch([200, 260, 320, 380, 440].map((down) => [200, down]))
  await tab.page.touchscreen.tap(x + 10, y + 10)
  await expect.poll(tab.generation).toBe(1n)
})

test('on a phone the panel gives way to a sheet, and a typed seed replaces the old one', async () => {
  const tab = await visit(SOUP, PHONE)
  await tab.click('Settings')
  await tab.control('Seed').click()
  await tab.page.keyboard.type('friday\n')
  await expect.poll(tab.address).toContain('seed=friday&')
  await tab.show('Soup lab')
  await expect.poll(() => tab.button(/Settings/).getAttribute('aria-expanded')).toBe('false')
})

test.each([1, 1.5, 2])(
  'at pixel ratio %d, the screen and a screenshot show each cell as a crisp square',
  async (ratio) => {
    const tab = await visit(`${CHALK}&view=0,0,4`, {
      deviceScaleFactor: ratio,
      viewport: { width: 600, height: 640 },
    })
    const cells = await soupCellsOf(SOUP, 12)
    const { name, bytes } = await tab.save('Screenshot')
    const image = decodePng(bytes)
    expect(name).toBe('simmer-B3S23-tuesday-gen12.png')
    expect(image).toMatchObject({ width: 600 * ratio, height: 640 * ratio })
    expect(cellsInImage(image, 4 * ratio, [48, 32])).toEqual(cells)
    expect(cellsInImage(decodePng(await tab.page.screenshot()), 4 * ratio, [48, 32])).toEqual(cells)
  },
)

test('a screenshot of a running board shows the generation that it is named after', async () => {
  const tab = await visit(`${CHALK}&view=0,0,2`)
  await tab.click('Play')
  await expect.poll(tab.generation).toBeGreaterThan(20n)
  const { name, bytes } = await tab.save('Screenshot')
  expect(cellsInImage(decodePng(bytes), 2, [48, 32])).toEqual(
    await soupCellsOf(SOUP, /gen(\d+)/.exec(name)[1]),
  )
})

test('a lone glider can still be seen from far out', async () => {
  const tab = await visit(`${EMPTY}&palette=chalk`)
  await tab.call('open', 'x = 3, y = 3, rule = B3/S23:T4096,4096\nbo$2bo$3o!')
  await tab.press('[', '[')
  expect((await tab.view()).zoom).toBeLessThan(1 / 16)
  const { width, height, pixel } = decodePng((await tab.save('Screenshot')).bytes)
  const middle = [-2, -1, 0, 1].flatMap((dx) =>
    [-2, -1, 0, 1].map((dy) => pixel(width / 2 + dx, height / 2 + dy)[0]),
  )
  expect(Math.max(...middle)).toBeGreaterThan(20)
  expect(pixel(width / 2 + 9, height / 2)[0]).toBe(0)
})

test('pictures of the view at twice its size or any other, of the board and of a selection, with or without a background', async () => {
  const tab = await visit(`${CHALK}&view=0,0,2`)
  const cells = await soupCellsOf(SOUP, 12)
  const picture = async () => decodePng((await tab.save('Save PNG')).bytes)
  await tab.show('Save and share')
  for (const scale of [2, 4]) {
    if (scale === 2) await tab.page.getByLabel(/^For/).selectOption('Twice this screen')
    else await tab.control('Picture size').fill('4320x2560')
    const image = await picture()
    expect([image.width, image.height]).toEqual([1080 * scale, 640 * scale])
    expect(cellsInImage(image, 2 * scale, [48, 32])).toEqual(cells)
  }

  await tab.control('Transparent background').check()
  const view = await picture()
  const [x, y] = cells[0].split(',').map(Number)
  expect([view.pixel(0, 0)[3], view.pixel(view.width / 2 + x * 8, view.height / 2 + y * 8)[3]]).toEqual([
    0, 255,
  ])

  await tab.page.getByLabel(/^Of/).selectOption('Every cell, flat')
  await tab.control('Pixels a cell').fill('3')
  const board = await picture()
  expect(board).toMatchObject({ width: 96 * 3, height: 64 * 3 })
  const opacity = { ...board, pixel: (i, j) => board.pixel(i, j).slice(3) }
  expect(cellsInImage(opacity, 3, [48, 32])).toEqual(cells)

  await tab.control('Transparent background').uncheck()
  await tab.page.getByLabel(/^Of/).selectOption('The selection, flat')
  await tab.click('Save PNG')
  await tab.sees('Nothing is selected')
  await tab.show('Drawing')
  await tab.click('Select')
  const { at } = await tab.view()
  await tab.drag([at(-6, -8), at(5, -1)])
  const selection = await picture()
  expect(selection).toMatchObject({ width: 12 * 3, height: 8 * 3 })
  expect(cellsInImage(selection, 3, [6, 4], [0, -4])).toEqual(
    cells.filter((cell) => /^(-[1-6]|[0-5]),-[1-8]$/.test(cell)),
  )

  await tab.click('Copy picture')
  await tab.sees('The picture is copied')
  expect(await tab.page.evaluate(async () => (await navigator.clipboard.read())[0].types)).toEqual([
    'image/png',
  ])
})
