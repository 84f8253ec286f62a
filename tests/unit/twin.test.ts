// Twins and series.
import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { recordSeries, seriesCsv } from '../../src/analysis/series.ts'
import { findTellingCell } from '../../src/analysis/telling-cell.ts'
import { NO_CELLS, translate } from '../../src/core/cells.ts'
import { differing } from '../../src/core/compare.ts'
import { snapshotOf } from '../../src/core/engine.ts'
import { centredRect } from '../../src/core/rect.ts'
import { LIFE, parseWorld } from '../../src/core/rule.ts'
import { NO_POPULATIONS } from '../../src/core/scene.ts'
import { DEFAULT_SOUP, withOptions } from '../../src/core/settings.ts'
import { isDrawing, soupTimeline, twinAt, withTwin } from '../../src/core/timeline.ts'
import { buildTwinEngine } from '../../src/engines/catalogue.ts'
import { readScene } from '../../src/formats/read.ts'
import { sceneLink } from '../../src/formats/saved/link.ts'
import { encodeScene } from '../../src/formats/saved/scene-writer.ts'
import { createEngine, fromCells, series, soup } from '../../src/index.ts'
import { anyCells, listCells, picture, step } from '../support/cells.ts'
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
  const edit = fc.oneof(
    place.map((cell) => ({ kind: 'twin', cell })),
    place.map(({ x, y }) => ({ kind: 'paint', cells: picture(GLIDER, x, y) })),
    fc.constant({ kind: 'twin' }),
  )
  const timed = fc.array(fc.record({ generation: fc.bigInt(1n, 20n), edit }), { maxLength: 3 })
  const property = fc.asyncProperty(
    fc.nat(),
    place,
    timed,
    fc.constantFrom(1, 2, 7),
    async (seed, cell, later, every) => {
      const edits = [
        { generation: 0n, edit: { kind: 'twin', cell } },
        ...later.sort((a, b) => Number(a.generation - b.generation)),
      ]
      const timeline = { origin: { world, start: soupFor(world, seed) }, edits }
      const engine = await buildTwinEngine(world, kind)
      expect(await recordSeries(engine, timeline, { to: 24n, every: BigInt(every) })).toEqual(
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
    const cell = await findTellingCell(LIFE, start.cells, { x: 0n, y: 0n })
    const timeline = withTwin({ origin: { world, start }, edits: [] }, cell)
    const run = await referenceRun(timeline, 50)
    expect(run[50].differing.length).toBeGreaterThan(20)
    const engine = await buildTwinEngine(world, kind)
    await recordSeries(engine, timeline, { to: 30n, every: 30n })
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
  const timeline = withTwin(soupTimeline(settings), twin)
  const pattern = { rule: LIFE, grid: null, cells: picture(GLIDER), generation: 7n }
  const stored = [
    `#${await sceneLink({ generation: 20n, soup: settings }, { twin })}`,
    `#${await sceneLink({ generation: 20n, pattern }, { twin })}`,
    encodeScene({ generation: 20n, history: { timeline, populations: NO_POPULATIONS } }),
    // This file stands for what users already hold. Never regenerate it.
    readFileSync(new URL('../fixtures/stored/twin-v3.simmer', import.meta.url)),
  ]
  const scenes = await Promise.all(stored.map((each) => readScene(each)))
  for (const { generation, history } of scenes)
    expect([generation, twinAt({ ...history, generation })]).toEqual([20n, { ...twin, isPure: true }])
  expect(scenes[1].history.timeline.origin.start.generation).toBe(7n)
  expect(isDrawing(timeline)).toBe(false)
  expect(twinAt({ ...(await readScene('#seed=a&twin=1,-2')).history, generation: 0n })).toMatchObject({
    x: 1n,
    y: -2n,
  })
  for (const value of ['1', '1,b', '1,2,3,4'])
    await expect(readScene(`#seed=a&twin=${value}`)).rejects.toThrow(/not valid/)
})
