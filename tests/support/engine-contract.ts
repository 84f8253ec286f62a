// What every engine must do. Each check compares an engine with the reference engine, or with a known result.
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { measure, toBitmap } from '../../src/core/cells.ts'
import { contains, rect } from '../../src/core/rect.ts'
import { crop } from '../../src/core/reshape.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { anyCells, listCells, picture, step } from './cells.ts'
import { gridKinds, RULE_FAMILIES } from './worlds.ts'

export const GLIDER = ['.O.', '..O', 'OOO']

export function soupFor({ grid }, seed, density = 0.4) {
  return {
    width: grid?.width ?? 40,
    height: grid?.height ?? 27,
    seed: String(seed),
    density,
    symmetry: 'none',
  }
}

export async function expectSameBoard(engine, oracle) {
  const [actual, expected] = [await engine.read(), await oracle.read()]
  const extent = measure(expected.cells)
  expect(await engine.stats()).toEqual({ generation: expected.generation, ...extent })
  expect(actual.generation).toBe(expected.generation)
  expect(measure(actual.cells)).toEqual(extent)
  if (!extent.bounds) return
  const [got, want] = [actual, expected].map(
    ({ cells }) => toBitmap(cells, extent.bounds, expected.cells.planes).words,
  )
  expect(
    got.findIndex((word, i) => word !== want[i]),
    'the first word that differs',
  ).toBe(-1)
}

/** Runs `script` on an engine and an oracle. The script calls `both` for each action, and the boards are compared after it. */
export async function compare(create, worldText, script, oracleKind = 'reference') {
  const world = typeof worldText === 'string' ? parseWorld(worldText) : worldText
  const engines = [await create(world), await buildEngine(world, oracleKind)]
  try {
    await script(async (action) => {
      for (const engine of engines) await action(engine)
      await expectSameBoard(...engines)
    }, world)
  } finally {
    for (const engine of engines) engine.dispose()
  }
}

/**
 * `create(world)` makes the engine. `finite` and `families` say what it supports, and `runs` how many random
 * cases each property gets.
 */
export function engineContract(
  name,
  create,
  {
    finite = true,
    families = Object.keys(RULE_FAMILIES),
    runs = 8,
    texelsOf = (sample) => sample.texels,
  } = {},
) {
  const check = (...args) =>
    fc.assert(fc.asyncProperty(...args), { seed: 1970, numRuns: runs, endOnFailure: true })
  const counts = fc.array(fc.integer({ min: 1, max: 45 }), { minLength: 1, maxLength: 3 })
  const runSoup = (worldText, seed, steps) =>
    compare(create, worldText, async (both, world) => {
      await both((engine) => engine.load(soupFor(world, seed)))
      for (const count of steps) await both((engine) => step(engine, count))
    })
  const finiteGrids = finite ? Object.entries(gridKinds()) : []
  const anyGrid = fc.oneof(fc.constant(''), ...finiteGrids.map(([, grid]) => grid))

  describe(`${name} keeps the engine contract`, () => {
    test.each(families)('%s rules match the reference', (family) =>
      check(RULE_FAMILIES[family], anyGrid, fc.nat(), counts, (rule, grid, seed, steps) =>
        runSoup(rule + grid, seed, steps),
      ),
    )

    test.each([['unbounded', fc.constant('')], ...finiteGrids])('%s edges match the reference', (_, grids) =>
      check(fc.constantFrom('B3/S23', 'B34/S345'), grids, fc.nat(), counts, (rule, grid, seed, steps) =>
        runSoup(rule + grid, seed, steps),
      ),
    )

    test('edits between steps match the reference', () => {
      const [place, side] = [fc.integer({ min: -60, max: 40 }), fc.integer({ min: 1, max: 70 })]
      const edit = fc.oneof(
        fc.record({ kind: fc.constantFrom('paint', 'erase'), cells: anyCells() }),
        fc.tuple(place, place, side, side).map((box) => ({ kind: 'clear', rect: rect(...box) })),
      )
      const rules = fc.constantFrom('B3/S23', ...(families.includes('generations') ? ['345/2/4'] : []))
      return check(
        rules,
        anyGrid,
        fc.array(fc.tuple(edit, fc.nat(20)), { minLength: 1, maxLength: 4 }),
        (rule, grid, script) =>
          compare(create, rule + grid, async (both, world) => {
            await both((engine) => engine.load(soupFor(world, 'edits')))
            for (const [change, count] of script) {
              await both((engine) => engine.write(change))
              await both((engine) => step(engine, count))
            }
          }),
      )
    })

    test.each(finite ? [':T400,290', ':K290*,290', ':P290,290'] : [''])(
      'a lone pattern is followed across %s, counted or not',
      (grid) =>
        compare(create, `B3/S23${grid}`, async (both) => {
          await both((engine) => engine.load({ generation: 0n, cells: picture(GLIDER, 100n, 120n) }))
          for (const count of [1, 100, 40]) {
            await both(async (engine) => {
              const counting = engine.stats()
              await step(engine, count)
              await engine.write({ kind: 'paint', cells: picture(['OOO'], BigInt(-count), -140n) })
              await counting
            })
          }
        }),
    )

    test('it starts empty, and stays so', async () => {
      const engine = await create(parseWorld('B3/S23'))
      await step(engine, 9)
      expect(await engine.stats()).toEqual({ generation: 9n, population: 0n, bounds: null })
      engine.dispose()
    })

    test('a glider flies on from coordinates and a generation beyond 2^53', async () => {
      const far = 2n ** 70n + 1n
      const engine = await create(parseWorld('B3/S23'))
      await engine.load({ generation: far, cells: picture(GLIDER, far, -far) })
      await step(engine, 1000)
      const { generation, cells } = await engine.read()
      expect(generation).toBe(far + 1000n)
      expect(listCells(cells)).toEqual(listCells(picture(GLIDER, far + 250n, -far + 250n)))
      engine.dispose()
    })

    test('a query left pending describes the board as it was when asked', async () => {
      const engine = await create(parseWorld('B3/S23'))
      await engine.load(soupFor({}, 'pending'))
      const before = await engine.read()
      const window = rect(-7, -3, 19, 11)
      const [part, stats] = [engine.read(window), engine.stats()]
      await step(engine, 10)
      expect(listCells((await part).cells)).toEqual(listCells(crop(before.cells, window)))
      expect(await stats).toEqual({ generation: 0n, ...measure(before.cells) })
      engine.dispose()
    })

    test.each([0, 1, 3, 6, 8])('a sample at level %i covers a lone glider', async (level) => {
      const engine = await create(parseWorld('B3/S23'))
      await engine.load({ generation: 5n, cells: picture(GLIDER, 10n, -20n) })
      const sample = await engine.sample(rect(-100, -100, 200, 200), level)
      const covered = rect(sample.x, sample.y, sample.width << sample.level, sample.height << sample.level)
      expect(sample).toMatchObject({ generation: 5n, level })
      expect(contains(covered, rect(10, -20, 3, 3))).toBe(true)
      const blockOf = (cell) => {
        const [x, y] = cell
          .split(',')
          .map((value, i) => (Number(value) - Number([sample.x, sample.y][i])) >> level)
        return y * sample.width + x
      }
      const texels = await texelsOf(sample)
      const lit = [...texels.keys()].filter((i) => i % 4 === 0 && texels[i] > 0).map((i) => i / 4)
      expect(new Set(lit)).toEqual(new Set(listCells(picture(GLIDER, 10n, -20n)).map(blockOf)))
      engine.dispose()
    })
  })
}
