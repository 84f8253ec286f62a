// Twins and series.
import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findSensitiveCell } from '../../src/analysis/sensitive-cell.ts'
import { recordSeries, seriesCsv } from '../../src/analysis/series.ts'
import { NO_CELLS, translate } from '../../src/core/cells.ts'
import { differing } from '../../src/core/compare.ts'
import { snapshotOf } from '../../src/core/engine.ts'
import { centredRect } from '../../src/core/rect.ts'
import { LIFE, parseWorld } from '../../src/core/rule.ts'
import { DEFAULT_SOUP, withOptions } from '../../src/core/settings.ts'
import { patternDocument, revised, soupDocument } from '../../src/document/document.ts'
import { isDrawing } from '../../src/document/timeline.ts'
import { buildTwinEngine } from '../../src/engines/catalogue.ts'
import { Replay } from '../../src/engines/replay.ts'
import { readDocument } from '../../src/formats/read.ts'
import { encodeDocument } from '../../src/formats/saved/board-writer.ts'
import { createEngine, fromCells, series, soup } from '../../src/index.ts'
import { anyCells, listCells, picture, step } from '../support/cells.ts'
import { linkTo, paint } from '../support/documents.ts'
import { GLIDER, soupFor } from '../support/engine-contract.ts'
import { differences, referenceRun, rowsOf } from '../support/twins.ts'

const place = fc.record({ x: fc.bigInt(-5n, 5n), y: fc.bigInt(-5n, 5n) })

test('two trees are compared cell by cell, wherever each is rooted', () => {
  const shift = fc.constantFrom(0n, 1n, -37n, 2n ** 70n)
  const property = fc.property(
    anyCells(5),
    fc.oneof(anyCells(3), fc.constant(NO_CELLS)),
    shift,
    (a, cells, by) => {
      const b = translate(cells, by, -by)
      const [found, expected] = [differing(a, b), differences(listCells(a), listCells(b))]
      if (by < 100n) expect(listCells(found)).toEqual(expected)
      expect(differing(found, differing(b, a)).root).toBe(0)
      expect(differing(a, a).root).toBe(0)
    },
  )
  fc.assert(property, { seed: 1970, numRuns: 60 })
})

test.each([
  ['B3/S23:T45,33', 'cpu'],
  ['B3/S23:K30*,24', 'cpu'],
  ['B3/S23', 'cpu'],
  ['B3/S23', 'hashlife'],
  ['B36/S23', undefined],
  ['345/2/4:P40,30', 'cpu'],
  ['B017/S1', 'cpu'],
  ['R2,C0,S5-9,B6-8:T40,30', 'cpu'],
])('under %s on %s, a series with twins and edits equals the reference', (text, kind) => {
  const world = parseWorld(text)
  const edit = place.map(({ x, y }) => paint(GLIDER, x, y))
  const timed = fc.array(fc.record({ generation: fc.bigInt(1n, 20n), edit }), { maxLength: 3 })
  const property = fc.asyncProperty(
    fc.nat(),
    place,
    timed,
    fc.constantFrom(1, 2, 7),
    async (seed, cell, later, every) => {
      const edits = revised(later.sort((a, b) => Number(a.generation - b.generation)))
      const timeline = {
        origin: { revision: 'start', world, start: soupFor(world, seed) },
        edits,
        twin: { ...cell, generation: BigInt(seed % 9) },
      }
      const engine = await buildTwinEngine(world, kind)
      expect(await recordSeries(new Replay(engine, timeline), { to: 24n, every: BigInt(every) })).toEqual(
        rowsOf(await referenceRun(timeline, 24), every),
      )
      expect((await engine.stats()).generation).toBe(24n)
    },
  )
  return fc.assert(property, { seed: 1970, numRuns: 3 })
})

