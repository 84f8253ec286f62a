import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fold } from '../../src/analysis/tiles/cover.ts'
import { Simulation } from '../../src/analysis/tiles/simulation.ts'
import { loadTiles, originOf } from '../../src/analysis/tiles/tiles.ts'
import { snapshotOf } from '../../src/core/engine.ts'
import { wrap } from '../../src/core/grid.ts'
import { parseRule, parseWorld } from '../../src/core/rule.ts'
import { backgroundOf } from '../../src/core/rules/background.ts'
import { soupFor } from '../support/engine-contract.ts'
import { after } from '../support/objects.ts'
import { gridKinds, RULE_FAMILIES } from '../support/worlds.ts'

const anyFiniteGrid = fc.oneof(...Object.values(gridKinds()))

async function expectSameRun(worldText, seed, generations, oracle) {
  const world = parseWorld(worldText)
  const start = snapshotOf(soupFor(world, seed))
  const origin = originOf(world, start.cells)
  const run = new Simulation(world.rule, loadTiles(world, start.cells, origin)).advance(generations)
  const expected = loadTiles(world, (await after(world, start, generations, oracle)).cells, origin)
  expect(run.tiles.equals(expected)).toBe(true)
  expect(run.population).toBe(expected.bitCount())
}

test.each(Object.keys(RULE_FAMILIES))(
  'the tile simulation matches the reference under %s rules',
  (family) => {
    const grids = fc.oneof(fc.constant(''), anyFiniteGrid)
    // A background that alternates is left to the engines.
    const rules = RULE_FAMILIES[family].filter((rule) => backgroundOf(parseRule(rule)) !== 'alternating')
    return fc.assert(
      fc.asyncProperty(rules, grids, fc.nat(), fc.nat(25), (rule, grid, seed, generations) =>
        expectSameRun(rule + grid, seed, generations, 'reference'),
      ),
      { seed: 6, numRuns: 10, endOnFailure: true },
    )
  },
)

test.each([['unbounded', fc.constant('')], ...Object.entries(gridKinds())])(
  'tiles fall asleep and wake correctly over a long run with %s edges',
  (_, grids) =>
    fc.assert(
      fc.asyncProperty(grids, fc.nat(), (grid, seed) => expectSameRun(`B3/S23${grid}`, seed, 1501, 'cpu')),
      { seed: 6, numRuns: 4, endOnFailure: true },
    ),
)

test('a place at any distance has the same neighbours as the cell it folds onto', () => {
  const place = fc.integer({ min: -30, max: 30 })
  const { dead: _, ...joined } = gridKinds(fc.integer({ min: 1, max: 9 }))
  const around = (locate, x, y) =>
    [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => String(locate(x + dx, y + dy)))).sort()
  fc.assert(
    fc.property(fc.oneof(...Object.values(joined)), place, place, (suffix, x, y) => {
      const { grid } = parseWorld(`B3/S23${suffix}`)
      const onBoard = around((u, v) => wrap(grid, u, v), ...fold(grid, x, y))
      expect(around((u, v) => fold(grid, u, v), x, y)).toEqual(onBoard)
    }),
    { seed: 6, numRuns: 1000 },
  )
})
