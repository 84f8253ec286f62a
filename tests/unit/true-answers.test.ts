import { expect, test } from 'vitest'
import { pickCells } from '../../src/analysis/census/pick.ts'
import { findLivelyRule } from '../../src/analysis/search/lively-rules.ts'
import { recordSeries } from '../../src/analysis/series.ts'
import { identify, series } from '../../src/api/lab.ts'
import { fromCells, parse, unwrapPattern } from '../../src/api/pattern.ts'
import { measure } from '../../src/core/cells.ts'
import { rect } from '../../src/core/rect.ts'
import { parseRule, parseWorld } from '../../src/core/rule.ts'
import { neighbourCounts } from '../../src/core/rules/life-like.ts'
import { patternTimeline } from '../../src/document/timeline.ts'
import { buildTwinEngine } from '../../src/engines/catalogue.ts'
import { Replay } from '../../src/engines/replay.ts'
import { parsePattern } from '../../src/formats/patterns/parse.ts'
import { builtInRule } from '../../src/formats/rules/built-in.ts'
import { LIBRARY } from '../../src/library/patterns.ts'
import { boardOf, drawn, pointsOf } from '../support/objects.ts'
import { fixture } from '../support/patterns.ts'

const GUN = LIBRARY.find(({ name }) => name === 'Gosper glider gun').rle

test.each([
  ['gun-and-far-eater.rle', 755],
  ['glider-hits-gun.rle', 1252],
])('%s is no gun: it settles at %i', async (name, lifespan) => {
  expect(await identify(await parse(fixture(`misreads/${name}`)))).toMatchObject({
    kind: 'methuselah',
    lifespan,
  })
})

test('a gun on a torus is a gun, also across a seam', async () => {
  const points = pointsOf(parsePattern(GUN).cells)
  for (const shift of [0, 20]) {
    const cells = points.map(([x, y]) => [((x + shift + 32) % 64) - 32, y])
    expect(await identify(fromCells(cells, { width: 64, height: 64 }))).toMatchObject({
      kind: 'gun',
      period: 30,
    })
  }
})

test('a gun’s end block stands for the gun, and a lone block for itself', () => {
  const world = parseWorld('B3/S23')
  const { cells } = boardOf(world, pointsOf(parsePattern(GUN).cells), drawn(['OO', 'OO'], -40, 0))
  const sizeOf = (x, y) => measure(pickCells(world, cells, { box: rect(x, y, 2, 2), period: 1 })).population
  expect([sizeOf(0, 4), sizeOf(34, 2), sizeOf(-40, 0)]).toEqual([36n, 36n, 4n])
})

test('a glider beside a spaceship is several objects', async () => {
  expect(await identify(await parse('3o$o$bo20$bo2bo$o$o3bo$4o!'))).toEqual({ kind: 'several objects' })
})

test('a series ends on its last generation, and a figure’s has the peak', async () => {
  const pattern = await parse('b2o$2o$bo!')
  const rows = await series(pattern, { generations: 25, every: 10 })
  expect(rows.map(({ generation }) => generation)).toEqual([0n, 10n, 20n, 25n])
  const source = unwrapPattern(pattern)
  const drawnRows = await recordSeries(new Replay(await buildTwinEngine(source), patternTimeline(source)), {
    to: 1103n,
    every: 100n,
    peakWithin: 2000n,
  })
  expect(drawnRows.find(({ population }) => population === 319n).generation).toBe(821n)
})

test('a rule is mutated in its own notation, or refused', async () => {
  const tlife = parseRule('B3/S2-i34q')
  let seed = 7
  const { rule } = await findLivelyRule(tlife, () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647)
  const changed = parseRule(rule).table.filter((lives, i) => lives !== tlife.table[i]).length
  expect([changed > 0, changed <= 24, neighbourCounts(parseRule(rule))]).toEqual([true, true, null])
  await expect(findLivelyRule(builtInRule('WireWorld'))).rejects.toThrow('cannot be mutated')
})
