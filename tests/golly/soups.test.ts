import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parse, unwrapPattern } from '../../src/api/pattern.ts'
import { translate } from '../../src/core/cells.ts'
import { gridSuffix } from '../../src/core/grid.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { soupCells } from '../../src/core/soup.ts'
import { writePattern } from '../../src/formats/patterns/write.ts'
import { builtInRule } from '../../src/formats/rules/built-in.ts'
import { ruleIn } from '../../src/formats/rules/find.ts'
import { listCells } from '../support/cells.ts'
import { soupFor } from '../support/engine-contract.ts'
import { gollyFile, runGolly } from '../support/golly.ts'
import { asText, fixture } from '../support/patterns.ts'
import { readPattern } from '../support/read-pattern.ts'
import { gridKinds, RULE_FAMILIES } from '../support/worlds.ts'
import { atOrigin, runSimmer } from './boards.ts'

const EDGE_KINDS = { unbounded: fc.constant(''), ...gridKinds() }
const FAMILIES = RULE_FAMILIES
const PAIRS = Object.keys(FAMILIES).flatMap((family) =>
  Object.keys(EDGE_KINDS).map((edges) => [family, edges]),
)

const check = (numRuns, ...args) =>
  fc.assert(fc.asyncProperty(...args), { seed: 2005, numRuns, endOnFailure: true })
const algorithmFor = ({ rule }, twoState = 'QuickLife') => (rule.states > 2 ? 'Generations' : twoState)

function soupIn(worldText, seed) {
  const world = parseWorld(worldText)
  return { ...world, generation: 0n, cells: soupCells(soupFor(world, seed)) }
}

async function expectSameRun(pattern, generation) {
  const { rule, grid } = pattern

  const saved = runGolly(writePattern(pattern, 'rle'), { generation, algorithm: algorithmFor(pattern) })
  const expected = listCells(atOrigin((await readPattern(saved)).cells))
  for (const kind of ['cpu', 'reference', ...(grid || rule.states > 2 ? [] : ['hashlife'])]) {
    const { cells } = await runSimmer(kind, pattern, generation)
    expect(listCells(atOrigin(cells)).join(' '), kind).toBe(expected.join(' '))
  }
}

test.each(PAIRS)('soups under %s rules with %s edges run as in bgolly', (family, edges) =>
  check(
    4,
    FAMILIES[family],
    EDGE_KINDS[edges],
    fc.nat(),
    fc.integer({ min: 1, max: 30 }),
    (rule, grid, seed, generations) => expectSameRun(soupIn(rule + grid, seed), generations),
  ),
)

test.each(Object.keys(EDGE_KINDS))(
  'under B0 with %s edges, bgolly’s own file opens and runs on as it does there',
  (edges) =>
    check(
      6,
      FAMILIES.b0,
      EDGE_KINDS[edges],
      fc.nat(),
      fc.integer({ min: 1, max: 9 }),
      async (rule, grid, seed, generation) => {
        // bgolly saves no position or generation, so both programs start this file afresh.
        const saved = runGolly(writePattern(soupIn(rule + grid, seed), 'rle'), { generation })
        const expected = await readPattern(runGolly(saved, { generation }))
        const { cells } = await runSimmer('cpu', await readPattern(saved), generation)
        expect(listCells(atOrigin(cells))).toEqual(listCells(atOrigin(expected.cells)))
      },
    ),
)

test.each(['rle', 'mc'])('History with walls runs as in bgolly, saved as %s by either', (format) =>
  check(6, fc.constantFrom('', ':T40,30', ':P33,31'), fc.nat(), async (grid, seed) => {
    const world = parseWorld(`LifeHistory${grid}`, builtInRule)
    const pattern = {
      ...world,
      generation: 0n,
      cells: soupCells({ width: 24, height: 20, seed: `${seed}`, density: 0.6, symmetry: 'none', states: 7 }),
    }
    const options = { generation: 9, algorithm: 'RuleLoader', format }
    const saved = runGolly(writePattern(pattern, format), options)
    const theirs = await readPattern(saved)
    expect(listCells(atOrigin(theirs.cells))).toEqual(
      listCells(atOrigin((await runSimmer('cpu', pattern, 9)).cells)),
    )
    const later = await readPattern(
      runGolly(saved, { ...options, generation: Number(theirs.generation) + 9 }),
    )
    expect(listCells(atOrigin((await runSimmer('cpu', theirs, 9)).cells))).toEqual(
      listCells(atOrigin(later.cells)),
    )
  }),
)

