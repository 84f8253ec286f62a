import { zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { parse } from '../../src/api/pattern.ts'
import { listCells } from '../support/cells.ts'
import { GLIDER_RLE, SOUP, soupCellsOf, startDrawing, visit } from '../support/page.ts'
import { asText, fixture, jsonFixture } from '../support/patterns.ts'
import { readPattern } from '../support/read-pattern.ts'

const misread = (name) => fixture(`misreads/${name}`)
const populationAfter = async (tab, generations) => {
  await tab.call('step', generations)
  return Number((await tab.status()).population)
}

test('every file that was once misread gives its value', async () => {
  const tab = await visit(SOUP)
  for (const name of ['Maze.rule', 'Bracket3.rule']) {
    await tab.drop(name, misread(name))
    await expect.poll(async () => `${(await tab.status()).rule}.rule`).toBe(name)
  }
  for (const [name, { generations, population, refused }] of Object.entries(
    jsonFixture('misreads/expected.json'),
  )) {
    const before = await tab.status()
    await tab.drop(name, misread(name))
    if (refused) {
      await expect.poll(async () => (await tab.notices()).at(-1)).toContain(refused)
      expect(await tab.status()).toEqual(before)
    } else {
      await tab.button(name).waitFor()
      expect(await populationAfter(tab, generations), name).toBe(population)
    }
  }
})

test('the earlier cases give on the page what parse gives', async () => {
  const tab = await visit(SOUP)
  for (const folder of ['cases', 'odd-files']) {
    for (const name of Object.keys(jsonFixture(`${folder}/expected.json`))) {
      const bytes = fixture(`${folder}/${name}`)
      const expected = await parse(bytes).then(
        ({ population }) => population,
        ({ message }) => message,
      )
      const open = (data) =>
        window.simmer.open(Uint8Array.from(data)).then(
          async () => (await window.simmer.status()).population,
          ({ message }) => message,
        )
      expect(await tab.page.evaluate(open, [...bytes]), name).toBe(expected)
    }
  }
})

test('an incomplete file can be opened anyway, and its warning shows wherever it is used', async () => {
  const tab = await visit(SOUP)
  await tab.paste(asText(misread('cut-between-runs.rle')))
  await tab.click('Open anyway')
  await expect.poll(async () => (await tab.status()).population).toBe(13n)
  await expect.poll(tab.notices).toEqual([expect.stringContaining('cut short')])
  await tab.call('open', `${GLIDER_RLE}\n${GLIDER_RLE}`)
  await expect.poll(tab.notices).toEqual([expect.stringContaining('more than one pattern')])
  await tab.show('Drawing')
  await tab.paste('x = 9, y = 1, rule = B3/S23:T4,4\n9o!')
  await tab.sees('outside the grid')
})

test.each([
  ['Bracket3 (1).rule', misread('Bracket3.rule')],
  ['rules.zip', zipSync({ 'Bracket3.RULE': misread('Bracket3.rule') })],
])('a pasted pattern opens when its table comes as %s', async (name, bytes) => {
  const tab = await visit(SOUP)
  await tab.paste(asText(misread('table-stray-mark.rle')))
  await tab.sees('Bracket3.rule')
  await tab.drop(name, bytes)
  await expect.poll(async () => (await tab.status()).rule).toBe('Bracket3')
  expect(await populationAfter(tab, 6)).toBe(129)
})

test('a table inside one file is not used for another, and zips inside a zip are listed', async () => {
  const tab = await visit(SOUP)
  const maze = asText(misread('table-named-like-preset.rle'))
  await tab.call('open', `${maze}\n${asText(misread('Maze.rule'))}`)
  expect((await tab.status()).rule).toBe('Maze')
  await tab.call('open', maze)
  expect((await tab.status()).rule).toBe('B3/S12345')
  await tab.drop(
    'all.zip',
    zipSync({ 'a.rle': misread('name-leaplife.rle'), 'inner.zip': misread('one-pattern.zip') }),
  )
  await tab.button('Open blob.rle').waitFor()
})

test('a picture of a selection carries only the selection', async () => {
  const [tab, at] = await startDrawing()
  await tab.dab([
    [0, 0],
    [1, 0],
    [8, 8],
  ])
  await tab.click('Select')
  await tab.drag([at(-1, -1), at(2, 2)])
  await tab.show('Save and share')
  await tab.page.getByRole('combobox', { name: 'Of' }).selectOption('The selection, flat')
  await tab.sees('carries the selected cells')
  expect(listCells((await readPattern((await tab.save('Save PNG')).bytes)).cells)).toEqual(['0,0', '1,0'])
})

test('with no WebAssembly and no WebGL, as in Lockdown Mode, the page runs and counts', async () => {
  const tab = await visit(SOUP, { flags: ['--js-flags=--jitless', '--disable-3d-apis'] })
  expect(await tab.page.evaluate(() => typeof WebAssembly)).toBe('undefined')
  await tab.call('step', 30)
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP, 30))
  await tab.call('open', GLIDER_RLE)
  await tab.call('step', 1000)
  expect((await tab.call('census')).objects).toMatchObject([{ name: 'Glider', count: 1 }])
})

test('an error at start-up is shown', async () => {
  const tab = await visit(SOUP, { waits: false, beforeLoad: () => delete window.ResizeObserver })
  await tab.sees('Simmer could not start')
})

test('Help links to the licence of every bundled library', async () => {
  const tab = await visit(SOUP)
  await tab.press('?')
  const address = await tab.page.getByRole('link', { name: 'their licences' }).evaluate(({ href }) => href)
  const text = await (await fetch(address)).text()
  for (const name of ['regl', 'gifenc', 'workbox-core', 'npmjs.com/package/mediabunny'])
    expect(text).toContain(name)
})

test('an embed installs no service worker', async () => {
  const tab = await visit('licenses.txt', { waits: false, serviceWorkers: 'allow' })
  await tab.page.evaluate(
    (src) => document.body.append(Object.assign(document.createElement('iframe'), { src })),
    `./${SOUP}&controls=1`,
  )
  await tab.page.waitForFunction(() => window.frames[0].simmer)
  expect(await tab.page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([])
})
