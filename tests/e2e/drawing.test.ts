import { expect, test } from 'vitest'
import { parsePattern } from '../../src/formats/patterns/parse.ts'
import { cellsOf } from '../support/cells.ts'
import { drawn } from '../support/objects.ts'
import {
  cellsAfter,
  EMPTY,
  GLIDER_RLE,
  PHONE,
  SOUP,
  soupCellsOf,
  startDrawing,
  visit,
} from '../support/page.ts'
import { shapeOf } from '../support/patterns.ts'

const ELL = ['O...', 'OOOO']

test.each(['gpu', 'hashlife'])(
  'on %s, fast strokes leave no gaps, retracing does not erase, and each is one step to undo',
  async (engine) => {
    const [tab, at] = await startDrawing(`${EMPTY}&engine=${engine}`)
    const line = cellsOf(['O'.repeat(31)], -15, -5)
    await tab.drag([at(-15, -5), at(15, -5), at(-5, -5)])
    expect(await tab.cells()).toEqual(line)
    await tab.drag([at(0, -10), at(10, 0)])
    const crossed = await tab.cells()
    expect(crossed).toHaveLength(31 + 10)

    await tab.drag([at(-15, -5), at(-6, -5)], { button: 'right' })
    expect(await tab.cells()).toHaveLength(31)
    await tab.click('Eraser')
    await tab.dab([[15, -5]])
    expect(await tab.cells()).toHaveLength(30)

    await tab.click('Undo', 'Undo', 'Undo')
    expect(await tab.cells()).toEqual(line)
    await tab.press('ControlOrMeta+Shift+z')
    expect(await tab.cells()).toEqual(crossed)
    const board = await tab.board()
    await tab.call('step', 50)
    expect(await tab.cells()).toEqual(await cellsAfter(board, 50))
    expect(await tab.status()).toMatchObject({ engine })
  },
)

test('a stroke lands on a running board', async () => {
  // Under this rule nothing is born and nothing dies.
  const [tab, at] = await startDrawing(`${EMPTY}&rule=B/S012345678`)
  await tab.click('Play')
  await expect.poll(tab.generation).toBeGreaterThan(0n)
  await tab.drag([at(0, 0), at(2, 0), at(4, 0), at(7, 0)])
  expect(await tab.cells()).toEqual(cellsOf(['O'.repeat(8)]))
  expect(await tab.status()).toMatchObject({ running: true })
})

test('on a phone a finger draws, a pinch leaves no mark, and a stamp is placed by its button', async () => {
  const tab = await visit(EMPTY, PHONE)
  for (const name of ['More', 'Draw', 'Pencil']) await tab.button(name).tap()
  const { at } = await tab.view()
  await tab.touch([at(0, 0)])
  await tab.touch([at(0, 1), at(3, 1)])
  await tab.touch([at(-4, -6), at(-5, -6)], [at(4, -6), at(5, -6)])
  expect(await tab.cells()).toEqual(cellsOf(ELL))

  for (const name of ['Patterns', 'Stamp Block']) await tab.button(name).tap()
  await tab.button('Place').waitFor()
  await tab.touch([(await tab.view()).at(-5, -5)])
  expect(await tab.cells()).toEqual(cellsOf(ELL))
  await tab.button('Place').tap()
  await expect.poll(tab.cells).toEqual([...cellsOf(ELL), ...cellsOf(['OO', 'OO'], -6, -6)].sort())
})

test('the keyboard alone can draw and select', async () => {
  const [tab] = await startDrawing()
  await tab.press('i', 'i', 'ArrowRight', 'i', 'ArrowDown', 'i')
  await expect.poll(tab.cells).toEqual(cellsOf(['OO', '.O']))
  await tab.press('3', 'i', 'ArrowUp', 'i', 'Delete')
  expect(await tab.cells()).toEqual(['0,0'])
})

