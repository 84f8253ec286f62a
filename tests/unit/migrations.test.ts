// The samples were saved by Simmer 1. Never regenerate them.
import { expect, test } from 'vitest'
import { censusOf } from '../../src/analysis/census/tally.ts'
import { openSearch } from '../../src/analysis/search/stored-search.ts'
import { search } from '../../src/api/lab.ts'
import { differing } from '../../src/core/compare.ts'
import { gridRect } from '../../src/core/grid.ts'
import { filled } from '../../src/core/reshape.ts'
import { parseRule } from '../../src/core/rule.ts'
import { backgroundAt } from '../../src/core/rules/background.ts'
import { readDocument } from '../../src/formats/read.ts'
import { encodeDocument } from '../../src/formats/saved/board-writer.ts'
import { decodeSearch } from '../../src/formats/saved/search-record.ts'
import { listCells } from '../support/cells.ts'
import { linkTo } from '../support/documents.ts'
import { after } from '../support/objects.ts'
import { asText, fixture, jsonFixture } from '../support/patterns.ts'
import { readPattern } from '../support/read-pattern.ts'

const RUNS = jsonFixture('stored/literal-runs.json')

/** The cells that are really alive at generation 8, which under a live background are the ones that are not shown. */
async function liveAt8(pattern) {
  const { cells } = await after(pattern, pattern, 3, 'reference')
  return listCells(
    backgroundAt(pattern.rule, 8) ? differing(cells, filled(gridRect(pattern.grid))) : cells,
  ).join(' ')
}

test.each(Object.keys(RUNS))('a saved board and a link keep their run: %s', async (name) => {
  expect(await liveAt8(await readPattern(fixture(`stored/${name}-v2.simmer`)))).toBe(RUNS[name].liveAt8)
  expect(await liveAt8(await readPattern(`#${RUNS[name].link}`))).toBe(RUNS[name].liveAt8)
})

test.each(Object.keys(RUNS))('a migrated board is not migrated again: %s', async (name) => {
  const doc = await readDocument(fixture(`stored/${name}-v2.simmer`))
  expect(await liveAt8(await readPattern(encodeDocument(doc)))).toBe(RUNS[name].liveAt8)
  expect(await liveAt8(await readPattern(await linkTo(doc)))).toBe(RUNS[name].liveAt8)
})

test('a soup’s link keeps its first generation under B0', async () => {
  const [life, antiLife] = await Promise.all(
    ['B3/S23', 'AntiLife'].map((rule) => readPattern(`#size=20&seed=a&rule=${rule}`)),
  )
  expect(listCells(antiLife.cells)).toEqual(listCells(life.cells))
})

test('a stored hexagonal search counts each object under one code', async () => {
  const text = asText(fixture('stored/search-hex-v1.json'))
  const [{ tally, rule }, fresh] = [
    openSearch(text),
    await search({ root: 'hex', rule: 'B2/S34H', soups: 20 }),
  ]
  expect(tally.byCode.size).toBeLessThan(decodeSearch(text).tally.byCode.size)
  expect(censusOf(tally, parseRule(rule)).objects).toEqual(fresh.objects)
})
