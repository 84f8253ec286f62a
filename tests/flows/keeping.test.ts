// A drawing is never lost, and neither is its history.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { NO_CELLS } from '../../src/core/cells.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { cellsOf, picture } from '../support/cells.ts'
import { cellsOn } from '../support/documents.ts'
import { EMPTY, R_PENTOMINO, SOUP, soupCellsOf, startDrawing, visit } from '../support/page.ts'
import { fixture } from '../support/patterns.ts'
import { autosaved, cardsOf, draw } from '../support/storage.ts'

test('after a reload, a drawing that has died restarts, and edits that lay ahead still come', async () => {
  const tab = await visit(EMPTY)
  await draw(tab, ['OOOOOO'])
  await tab.call('step', 20)
  await tab.reload()
  expect(await tab.status()).toMatchObject({ generation: 20n, population: 0n })
  await draw(tab, ['OO', 'OO'], 5, 5)
  await tab.press(',')
  await tab.reload()
  await tab.click('Step')
  expect(await tab.cells()).toEqual(cellsOf(['OO', 'OO'], 5, 5))
  await tab.click('Restart')
  expect(await tab.cells()).toEqual(cellsOf(['OOOOOO']))
})

test('edits to a soup outlive Restart and a reload', async () => {
  const [tab, at] = await startDrawing(`${SOUP}&view=0,0,12&generation=10`)
  await tab.drag([at(-10, 0), at(10, 0)])
  const edited = await tab.cells()
  await tab.click('Restart')
  await tab.reload()
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP))
  await tab.call('step', 10)
  expect(await tab.cells()).toEqual(edited)
})

test('a stroke outlives a reload that began before the address named its drawing', async () => {
  const tab = await visit(EMPTY)
  await draw(tab, ['OOOOOO'])
  await expect.poll(tab.address).toContain('&board=')
  // WebKit loads the address that it had when the reload began.
  await tab.page.addInitScript((earlier) => history.replaceState(null, '', earlier), EMPTY)
  await tab.reload()
  expect(await tab.cells()).toEqual(cellsOf(['OOOOOO']))
})

test('a stroke outlives a reload or a new soup that comes straight after it', async () => {
  const [tab, at] = await startDrawing()
  await tab.drag([at(0, 0), at(3, 0), at(7, 0)])
  await tab.reload()
  expect(await tab.cells()).toEqual(cellsOf(['OOOOOOOO']))
  await tab.show('Drawing')
  await tab.drag([at(0, 1), at(3, 1), at(7, 1)])
  await tab.press('n')
  await tab.sees('A soup has replaced your board')
  await tab.reload()
  await tab.show('Save and share')
  await tab.click(/^Open Drawing/)
  await expect.poll(tab.cells).toEqual(cellsOf(['OOOOOOOO', 'OOOOOOOO']))
})

test('patterns and changes of rule take no drawing’s place, and the drawing in use is marked', async () => {
  const tab = await visit(EMPTY)
  await draw(tab, ['OOO'])
  await autosaved(tab)
  await tab.show('Save and share')
  await tab.sees('On the board now')
  expect(await tab.button(/^Delete/).count()).toBe(0)

  await tab.showToggles()
  await tab.page.evaluate(async () => {
    for (let i = 1; i <= 21; i++) await window.simmer.open(`x = 0, y = 0, rule = B3/S23:T64,64\n${i}o!`)
    for (const count of [4, 5, 6]) document.querySelector(`[aria-label="Born with ${count}"]`).click()
  })
  await expect.poll(tab.status).toMatchObject({ rule: 'B3456/S23' })
  await autosaved(tab)
  expect(await cardsOf(tab, 'drawing')).toHaveLength(1)
  await tab.show('Save and share')
  await tab.click(/^Open Drawing/)
  await expect.poll(tab.cells).toEqual(cellsOf(['OOO']))
})