test('a selection is moved, rotated, flipped, filled and cleared', async () => {
  const [tab, at] = await startDrawing()
  await tab.dab([...drawn(ELL), [-9, -9]])
  const expectCells = async (...args) =>
    expect(await tab.cells()).toEqual([...cellsOf(...args), '-9,-9'].sort())
  await tab.click('Select')
  await tab.drag([at(0, 0), at(3, 1)])
  await tab.drag([at(1, 1), at(3, 0), at(6, -3)])
  await expectCells(ELL, 5, -4)
  await tab.click('Flip ↔')
  await expectCells(['...O', 'OOOO'], 5, -4)
  await tab.click('Flip ↕')
  await expectCells(['OOOO', '...O'], 5, -4)
  await tab.click('Rotate')
  await expectCells(['.O', '.O', '.O', 'OO'], 6, -5)
  await tab.press('q', 'q', 'q')
  await expectCells(['OOOO', '...O'], 5, -4)

  await tab.drag([at(5, -4), at(31, -4)].map(([x, y], i) => [x, y + i * 36]))
  await tab.sees('fall off the board')
  await expectCells(['OOOO', '...O'], 5, -4)
  await tab.click('Clear')
  await expectCells([])
})

test('a selection is filled with soup of the current density', async () => {
  const [tab, at] = await startDrawing(EMPTY.replace('density=0', 'density=1'))
  await tab.press('ControlOrMeta+a')
  await tab.click('Clear', 'Cancel')
  await tab.drag([at(-3, -2), at(1, 0)])
  await tab.click('Fill with soup')
  expect(await tab.cells()).toEqual(cellsOf(['OOOOO', 'OOOOO', 'OOOOO'], -3, -2))
})

test('cut and paste go through the system clipboard as RLE, with a preview', async () => {
  const [tab, at] = await startDrawing()
  await tab.dab(drawn(ELL))
  await tab.press('3')
  await tab.drag([at(-2, -2), at(5, 5)])
  await tab.press('ControlOrMeta+x')
  await tab.sees('Copied as RLE')
  expect(shapeOf(parsePattern(await tab.clipboard()).cells)).toEqual(cellsOf(ELL))
  expect(await tab.cells()).toEqual([])

  await tab.press('ControlOrMeta+v')
  await tab.button('Place').waitFor()
  await tab.page.mouse.move(...at(-10, -6))
  const [x, y] = at(-12, -7)
  expect(await tab.page.locator('.preview').boundingBox()).toEqual({
    x: x - 6,
    y: y - 6,
    width: 48,
    height: 24,
  })
  expect(await tab.cells()).toEqual([])
  await tab.press('x', 'ArrowRight', 'Enter')
  expect(await tab.cells()).toEqual(cellsOf(['...O', 'OOOO'], -11, -7))

  await tab.paste(GLIDER_RLE)
  await tab.click('Cancel')
  expect(await tab.cells()).toHaveLength(5)
  await tab.paste('x = 100, y = 1\n100o!')
  await tab.sees('larger than this board')
  await tab.click('Open it instead')
  await expect.poll(tab.status).toMatchObject({ population: 100n, edges: 'unbounded' })
})

test('a drawing outlives a change of size, rule or edges, and a soup over it can be undone', async () => {
  const [tab] = await startDrawing()
  await tab.dab(drawn(ELL, 2, -3))
  for (const [label, value, status] of [
    ['Size', '100x50', { width: 100, height: 50 }],
    ['Name or notation', 'B36/S23', { rule: 'B36/S23' }],
    ['Edges', 'Unbounded', { edges: 'unbounded' }],
    ['Edges', 'Dead', { edges: 'dead', width: 100 }],
  ]) {
    await tab.set(label, value)
    await expect.poll(tab.status).toMatchObject(status)
    expect(await tab.cells()).toEqual(cellsOf(ELL, 2, -3))
  }
  await tab.set('Size', '3x3')
  await tab.sees('does not fit')
  expect(await tab.control('Density %').isVisible()).toBe(false)
  await tab.set('Seed', 'other')
  await tab.sees('A soup has replaced your board')
  await tab.set('Density %', 50)
  await expect.poll(async () => (await tab.status()).population).toBeGreaterThan(2000n)
  await tab.click('New soup')
  await tab.page.locator('.notice').getByText('Undo').click()
  await expect.poll(tab.cells).toEqual(cellsOf(ELL, 2, -3))
})

test('a blank board replaces a soup, which undo brings back', async () => {
  const [tab] = await startDrawing(`${SOUP}&generation=9`)
  await tab.click('Blank board')
  await expect.poll(tab.status).toMatchObject({ population: 0n, edges: 'unbounded' })
  await tab.click('Undo')
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP, 9))
})
