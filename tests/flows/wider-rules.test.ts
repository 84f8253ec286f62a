// Larger than Life, rule tables and LifeHistory on the page.
import { decode } from 'fast-png'
import { expect, test } from 'vitest'
import { listCells } from '../support/cells.ts'
import { cellsAfter, EMPTY, soupCellsOf, visit } from '../support/page.ts'
import { asText, fixture, shapeOf } from '../support/patterns.ts'
import { readPattern } from '../support/read-pattern.ts'

const [RULE, PATTERN, AFTER] = ['Tabled4.rule', 'tabled4.rle', 'tabled4.after.rle'].map((name) =>
  asText(fixture(`wider-rules/${name}`)),
)

async function boardOf(tab) {
  const text = await tab.page.evaluate(async () =>
    new TextDecoder().decode(await window.simmer.export('rle')),
  )
  return readPattern(text, { keepsHistory: true })
}

test.each(['rule=Bosco', 'rule=wireworld', 'rule=B026/S1&edges=unbounded', 'rule=B3/S23:T0,40'])(
  'a soup with %s runs on the GPU, and rewinds',
  async (rule) => {
    const link = `#size=60x40&seed=wide&paused=1&engine=gpu&${rule}`
    const tab = await visit(link)
    await tab.call('step', 30)
    await tab.call('seek', 7)
    await tab.reload()
    expect(await tab.status()).toMatchObject({ engine: 'gpu', generation: 7n })
    expect(listCells((await boardOf(tab)).cells)).toEqual(await soupCellsOf(link, 7))
  },
)

test('a pattern waits for its rule file, and its link, PNG and autosave then open without it', async () => {
  const tab = await visit(EMPTY)
  await tab.drop('tabled4.rle', PATTERN)
  await tab.sees('Simmer needs the file Tabled4.rule')
  await tab.drop('Tabled4.rule', RULE)
  await expect.poll(tab.status).toMatchObject({ rule: 'Tabled4', width: 37 })
  await tab.call('step', 12)
  const expected = shapeOf((await readPattern(`${AFTER}\n${RULE}`)).cells)
  await tab.reload()
  expect(shapeOf((await boardOf(tab)).cells)).toEqual(expected)

  await tab.show('Save and share')
  await tab.click('Copy link')
  await expect.poll(tab.clipboard).toContain('&table=')
  const stranger = await visit(new URL(await tab.clipboard()).hash)
  expect(shapeOf((await boardOf(stranger)).cells)).toEqual(expected)
  const another = await visit(EMPTY)
  await another.drop('board.png', await tab.picture())
  await expect.poll(another.status).toMatchObject({ rule: 'Tabled4', generation: 12n })
  await another.press('Escape', 'n')
  await expect.poll(another.status).toMatchObject({ rule: 'Tabled4', generation: 0n })
})

test('a faulty rule file names its line, and the board stays', async () => {
  const tab = await visit(EMPTY)
  await tab.drop('Tabled4.rule', RULE.replace('1,2,n1,n2,1,0', '1,2,n1'))
  await tab.sees('Line 14 has 3 entries')
  expect((await tab.status()).rule).toBe('B3/S23')
})

test('LifeHistory keeps its marks and walls through drawing and running, in its own colours', async () => {
  const tab = await visit(EMPTY)
  await tab.paste('#CXRLE Pos=0,0\nx = 9, y = 3, rule = LifeHistory\n.C$2.A$3A5.D!')
  await expect.poll(tab.status).toMatchObject({ rule: 'LifeHistory' })
  await tab.press('Escape')
  await tab.show('Drawing')
  await tab.click('State 6')
  await expect.poll(() => tab.button('State 6').getAttribute('aria-pressed')).toBe('true')
  await tab.dab([[5, 2]])
  const drawn = await boardOf(tab)
  expect(listCells(drawn.cells)).toEqual(expect.arrayContaining(['1,0:3', '5,2:6', '8,2:4']))

  const { at } = await tab.view()
  const { width, data, channels } = decode(await tab.screen())
  const colourAt = (cell) => {
    const [x, y] = at(...cell).map(Math.round)
    return [0, 1, 2].map((channel) => data[(y * width + x) * channels + channel])
  }
  const near = (colour) => colour.map((channel) => expect.closeTo(channel, -1.7))
  expect(
    [
      [2, 1],
      [8, 2],
      [5, 2],
    ].map(colourAt),
  ).toEqual(
    [
      [0, 255, 0],
      [255, 0, 0],
      [96, 96, 96],
    ].map(near),
  )

  await tab.call('step', 20)
  expect(listCells((await boardOf(tab)).cells)).toEqual(await cellsAfter(drawn, 20))
})

test('a LifeHistory board has the census of its live cells', async () => {
  const tab = await visit(EMPTY)
  await tab.call('open', 'x = 8, y = 2, rule = LifeHistory\nAC3.2BD$EA!')
  expect(await tab.call('census')).toMatchObject({
    objects: [{ name: 'Block', count: 1 }],
    unsettledCells: 0,
  })
})