test.each(['cpu', 'hashlife'])(
  'on %s, a twin is sampled in the board’s blocks, even during a step, and is restored from a checkpoint',
  async (kind) => {
    const world = parseWorld('B3/S23')
    const start = snapshotOf(soupFor(world, 'a'))
    const cell = await findSensitiveCell(LIFE, start.cells, { x: 0n, y: 0n })
    const timeline = { origin: { world, start }, edits: [], twin: { ...cell, generation: 0n } }
    const run = await referenceRun(timeline, 50)
    expect(run[50].differing.length).toBeGreaterThan(20)
    const engine = await buildTwinEngine(world, kind)
    await recordSeries(new Replay(engine, timeline), { to: 30n, every: 30n })
    const checkpoint = await engine.readBoth()
    await engine.load(start)
    expect((await engine.sample(centredRect(200, 200), 0)).difference).toBeUndefined()
    await engine.load(checkpoint)
    for (const level of [0, 2]) {
      const [, sample] = await Promise.all([
        step(engine, 10),
        engine.advance(0n, 0).then(() => engine.sample(centredRect(200, 200), level)),
      ])
      const { x, y, width, texels } = sample.difference
      const side = 2 ** sample.level
      const blockOf = (at) =>
        at
          .split(',')
          .map((value, i) => Math.floor((value - Number([x, y][i])) / side))
          .join()
      const lit = [...texels.keys()]
        .filter((i) => texels[i] > 0)
        .map((i) => [(i / 4) % width, Math.floor(i / 4 / width)].join())
      expect(new Set(lit)).toEqual(new Set(run[sample.generation].differing.map(blockOf)))
      expect([Number(x - sample.x) % side, Number(y - sample.y) % side].map(Math.abs)).toEqual([0, 0])
    }
    expect((await engine.stats()).differing).toBe(BigInt(run[50].differing.length))
  },
)

test('a twin that has healed leaps as far as its board', async () => {
  const engine = await createEngine(
    fromCells([
      [0, 0],
      [1, 0],
      [2, 0],
    ]),
    { flip: [9, 9] },
  )
  expect((await engine.stats()).differing).toBe(1n)
  await engine.step(10n ** 30n)
  expect(await engine.stats()).toMatchObject({ generation: 10n ** 30n, differing: 0n })
})

test('bad options are refused with the reason', async () => {
  const board = soup({ width: 8, height: 8 })
  await expect(createEngine(board, { flip: [4, 0] })).rejects.toThrow(/\(4, 0\).*not on the board/)
  await expect(series(board, { generations: 1, flip: [0.5, 0] })).rejects.toThrow(/flip value "0.5,0"/)
  await expect(series(board, { generations: 1, every: 0 })).rejects.toThrow(/every value "0"/)
  await expect(series(board, { generations: 10 ** 9 })).rejects.toThrow(/too long/)
})

test('several runs share one table', () => {
  const row = (generation, more) => ({ generation, population: 5n, births: 2n, deaths: 1n, ...more })
  expect(seriesCsv([[row(0n), row(1n, { differing: 1n })], [row(0n)]]).split('\n')).toEqual([
    'generation,population,births,deaths,differing,population_2,births_2,deaths_2',
    '0,5,2,1,,5,2,1',
    '1,5,2,1,1,,,',
    '',
  ])
})

test('a twin goes into links and saved boards, and is no drawing', async () => {
  const settings = withOptions(DEFAULT_SOUP, { width: 40, height: 30 })
  const twin = { x: -3n, y: 4n, generation: 7n }
  const seeded = { ...soupDocument(settings), twin, generation: 20n }
  const drawing = {
    ...patternDocument({ rule: LIFE, grid: null, cells: picture(GLIDER), generation: 7n }),
    twin,
    generation: 20n,
  }
  const stored = [
    await linkTo(seeded),
    await linkTo(drawing),
    encodeDocument(seeded),
    // This file stands for what users already hold. Never regenerate it.
    readFileSync(new URL('../fixtures/stored/twin-v3.simmer', import.meta.url)),
  ]
  for (const each of stored)
    expect(await readDocument(each)).toMatchObject({ generation: 20n, twin, edits: [] })
  expect(isDrawing(seeded)).toBe(false)
  expect((await readDocument('#seed=a&twin=1,-2')).twin).toEqual({ x: 1n, y: -2n, generation: 0n })
  for (const value of ['1', '1,b', '1,2,3,4'])
    await expect(readDocument(`#seed=a&twin=${value}`)).rejects.toThrow(/not valid/)
})
