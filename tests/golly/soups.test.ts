import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { fromBitmap } from '../../src/core/cell-store.ts'
import { toBitmap, translate } from '../../src/core/cells.ts'
import { gridRect, gridSuffix } from '../../src/core/grid.ts'
import { crop } from '../../src/core/reshape.ts'
import { hasB0, parseWorld } from '../../src/core/rule.ts'
import { soupCells } from '../../src/core/soup.ts'
import { readPattern } from '../../src/formats/read.ts'
import { writePattern } from '../../src/formats/patterns/write.ts'
import { listCells } from '../support/cells.ts'
import { soupFor } from '../support/engine-contract.ts'
import { runGolly } from '../support/golly.ts'
import { gridKinds, RULE_FAMILIES } from '../support/worlds.ts'
import { atOrigin, runSimmer } from './boards.ts'

const EDGE_KINDS = { unbounded: fc.constant(''), ...gridKinds() }
// With B0, bgolly shows the true board only without S8, at even generations, and away from dead edges.
const FAMILIES = { ...RULE_FAMILIES, b0: RULE_FAMILIES.b0.map((rule) => rule.replace(/8$/, '')) }
const isComparable = (family, edges) => family !== 'b0' || !['unbounded', 'dead'].includes(edges)
const PAIRS = Object.keys(FAMILIES).flatMap((family) =>
  Object.keys(EDGE_KINDS)
    .filter((edges) => isComparable(family, edges))
    .map((edges) => [family, edges]),
)

const check = (numRuns, ...args) =>
  fc.assert(fc.asyncProperty(...args), { seed: 2005, numRuns, endOnFailure: true })
const algorithmFor = ({ rule }, twoState = 'QuickLife') => (rule.states > 2 ? 'Generations' : twoState)

function soupIn(worldText, seed) {
  const world = parseWorld(worldText)
  return { ...world, generation: 0n, cells: soupCells(soupFor(world, seed)) }
}

async function expectSameRun(pattern, generations) {
  const { rule, grid } = pattern
  const generation = hasB0(rule) ? 2 * generations : generations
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

test('soups under B0 rules with S8 run as in bgolly, which keeps the dead cells instead', () =>
  check(
    12,
    FAMILIES.b0,
    EDGE_KINDS.torus,
    fc.nat(),
    fc.integer({ min: 1, max: 30 }),
    async (rule, grid, seed, generation) => {
      const pattern = soupIn(`${rule}8${grid}`, seed)
      const inverted = (cells) => {
        const place = gridRect(pattern.grid)
        const bitmap = toBitmap(cells, place)
        return crop(
          fromBitmap({ ...bitmap, words: bitmap.words.map((word) => ~word) }, place.x, place.y),
          place,
        )
      }
      const saved = runGolly(writePattern({ ...pattern, cells: inverted(pattern.cells) }, 'rle'), {
        generation,
      })
      const expected = listCells(atOrigin((await readPattern(saved)).cells))
      for (const kind of ['cpu', 'reference']) {
        const { cells } = await runSimmer(kind, pattern, generation)
        expect(listCells(atOrigin(inverted(cells))), kind).toEqual(expected)
      }
    },
  ))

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
