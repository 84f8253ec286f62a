// Ordinary input, as hurried and keyboard-only users give it, neither destroys nor misleads.
import { describe, expect, test } from 'vitest'
import { cellsOf } from '../support/cells.ts'
import { drawn } from '../support/objects.ts'
import {
  EMPTY,
  GLIDER_RLE,
  PHONE,
  R_PENTOMINO,
  SOUP,
  soupCellsOf,
  startDrawing,
  visit,
} from '../support/page.ts'

const BLOCK = ['OO', 'OO']
const BLOCK_RLE = 'x = 2, y = 2\n2o$2o!'
const setting = async (tab, name) => new RegExp(`[#&]${name}=([^&]*)`).exec(await tab.address())[1]

describe('drawing', () => {
  test('by keyboard, Space plays after Blank board, I paints at the cursor, and arrows move a selection', async () => {
    const [tab] = await startDrawing(SOUP)
    await tab.button('Blank board').press('Enter')
    await expect.poll(tab.status).toMatchObject({ population: 0n })
    await tab.press('i', 'i', 'ArrowRight', 'i', 'ArrowDown', 'i', 'ArrowLeft', 'i', 'Space')
    await expect.poll(tab.generation).toBeGreaterThan(0n)
    await tab.press('Space')
    expect(await tab.cells()).toEqual(cellsOf(BLOCK))

    await tab.press('ControlOrMeta+a')
    await tab.button('Cut').waitFor()
    await tab.press('ArrowRight', 'ArrowRight', 'ArrowUp', 'Escape', '1')
    expect(await tab.cells()).toEqual(cellsOf(BLOCK, 2, -1))
    await tab.page.mouse.move(...(await tab.view()).at(-5, -4))
    await tab.press('i')
    expect(await tab.cells()).toContain('-5,-4')
  })

  test('a double-click places a stamp once, where the mouse last rested, and does nothing else', async () => {
    const [tab, at] = await startDrawing()
    await tab.paste(BLOCK_RLE)
    await tab.button('Place').waitFor()
    await tab.page.mouse.dblclick(...at(-8, -8))
    expect(await tab.cells()).toEqual(cellsOf(BLOCK, -9, -9))

    await tab.paste(BLOCK_RLE)
    const { x, y, height } = await tab.button('Place').boundingBox()
    await tab.page.mouse.move(...at(5, -5))
    // The mouse rests there, which is what chooses a place.
    await tab.outlast(250)
    // The way to the button is made in the page, so that it is as quick on any machine.
    await tab.page.evaluate(
      ([from, to]) => {
        const board = document.querySelector('.board')
        for (const share of [0.3, 0.6, 0.9]) {
          const [clientX, clientY] = [0, 1].map((i) => from[i] + share * (to[i] - from[i]))
          board.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY }))
        }
        board.dispatchEvent(new PointerEvent('pointerleave'))
      },
      [at(5, -5), [x, y]],
    )
    const blank = await tab.button('Place').boundingBox()
    await tab.page.mouse.dblclick(blank.x + blank.width - 4, y + height / 2)
    expect(await tab.cells()).toEqual([...cellsOf(BLOCK, -9, -9), ...cellsOf(BLOCK, 4, -6)].sort())
  })

  test('a pinch leaves a stamp where it is', async () => {
    const [tab, at] = await startDrawing(EMPTY, PHONE)
    await tab.paste(BLOCK_RLE)
    await tab.button('Place').waitFor()
    const [x, y] = (await tab.page.locator('.measures').textContent()).match(/-?\d+/g).slice(2).map(Number)
    await tab.touch([at(-6, -14), at(-7, -14)], [at(6, -14), at(7, -14)])
    await tab.button('Place').tap()
    await expect.poll(tab.cells).toEqual(cellsOf(BLOCK, x, y))
  })

  test('a moved selection picks up nothing that it passes, and undo brings back its box', async () => {
    const [tab, at] = await startDrawing()
    await tab.dab([[0, 0], ...drawn(BLOCK, 6)])
    const before = await tab.cells()
    await tab.click('Select')
    await tab.drag([at(-1, -1), at(2, 2)])
    const box = () => tab.page.locator('.selection').getAttribute('d')
    const home = await box()
    await tab.drag([at(0, 0), at(2, 0), at(4, 0)])
    expect(await tab.cells()).toEqual(['4,0', ...cellsOf(BLOCK, 6)])
    const away = await box()
    await tab.drag([at(4, 0), at(2, 0), at(0, 0)])
    expect([await tab.cells(), await box()]).toEqual([before, home])
    await tab.click('Undo')
    await expect.poll(box).toBe(away)
  })

  test('undo gives back the speed, and a blank board says which rule it kept', async () => {
    const [tab] = await startDrawing(`${SOUP}&rule=B2/S&speed=200`)
    await tab.sees('Rule: Seeds (B2/S)')
    await tab.click('Blank board')
    await tab.sees('This board runs B2/S, not Life')
    await expect.poll(() => setting(tab, 'speed')).toBe('10')
    await tab.press('ControlOrMeta+z')
    await expect.poll(() => setting(tab, 'speed')).toBe('200')
    await tab.click('Blank board', 'Use Life')
    await expect.poll(tab.status).toMatchObject({ rule: 'B3/S23' })
    expect(await tab.page.locator('.readout .rule').textContent()).toBe('')
  })
})