test('bgolly opens the macrocell of a two-state table', async () => {
  const table = asText(fixture('misreads/Maze.rule'))
  const pattern = unwrapPattern(await parse(fixture('misreads/table-named-like-preset.rle'), { table }))
  const saved = runGolly(writePattern(pattern, 'mc'), {
    generation: 8,
    algorithm: 'RuleLoader',
    rules: 'tests/fixtures/misreads',
  })
  expect((await parse(saved, { table })).population).toBe(183n)
})

test('Golly’s own Life.rule and LifeHistory.rule keep their census', () => {
  const [life, history] = ['Life', 'LifeHistory'].map((name) =>
    ruleIn(asText(gollyFile(`../Rules/${name}.rule`))),
  )
  expect([life.name, history.annotates.name]).toEqual(['B3/S23', 'B3/S23'])
})

// Under a parity rule every neighbour counts, so one wrong cell across a corner changes the result.
test.each(Object.entries(gridKinds(fc.integer({ min: 1, max: 9 }))))(
  'the corners of small %s grids join as in bgolly',
  (_, grids) =>
    check(60, grids, fc.nat(), fc.integer({ min: 1, max: 3 }), (grid, seed, generations) =>
      expectSameRun(soupIn(`B1357/S02468${grid}`, seed), generations),
    ),
)

describe('canonical spellings equal those of bgolly', () => {
  const expectSameSpelling = async (text) => {
    const world = parseWorld(text)
    const saved = runGolly(`x = 0, y = 0, rule = ${text}\n!\n`, { algorithm: algorithmFor(world) })
    expect(world.rule.name + gridSuffix(world.grid)).toBe(/rule = (\S+)/.exec(saved)[1])
  }
  test.each(Object.entries(RULE_FAMILIES))('for %s rules', (_, rules) => check(40, rules, expectSameSpelling))
  test.each(Object.entries(gridKinds()))('for %s grids', (_, grids) =>
    check(30, grids, (grid) => expectSameSpelling(`B3/S23${grid}`)),
  )
  test.each([
    '23/3',
    's32/b63',
    'b2s',
    '/2/3',
    'B2-ceikn/S21',
    'B3/S23:t30',
    'B3/S23:K8,6',
    'B3/S23:K7*+1,6',
    'B3/S23:K8*+3,6',
    'B3/S23:T8+8,6',
    'B3/S23:T0,0',
  ])('for %s', expectSameSpelling)
})

describe.each(['rle', 'mc'])('bgolly reopens our %s as the same board', (format) => {
  const offset = fc.bigInt({ min: -100_000n, max: 100_000n })
  // bgolly's hashing algorithms, which alone write positions, refuse B0 without S8.
  test.each(Object.keys(FAMILIES).filter((family) => family !== 'b0'))('under %s rules', (family) =>
    check(
      12,
      FAMILIES[family],
      fc.oneof(...Object.values(EDGE_KINDS)),
      fc.nat(),
      offset,
      offset,
      async (rule, grid, seed, x, y) => {
        const soup = soupIn(rule + grid, seed)
        const pattern = {
          ...soup,
          generation: BigInt(seed),
          cells: grid ? soup.cells : translate(soup.cells, x, y),
        }
        const saved = runGolly(writePattern(pattern, format), {
          algorithm: algorithmFor(soup, 'HashLife'),
          format: 'mc',
        })
        const reopened = await readPattern(saved)
        expect([reopened.rule.name, reopened.grid, reopened.generation]).toEqual([
          soup.rule.name,
          soup.grid,
          BigInt(seed),
        ])
        expect(listCells(reopened.cells).join(' ')).toBe(listCells(pattern.cells).join(' '))
      },
    ),
  )
})
