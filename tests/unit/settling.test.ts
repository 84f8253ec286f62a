import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { takeCensus } from '../../src/analysis/census/census.ts'
import { formedAt } from '../../src/analysis/census/formation.ts'
import { boxOf } from '../../src/analysis/census/report.ts'
import { runUntilSettled } from '../../src/analysis/settling/run-until-settled.ts'
import { SettlingFilter } from '../../src/analysis/settling/settling-filter.ts'
import { proveSettled, settledAt } from '../../src/analysis/settling/settling.ts'
import { summariseSweep, sweepCsv, sweepSoup } from '../../src/analysis/search/sweep.ts'
import { measure, toBitmap } from '../../src/core/cells.ts'
import { snapshotOf } from '../../src/core/engine.ts'
import { gridRect } from '../../src/core/grid.ts'
import { expand } from '../../src/core/rect.ts'
import { crop } from '../../src/core/reshape.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { DEFAULT_SOUP, withOptions, worldOf } from '../../src/core/settings.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { listCells, step } from '../support/cells.ts'
import { GLIDER, soupFor } from '../support/engine-contract.ts'
import {
  after,
  boardOf,
  coded,
  drawn,
  fromLibrary,
  KNOWN_OBJECTS,
  R_PENTOMINO,
  shifted,
  turned,
} from '../support/objects.ts'
import { gridKinds } from '../support/worlds.ts'

const PLANE = parseWorld('B3/S23')
const BLOCK = ['OO', 'OO']
const GUN = fromLibrary('Gosper glider gun')
const EATER = ['OO', 'O.O', '..O', '..OO']

function prove(worldText, ...parts) {
  const world = parseWorld(worldText)
  return proveSettled(world, boardOf(world, ...parts))
}

async function settle(world, start, maxGenerations = 20_000n, kind = 'cpu') {
  const engine = await buildEngine(world, kind)
  await engine.load(start)
  return runUntilSettled(engine, world, { maxGenerations })
}

describe('a proof of settling', () => {
  test('gives the period of everything but the spaceships', async () => {
    const parts = [
      drawn(['OOO']),
      coded(KNOWN_OBJECTS.Pulsar, 20, 0),
      coded(KNOWN_OBJECTS.Pentadecathlon, 0, 30),
    ]
    const leaving = drawn(GLIDER, 60, 60)
    expect(await prove('B3/S23', ...parts, leaving)).toEqual({ period: 30, spaceships: 1, empty: false })
    expect(await prove('B3/S23:T9,9')).toEqual({ period: 1, spaceships: 0, empty: true })
  })

  test('is not hidden by a glider that circles a board for ever', async () => {
    const circling = { period: 1, spaceships: 1, empty: false }
    expect(await prove('B3/S23:T256,256', drawn(GLIDER), drawn(BLOCK, 100, 10))).toEqual(circling)
    expect(await prove('B3/S23:K64*,64', drawn(GLIDER), drawn(BLOCK, 30, 10))).toEqual(circling)
    expect(await prove('B3/S23:T50001,50000', drawn(GLIDER))).toEqual(circling)
  })

  test.each([
    ['a block, after many laps of a torus', 'B3/S23:T96,95', drawn(BLOCK, 50, 10)],
    ['a dead edge', 'B3/S23:P500,500', []],
    ['a block a billion cells away', 'B3/S23', drawn(BLOCK, 1e9, 1e9)],
    ['another glider a billion cells away', 'B3/S23', shifted(turned(drawn(GLIDER), 1), 1e9, 0)],
  ])('fails while a glider is on course for %s', async (_, world, target) => {
    expect(await prove(world, drawn(GLIDER), target)).toBeNull()
  })

  test('tells each near miss from each hit', async () => {
    const blinker = drawn(['OOO'])
    for (let lane = -9; lane <= 9; lane++) {
      const target = shifted(blinker, 20 + lane, 20)
      const later = await after(PLANE, boardOf(PLANE, drawn(GLIDER), target), 160)
      const missed = listCells(boardOf(PLANE, drawn(GLIDER, 40, 40), target).cells)
      const expected = String(listCells(later.cells)) === String(missed)
      expect((await prove('B3/S23', drawn(GLIDER), target)) !== null, `lane ${lane}`).toBe(expected)
    }
  })

  test('fails for a gun, but holds once an eater takes its gliders', async () => {
    expect(await prove('B3/S23', GUN)).toBeNull()
    const start = boardOf(PLANE, GUN, drawn(EATER, 44, 30), drawn(GLIDER, 200, 0))
    const proof = await proveSettled(PLANE, await after(PLANE, start, 300))
    expect(proof).toEqual({ period: 30, spaceships: 1, empty: false })
  })
})

