// Golly's patterns on the page, and the page's files in Golly.
import { expect, test } from 'vitest'
import { takeCensus } from '../../src/analysis/census/census.ts'
import { forEachCell, measure } from '../../src/core/cells.ts'
import { rect } from '../../src/core/rect.ts'
import { LIBRARY } from '../../src/library/patterns.ts'
import { listCells, picture } from '../support/cells.ts'
import { gollyFile, gollyPath, runGolly } from '../support/golly.ts'
import { drawn } from '../support/objects.ts'
import { cellsAfter, SOUP, visit } from '../support/page.ts'
import { asText, fixture, shapeOf } from '../support/patterns.ts'
import { readPattern } from '../support/read-pattern.ts'

test('a drawn glider, a stamped gun and a pasted forum post are saved, and run the same in bgolly', async () => {
  const tab = await visit(SOUP)
  const post = asText(fixture('cases/forum-code-tags.txt'))
  await tab.click('More', 'Draw', 'Blank board')
  await expect.poll(tab.status).toMatchObject({ population: 0n })
  await tab.press('[', '[')
  await tab.dab(drawn(['.O.', '..O', 'OOO'], -60, 0))
  await tab.click('More', 'Patterns', 'Stamp Gosper glider gun')
  await tab.button('Place').waitFor()
  await tab.dab([[-20, -30]])
  for (const place of [
    [10, 5],
    [20, 10],
  ]) {
    await tab.paste(post)
    await tab.button('Place').waitFor()
    await tab.dab([place])
    if (place[0] === 10) await tab.click('Undo')
  }
  expect((await tab.status()).population).toBe(5n + 36n + measure((await readPattern(post)).cells).population)

  await tab.show('Save and share')
  const { bytes } = await tab.save('RLE')
  await tab.call('step', 500)
  const inGolly = await readPattern(runGolly(bytes, { generation: 500 }))
  expect(shapeOf((await tab.board()).cells)).toEqual(shapeOf(inGolly.cells))
})

test('the Turing machine runs 11,040 generations on the GPU to 36,658 cells', async () => {
  const tab = await visit(`${SOUP}&engine=gpu`)
  await tab.drop('turing.rle', gollyFile('Life/Signal-Circuitry/Turing-Machine-3-state.rle'))
  await expect.poll(tab.status).toMatchObject({ population: 36_549n })
  await tab.call('step', 11_040)
  expect(await tab.status()).toMatchObject({ engine: 'gpu', population: 36_658n })
})

/** Which of the 15×15 metapixels are lit. A lit one is filled with spaceships, and a dark one is empty in the middle. */
function metaCells(cells, { x, y }) {
  const rows = Array.from({ length: 15 }, (_, j) =>
    Array.from({ length: 15 }, (_, i) => {
      let population = 0
      forEachCell(
        cells,
        rect(x + BigInt(2048 * i + 900), y + BigInt(2048 * j + 700), 256, 256),
        () => population++,
      )
      return population > 200 ? 'O' : '.'
    }).join(''),
  )
  return picture(rows)
}

test('the metapixel galaxy, dropped on the page, runs as Kok’s galaxy', async () => {
  const tab = await visit(SOUP)
  await tab.drop('metapixel-galaxy.mc.gz', gollyFile('HashLife/metapixel-galaxy.mc.gz'))
  await expect.poll(tab.status).toMatchObject({ engine: 'hashlife', population: 7_408_195n })
  const start = await tab.board()
  const corner = measure(start.cells).bounds
  const phases = []
  for (let k = 1; k <= 9; k++) {
    await tab.call('step', 35_328)
    phases.push(metaCells((await tab.board()).cells, corner))
  }
  const galaxy = { ...start, generation: 0n, cells: phases[0] }
  for (const [k, phase] of phases.entries()) expect(listCells(phase)).toEqual(await cellsAfter(galaxy, k))
  const { rle } = LIBRARY.find(({ name }) => name === 'Kok’s galaxy')
  const apgcodeOf = (pattern) => takeCensus(pattern, pattern).groups.map(({ apgcode }) => apgcode)
  expect(apgcodeOf(galaxy)).toEqual([expect.stringMatching(/^xp8_/)])
  expect(apgcodeOf(galaxy)).toEqual(apgcodeOf(await readPattern(`x = 0, y = 0\n${rle}`)))
})

test('with Golly’s folder added, the WireWorld computer and Langton’s loops open by name', async () => {
  const tab = await visit(SOUP)
  await tab.show('Patterns')
  const [chooser] = await Promise.all([tab.page.waitForEvent('filechooser'), tab.click('Add a folder…')])
  await chooser.setFiles(gollyPath('..'))
  await tab.sees('rule tables')
  for (const [path, rule] of [
    ['WireWorld/primes.mc', 'WireWorld'],
    ['Loops/Langtons-Loops.rle', 'Langtons-Loops'],
  ]) {
    if (!(await tab.control('Search patterns').isVisible())) await tab.show('Patterns')
    await tab.control('Search patterns').fill(path)
    await tab.click(`Open ${path.split('/')[1]}`)
    await expect.poll(tab.status).toMatchObject({ rule })
    await tab.call('step', 1000)
    const { generation } = await tab.status()
    const saved = runGolly(gollyFile(path), { generation, algorithm: 'RuleLoader' })
    const ours = await tab.page.evaluate(async () =>
      new TextDecoder().decode(await window.simmer.export('rle')),
    )
    const expected = await readPattern(saved, { ruleFiles: async () => ours })
    expect(shapeOf((await readPattern(ours)).cells)).toEqual(shapeOf(expected.cells))
  }
})