test('a preset only lends its density', async () => {
  const tab = await visit(SOUP)
  await tab.show('Rules')
  await tab.click('Maze')
  await expect.poll(() => setting(tab, 'density')).not.toBe('0.4')
  await tab.click('Life')
  await expect.poll(tab.address).toContain('density=0.4&seed=tuesday&rule=B3/S23')
})

test('a stray tap takes no census, and a tap outside a menu or Settings only closes it', async () => {
  const [tab, at] = await startDrawing(`${EMPTY}&density=1`, PHONE)
  await tab.button('Eraser').tap()
  for (const [name, isOpen] of [
    ['More', () => tab.button('Looks').isVisible()],
    [/Settings/, () => tab.control('Seed').isVisible()],
  ]) {
    await tab.button(name).tap()
    await expect.poll(isOpen).toBe(true)
    await tab.page.touchscreen.tap(20, at(0, -5)[1])
    await expect.poll(isOpen).toBe(false)
  }
  const requests = []
  tab.page.on('request', (request) => requests.push(request.url()))
  await tab.button('Stop drawing').tap()
  await tab.page.touchscreen.tap(...at(0, 0))
  expect(await tab.status()).toMatchObject({ population: 64n * 64n })
  expect([await tab.notices(), requests.filter((url) => url.includes('/lab-'))]).toEqual([[], []])
})

test('the middle button, the wheel, a held key and a drop-down do only their own jobs', async () => {
  const tab = await visit(SOUP)
  const { page } = tab
  // On Linux the browser follows the middle button with a paste.
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer()
    clipboardData.setData('text/plain', text)
    addEventListener(
      'mouseup',
      ({ button, target }) =>
        button === 1 && target.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true })),
    )
  }, GLIDER_RLE)
  await tab.drag(
    [
      [300, 300],
      [340, 320],
    ],
    { button: 'middle' },
  )
  await tab.slider('Density').hover()
  await page.mouse.wheel(0, -300)
  await tab.show('Save and share')
  const downloads = []
  page.on('download', (download) => downloads.push(download))
  await page.getByLabel(/^For/).focus()
  await page.keyboard.type('sd')
  await page.locator('.board').focus()
  for (let i = 0; i < 12; i++) await page.keyboard.down('s')
  await page.keyboard.up('s')
  await tab.save('Screenshot')
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP))
  await expect.poll(() => downloads.length).toBe(2)
  expect(await tab.button('Pencil').count()).toBe(0)

  await tab.call('open', R_PENTOMINO)
  await page.locator('.board').dispatchEvent('keydown', { key: 'я', code: 'KeyZ', ctrlKey: true })
  await expect.poll(tab.cells).toEqual(await soupCellsOf(SOUP))
})

test('a number box refuses, explains, cancels and keeps what was typed', async () => {
  const tab = await visit(SOUP)
  const [density, speed] = [tab.control('Density %'), tab.control('Speed')]
  for (const value of ['150', '-5']) {
    await tab.set('Density %', value)
    await tab.sees(`density value "${value}"`)
    expect([await density.inputValue(), await setting(tab, 'density')]).toEqual([value, '0.4'])
  }
  await density.fill('25')
  await density.press('NumpadEnter')
  await expect.poll(() => setting(tab, 'density')).toBe('0.25')
  expect(await tab.notices()).toEqual([])
  await tab.set('Density %', '0.01')
  await tab.sees('0.01% is one cell in 10,000')

  await tab.set('Speed', '0,5')
  await expect.poll(() => setting(tab, 'speed')).toBe('0.5')
  await speed.fill('900')
  await speed.press('Escape')
  expect([await speed.inputValue(), await setting(tab, 'speed')]).toEqual(['0.5', '0.5'])
  await speed.focus()
  await tab.slider('Speed').click()
  await expect.poll(async () => (await speed.inputValue()) === (await setting(tab, 'speed'))).toBe(true)

  await tab.set('Usual sizes', '64×64')
  await expect.poll(tab.status).toMatchObject({ width: 64 })
  expect(await tab.control('Size').inputValue()).toBe('64×64')
  expect(await tab.control('Seed').getAttribute('autocapitalize')).toBe('off')
})