test('a double-click keeps or deletes one board, and keeping asks for lasting storage', async () => {
  const tab = await visit(SOUP)
  await tab.page.evaluate(
    () => void (navigator.storage.persist = async () => !(window.askedToPersist = true)),
  )
  const names = async () =>
    (await cardsOf(tab, 'named')).map(({ name }) => name).sort((a, b) => a.localeCompare(b))
  await tab.show('Save and share')
  for (const name of ['One', 'Two']) {
    await tab.control('Name this board').fill(name)
    await tab.button('Keep').dblclick()
    await tab.sees(`Kept "${name}"`)
  }
  expect(await names()).toEqual(['One', 'Two'])
  expect(await tab.page.evaluate(() => window.askedToPersist)).toBe(true)
  await tab.sees('The browser may clear these')

  await tab.button('Delete Two').dblclick({ delay: 80 })
  await tab.sees('Deleted "Two"')
  expect(await names()).toEqual(['One'])
  await tab.click('Delete One')
  await tab.sees('Deleted 2 boards')
  await tab.click('Undo')
  await expect.poll(names).toEqual(['One', 'Two'])
})

test('a cut that cannot be copied leaves the cells', async () => {
  const tab = await visit(EMPTY)
  await tab.drop('blocks.mc', fixture('near-limits/blocks-16-levels.mc'))
  await expect.poll(tab.status).toMatchObject({ engine: 'hashlife' })
  const { population } = await tab.status()
  await tab.show('Drawing')
  await tab.press('ControlOrMeta+a')
  await tab.click('Cut')
  await tab.page.getByRole('alert').waitFor()
  expect(await tab.status()).toMatchObject({ population })
})

test('a reload on the way to a generation goes on to it', async () => {
  const far = 10n ** 12n
  const tab = await visit(`${SOUP}&rule=B34/S34&generation=${far}`)
  await tab.page.getByRole('progressbar').waitFor()
  await tab.reload()
  await tab.sees('Going to generation 1,000,000,000,000')
  await expect.poll(tab.address).toContain(`generation=${far}`)
})

test('a reloaded R-pentomino still settled at 1,103, and still has its chart', async () => {
  const tab = await visit(SOUP)
  await tab.call('open', R_PENTOMINO)
  for (let i = 0; i < 4; i++) await tab.call('step', 500)
  await tab.reload()
  await tab.show('Soup lab')
  await tab.sees('Settled at generation 1,103')
  // The chart spans the run only if its counts were kept.
  await expect.poll(() => tab.page.locator('.u-over').first().click().then(tab.generation)).toBe(1000n)
})

const MOVE = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({
      row: fc.tuple(
        fc.integer({ min: -12, max: 6 }),
        fc.integer({ min: -8, max: 4 }),
        fc.integer({ min: 1, max: 6 }),
      ),
    }),
  },
  {
    weight: 3,
    arbitrary: fc.record({ key: fc.constantFrom('.', ','), times: fc.integer({ min: 1, max: 5 }) }),
  },
  { weight: 1, arbitrary: fc.record({ key: fc.constant('r') }) },
  { weight: 2, arbitrary: fc.record({ reloadAfterMs: fc.constantFrom(0, 0, 40, 590, 640) }) },
)

test.each([1, 2])(
  'random walk %i of edits, steps, rewinds and reloads keeps the board and its history',
  async (seed) => {
    const [tab, at] = await startDrawing()
    const origin = { world: parseWorld('B3/S23:T64,64'), start: { generation: 0n, cells: NO_CELLS } }
    let [edits, generation] = [[], 0n]
    const moves = [{ row: [0, 0, 5] }, ...fc.sample(MOVE, { seed, numRuns: 30 }), { reloadAfterMs: 0 }]
    for (const { row, key, times = 1, reloadAfterMs } of moves) {
      if (row) {
        const [x, y, length] = row
        await tab.drag([at(x, y), at(x + length - 1, y)])
        const edit = { kind: 'paint', cells: picture(['O'.repeat(length)], BigInt(x), BigInt(y)) }
        edits = [...edits.filter((each) => each.generation <= generation), { generation, edit }]
      } else if (key) {
        await tab.press(...Array(times).fill(key))
        const next = { '.': generation + BigInt(times), ',': generation - BigInt(times), r: 0n }[key]
        generation = next < 0n ? 0n : next
      } else {
        await tab.page.waitForTimeout(reloadAfterMs)
        await tab.reload()
        expect([await tab.generation(), await tab.cells()]).toEqual([
          generation,
          await cellsOn({ origin, edits }, generation),
        ])
        await tab.show('Drawing')
      }
    }
    for (const { generation: target } of [...edits, { generation: edits.at(-1).generation + 3n }]) {
      await tab.call('seek', target)
      expect(await tab.cells()).toEqual(await cellsOn({ origin, edits }, target))
    }
  },
)
