// The soup lab: the chart, settling, identifying, the census, the search and the sweep.
import { expect, test } from 'vitest'
import { search } from '../../src/index.ts'
import { LIBRARY } from '../../src/library/patterns.ts'
import { decodePng } from '../support/pixels.ts'
import { cellsAfter, R_PENTOMINO, SOUP, soupCellsOf, visit } from '../support/page.ts'

async function openLab(link, question) {
  const tab = await visit(link)
  await tab.show('Soup lab')
  if (question) await tab.ask(question)
  return tab
}

/** Sweeps, and gives the number of soups run. The page itself presses Cancel, as soon as it shows `soups` of them. */
async function cancelledSweep(tab, soups) {
  await tab.page.evaluate((least) => {
    const summary = [...document.querySelectorAll('details:last-child .note')].at(-1)
    let count = 0
    const watcher = new MutationObserver((changes) => {
      if (changes.some(({ target }) => target === summary)) count = parseInt(summary.textContent)
      const cancel = document.querySelector('progress + button')
      if (count < least || !cancel) return
      watcher.disconnect()
      cancel.click()
      window.cancelledAt = count
    })
    window.cancelledAt = 0
    watcher.observe(document.body, { childList: true, subtree: true })
  }, soups)
  await tab.click('Sweep densities')
  await tab.page.waitForFunction(() => window.cancelledAt)
  await expect.poll(() => tab.button('Sweep densities').isEnabled()).toBe(true)
  return parseInt(await tab.page.getByText('Click a point').textContent())
}

test('a click on the chart goes to that generation, and its CSV has the true populations', async () => {
  const tab = await openLab(SOUP)
  for (let i = 0; i < 4; i++) await tab.call('step', 25)
  const [header, ...rows] = await tab.saveCsv('Save CSV')
  expect(header).toEqual(['generation', 'population', 'births', 'deaths', 'rule', 'size', 'density', 'seed'])
  expect(rows[0].slice(4)).toEqual(['B3/S23', '96x64', '0.4', 'tuesday'])
  expect(rows.map(([generation]) => Number(generation))).toEqual([...Array(101).keys()])
  for (const [generation, population] of rows.filter((_, i) => i % 33 === 0))
    expect(await soupCellsOf(SOUP, generation)).toHaveLength(Number(population))

  const chart = tab.page.locator('.u-over').first()
  const clickMiddle = () => chart.click().then(tab.generation)
  await expect.poll(clickMiddle).toBe(50n)
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP, 50))
  await tab.control('Logarithmic').first().check()
  await tab.click('New soup')
  await tab.sees('earlier soups: B3/S23, 96×64, 40%')
  await tab.call('step', 10)
  expect((await tab.saveCsv('Save CSV')).at(-1)).toEqual(['100', ...Array(7).fill(''), ...rows[100].slice(1)])

  await tab.click('Large view')
  const svg = new TextDecoder().decode((await tab.save('Save SVG')).bytes)
  for (const text of ['>Generation<', '>Population<', '40% soup “tuesday”', 'xmlns='])
    expect(svg).toContain(text)
  const png = decodePng((await tab.save('Save PNG')).bytes)
  expect([png.width, png.pixel(0, 0)]).toEqual([2700, [255, 255, 255, 255]])
  await tab.press('Escape')
  await tab.button('Save SVG').waitFor({ state: 'hidden' })
  expect(await tab.button('Large view').isVisible()).toBe(true)
})

test('the R-pentomino is reported settled at 1,103, and its census leads to each object', async () => {
  const tab = await openLab(`${SOUP}&speed=2000`)
  await tab.call('open', R_PENTOMINO)
  await tab.click('Play')
  await tab.sees('Settled at generation 1,103: period 2, 6 spaceships flying')
  await tab.ask('What is left?')
  await tab.click('Take a census')
  await tab.sees('25 objects')
  const names = await tab.page.locator('.find b').allTextContents()
  const counts = Object.fromEntries(names.flatMap((name, i) => (i % 2 ? [] : [[name, Number(names[i + 1])]])))
  expect(counts).toEqual({ Block: 8, Glider: 6, Beehive: 4, Blinker: 4, Boat: 1, Loaf: 1, Ship: 1 })

  await tab.click(/^Loaf/)
  const { x, y, width, height } = await tab.page.locator('.board').boundingBox()
  const middle = [x + width / 2, y + height / 2]
  await expect.poll(async () => (await tab.view()).zoom).toBe(16)
  await tab.page.mouse.click(...middle)
  await tab.sees('Loaf: still life')
  await tab.sees('There is 1 on the board.')

  const [column, row] = (await tab.view()).cellAt(...middle)
  const nearby = (cells) =>
    cells.filter((cell) => cell.split(',').every((value, i) => Math.abs(value - [column, row][i] + 0.5) < 3))
  const loaf = nearby(await tab.cells())
  await tab.click('Watch it form')
  await tab.sees('Loaf forms at generation')
  const formed = Number((await tab.notices()).join().replace(/\D/g, ''))
  expect(await tab.status()).toMatchObject({ running: true })
  await tab.call('pause')
  await tab.call('seek', 0)
  const start = await tab.board()
  expect(loaf).toHaveLength(7)
  expect(nearby(await cellsAfter(start, formed))).toEqual(loaf)
  expect(nearby(await cellsAfter(start, formed - 1))).not.toEqual(loaf)
})

const rleOf = (name) => LIBRARY.find((entry) => entry.name === name).rle