describe('the first settled generation', () => {
  test('is exact where oscillators of many periods make a long one together', async () => {
    const world = parseWorld('B2-a/S12:P300,300')
    const soup = soupFor(world, 'periods', 0.5)
    const { generation, period } = (await settle(world, soup)).settled
    const comesBack = async (from, steps) => {
      const start = await after(world, soup, from)
      return String(listCells(start.cells)) === String(listCells((await after(world, start, steps)).cells))
    }
    expect(period).toBeGreaterThan(120)
    expect(await comesBack(generation, period)).toBe(true)
    expect(await comesBack(generation, period / 2)).toBe(false)
    expect(await comesBack(generation - 1n, period)).toBe(false)
  })

  test.each(['cpu', 'hashlife'])('is 1,103 for the R-pentomino on the %s engine', async (kind) => {
    const { settled } = await settle(PLANE, boardOf(PLANE, drawn(R_PENTOMINO)), 20_000n, kind)
    expect(settled).toMatchObject({ generation: 1103n, period: 2 })
  })

  test("is 5,206 for Charles Corderman's acorn, and 130 for the diehard", async () => {
    const acorn = boardOf(PLANE, drawn(['.O', '...O', 'OO..OOO']))
    const diehard = boardOf(PLANE, drawn(['......O', 'OO', '.O...OOO']))
    expect((await settle(PLANE, acorn)).settled.generation).toBe(5206n)
    expect((await settle(PLANE, diehard)).settled).toMatchObject({ generation: 130n, period: 1 })
  })

  test('is found from a snapshot a trillion generations later, with only the start to go back to', async () => {
    const start = { ...boardOf(PLANE, drawn(R_PENTOMINO)), generation: 7n }
    const late = await after(PLANE, start, 10n ** 12n, 'hashlife')
    expect(await settledAt(PLANE, late, async () => start, 7n)).toBe(1110n)
  })

  test('is the start for a board that never changes, and unknown at the limit for one that is still active', async () => {
    expect(
      (await settle(PLANE, { ...boardOf(PLANE, drawn(BLOCK)), generation: 9n })).settled.generation,
    ).toBe(9n)
    const cutShort = await settle(PLANE, boardOf(PLANE, drawn(R_PENTOMINO)), 1102n)
    expect(cutShort).toMatchObject({ settled: null, snapshot: { generation: 1102n } })
    expect((await settle(PLANE, boardOf(PLANE, drawn(R_PENTOMINO)), 1103n)).settled.generation).toBe(1103n)
  })

  test('on a small board is the first generation that ever comes back, under any edges and kind of rule', () => {
    const rules = fc.constantFrom('B3/S23', 'B3/S23', 'B36/S125', '/2/3', 'B0123478/S01234678', 'B2/S34H')
    const grids = fc.oneof(...Object.values(gridKinds(fc.integer({ min: 1, max: 20 }))))
    return fc.assert(
      fc.asyncProperty(rules, grids, fc.nat(), async (rule, grid, seed) => {
        const world = parseWorld(rule + grid)
        const engine = await buildEngine(world, 'cpu')
        await engine.load(soupFor(world, seed))
        const firstSeen = new Map()
        let expected
        while (expected === undefined) {
          fc.pre(firstSeen.size < 3000)
          const { cells, generation } = await engine.read()
          const key = toBitmap(cells, gridRect(world.grid)).words.join()
          expected = firstSeen.get(key)
          firstSeen.set(key, generation)
          await step(engine, 1)
        }
        expect((await settle(world, soupFor(world, seed), 3000n)).settled?.generation).toBe(expected)
      }),
      { seed: 6, numRuns: 150, endOnFailure: true },
    )
  })
})

describe('the screen', () => {
  const dueSamples = (populations) => {
    const screen = new SettlingFilter()
    return populations.flatMap((population, i) => (screen.add(BigInt(i * 7), BigInt(population)) ? [i] : []))
  }
  const samples = (length, population) => Array.from({ length }, (_, i) => population(i))

  test('stays quiet while the population keeps changing, and speaks soon after it repeats or dies', () => {
    expect(dueSamples(samples(500, (i) => 90_000 - 13 * i))).toEqual([])
    expect(dueSamples(samples(60, (i) => (i < 50 ? 900 - i : [48, 56, 72][i % 3])))).toEqual([57])
    expect(dueSamples([9, 5, 0])).toEqual([2])
  })

  test('asks less and less often while proofs fail', () => {
    expect(dueSamples(samples(1000, () => 5))).toEqual([5, 9, 17, 33, 65, 129, 257, 513, 769])
  })

  test('takes no notice of a paused board', () => {
    const screen = new SettlingFilter()
    expect(samples(50, () => screen.add(3n, 100n))).not.toContain(true)
  })
})