test('an acorn settles at 5,206, whether it is run until then or has leapt far beyond', async () => {
  const tab = await openLab(SOUP)
  await tab.call('open', rleOf('Acorn'))
  await tab.click('Run until settled')
  await tab.sees('1,057 at generation 4,408')
  expect(await tab.status()).toMatchObject({ generation: 5206n, population: 633n, running: false })
  // Its gliders span over 2,000 cells, and its ash about 200.
  await expect.poll(async () => (await tab.view()).zoom).toBeGreaterThan(1)

  await tab.call('open', rleOf('Acorn'))
  await tab.call('step', 10n ** 62n)
  await tab.sees('Settled at generation 5,206')
  await tab.call('open', rleOf('Gosper glider gun'))
  await tab.click('Run until settled')
  await tab.sees('not settled by generation 100,000')
})

test('the board, a clicked gun and a selection are identified', async () => {
  const tab = await openLab(SOUP, 'What is this?')
  await tab.call('open', rleOf('Loafer'))
  await tab.click('Identify')
  await tab.sees('c/7 orthogonal, to the west')
  expect(await tab.page.getByRole('link', { name: /Catagolue/ }).getAttribute('href')).toMatch(
    /object\/xq7_3nw17862z6952\/b3s23$/,
  )
  await tab.click('Copy for the forum')
  await expect.poll(tab.clipboard).toMatch(/^\[b\]Loafer: spaceship.*\[code\]\n.*x = 9, y = 9/s)

  await tab.call('open', `#CXRLE Pos=0,0\nx = 0, y = 0\n${rleOf('Gosper glider gun')}`)
  await tab.page.locator('.facts').waitFor({ state: 'hidden' })
  await tab.call('step', 60)
  await tab.dab([[13, 2]])
  await tab.sees('Gosper glider gun: gun')

  await tab.show('Drawing')
  await tab.press('3')
  const { at } = await tab.view()
  await tab.drag([at(0, 3), at(3, 7)])
  await tab.click('Identify')
  await tab.sees('Block: still life')
})

test('a search pauses, resumes after a reload, and shows a find forming', async () => {
  const tab = await openLab(SOUP, 'What is rare?')
  const soups = async () => parseInt((await tab.page.locator('.progress').textContent()).replaceAll(',', ''))
  const runUntil = async (button, least) => {
    await tab.click(button)
    await expect.poll(soups).toBeGreaterThan(least)
    await tab.click('Pause the search')
    await tab.button('Resume the search').waitFor()
    return soups()
  }
  const before = await runUntil('Start a search', 500)
  await tab.reload()
  await tab.show('Soup lab')
  await tab.ask('What is rare?')
  expect(await soups()).toBe(before)
  const other = await visit(SOUP, { profile: tab.profile })
  await other.show('Soup lab')
  await tab.page.bringToFront()
  const count = await runUntil('Resume the search', before)
  await expect
    .poll(() => other.page.locator('.progress').textContent())
    .toBe(`${count.toLocaleString('en-US')} soups`)
  await other.page.close()

  const [root] = /k_\w+/.exec(await tab.page.getByText('from the root').textContent())
  const { rare, longest } = await search({ root, soups: count })
  expect(await tab.page.locator('.find code').allTextContents()).toEqual(
    rare.slice(0, 8).map(({ apgcode }) => apgcode),
  )
  expect(await tab.button(longest[0].lifespan.toLocaleString('en-US')).first().getAttribute('title')).toBe(
    longest[0].seed,
  )
  await tab.page.locator('.find').first().click()
  await tab.sees('forms at generation')
  await tab.button(rare[0].seeds[0]).waitFor()
})

test('the census says why cells that lean on a dead edge are unsettled', async () => {
  const tab = await openLab(SOUP)
  // On the plane, three cells in a row would not stay as they are. A board one cell high has no room for births.
  await tab.call('open', 'x = 9, y = 1, rule = B3/S123:P9,1\n3b3o!')
  await tab.sees('Settled at generation 0')
  await tab.ask('What is left?')
  await tab.click('Take a census')
  await tab.sees('Unsettled: 3 cells')
  await tab.sees('lean on a dead edge')
})

test('with “Watch soup after soup”, a settled soup is followed by another', async () => {
  const tab = await openLab('#size=32x32&seed=first&speed=2000&paused=1')
  await tab.click('Watch soup after soup')
  await expect.poll(tab.address).not.toContain('seed=first')
  expect(await tab.status()).toMatchObject({ running: true, width: 32 })
})

test('a sweep leaves the board alone, can be cancelled, and a point opens its soup', async () => {
  const tab = await openLab(`${SOUP}&generation=6`, 'Which density')
  await tab.page.getByLabel('At each density').selectOption('10 soups')
  expect(await cancelledSweep(tab, 3)).toBeLessThan(130)
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP, 6))
  expect((await tab.saveCsv('Save sweep CSV')).slice(1, 4).map(([density]) => density)).toEqual([
    '0.05',
    '0.1',
    '0.15',
  ])

  const plot = tab.page.getByRole('img', { name: 'Final density' }).locator('.u-over')
  await plot.click({ position: { x: (await plot.boundingBox()).width * 0.1, y: 20 } })
  await expect.poll(tab.address).toContain('size=256x256&density=0.1&seed=tuesday-1&')
})

test('after a second sweep is cancelled, only its own soups are offered, and each opens itself', async () => {
  const tab = await openLab(SOUP, 'Which density')
  await cancelledSweep(tab, 7)
  await tab.page.getByRole('dialog').getByLabel('Board').selectOption('1024×1024')
  const count = await cancelledSweep(tab, 1)
  const opener = tab.page.getByLabel('Open the soup at')
  const offered = await opener.locator('option:not([hidden])').allTextContents()
  expect(offered).toHaveLength(count)
  await opener.selectOption(offered.at(-1))
  await expect.poll(tab.address).toContain(`size=1024x1024&density=${parseFloat(offered.at(-1)) / 100}&`)
})