test('each object of the R-pentomino is traced to the generation it formed in, with few replays', async () => {
  const engine = await buildEngine(PLANE, 'cpu')
  await engine.load(boardOf(PLANE, drawn(R_PENTOMINO)))
  const history = []
  for (; history.length <= 1200; await step(engine, 1)) history.push(await engine.read())
  const report = takeCensus(PLANE, history[1200])
  const resting = report.groups.filter(({ kind }) => kind !== 'spaceship')
  expect(resting).toHaveLength(6)
  for (const group of resting) {
    for (let index = 0; index < group.count; index++) {
      const box = boxOf(report, group, index)
      let replays = 0
      const cellsAt = async (generation) => (replays++, history[generation])
      const formed = Number(
        (await formedAt({ box, period: group.period }, PLANE, 1200n, 0n, cellsAt)).generation,
      )
      const showsIt = (generation, window) => {
        const [then, now] = [generation, 1200 - (generation % 2)].map((g) => crop(history[g].cells, window))
        return String(listCells(then)) === String(listCells(now))
      }
      expect(showsIt(formed - 1, expand(box, 1n))).toBe(false)
      for (const generation of [formed + 2, formed + 3]) expect(showsIt(generation, box)).toBe(true)
      expect(replays).toBeLessThanOrEqual(7)
    }
  }
})

test('an object that was always there, across a seam, formed at the first generation', async () => {
  const world = parseWorld('B3/S23:K30*,30')
  const start = boardOf(world, coded(KNOWN_OBJECTS.Beacon, -2, -2))
  const cellsAt = (generation) => after(world, start, generation)
  const report = takeCensus(world, await cellsAt(501n))
  const box = boxOf(report, report.groups[0], 0)
  expect(await formedAt({ box, period: 2 }, world, 501n, 4n, cellsAt)).toEqual({ generation: 4n, box })
  await expect(formedAt({ box: { ...box, y: 0n }, period: 2 }, world, 501n, 4n, cellsAt)).rejects.toThrow(
    /No such object/,
  )
})

describe('a sweep', () => {
  test("gives a soup's final density and settling time, or says that it had not settled", async () => {
    const settings = withOptions(DEFAULT_SOUP, { width: 48, height: 40, density: 0.3, seed: 'a' })
    const world = worldOf(settings)
    const engine = await buildEngine(world, 'cpu')
    const run = await sweepSoup(engine, settings, { maxGenerations: 10_000n })
    const boardAt = (generation) => after(world, snapshotOf(soupFor(world, 'a', 0.3)), generation)
    expect(run.finalDensity).toBe(Number(measure((await boardAt(24_000)).cells).population) / (48 * 40))
    expect(await proveSettled(world, await boardAt(run.settledAt))).not.toBeNull()
    expect(await proveSettled(world, await boardAt(run.settledAt - 1))).toBeNull()
    expect((await sweepSoup(engine, settings, { maxGenerations: 20n })).settledAt).toBeNull()
  })

  test('is summed up by starting density, with no mean settling time unless every run settled', () => {
    const runs = [
      [0.5, 0.25, 100],
      [0.1, 0.125, null],
      [0.5, 0.75, 300],
      [0.5, 0.5, null],
      [0.7, 0.5, 100],
      [0.7, 0.5, 300],
    ].map(([density, finalDensity, time]) => ({ density, seed: 's', finalDensity, settledAt: time }))
    expect(sweepCsv(summariseSweep(runs), DEFAULT_SOUP, '=1..3').split('\n')).toEqual([
      'density,runs,unsettled,final_density,final_density_error,settled_at,settled_at_error,settled_at_median,rule,size,edges,seeds',
      "0.1,1,1,0.125,,,,,B3/S23,1024x1024,torus,'=1..3",
      `0.5,3,1,0.5,${Math.sqrt(0.0625 / 3)},,,300,B3/S23,1024x1024,torus,'=1..3`,
      "0.7,2,0,0.5,0,200,100,200,B3/S23,1024x1024,torus,'=1..3",
      '',
    ])
  })
})
