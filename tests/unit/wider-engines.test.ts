import fc from 'fast-check'
import { expect, test } from 'vitest'
import { runUntilSettled } from '../../src/analysis/settling/run-until-settled.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { listCells, step } from '../support/cells.ts'
import { compare } from '../support/engine-contract.ts'
import { readPattern } from '../support/read-pattern.ts'
import {
  createOn,
  parseAnyWorld,
  WIDER_FAMILIES,
  widerCases,
  widerContract,
  widerSoup,
} from '../support/wider.ts'
import { RULE_FAMILIES } from '../support/worlds.ts'

widerCases('the reference', createOn('reference'))
widerCases('the CPU engine', createOn('cpu'))
widerContract('the CPU engine', createOn('cpu'))

const { table, builtIn, b0Plane } = WIDER_FAMILIES
const onPlane = (rules) => [rules, fc.constant('')]
widerContract('HashLife', createOn('hashlife'), {
  families: {
    table: onPlane(table[0]),
    builtIn: onPlane(builtIn[0]),
    generations: onPlane(RULE_FAMILIES.generations),
    b0Plane,
  },
})

test.each([
  ['R91,C3,S11000-13400,B13300-13500,NM:T190,183', 'counts that need 32 bits'],
  ['R91,C2,S4000-6700,B6600-6700,NB:P183,185', 'a checkerboard of such'],
])('%s, with %s, matches plain counting at some cells', async (text) => {
  const world = parseAnyWorld(text)
  const { rule, grid } = world
  const engine = await buildEngine(world, 'cpu')
  await engine.load(widerSoup(world, 'wide'))
  const before = listCells((await engine.read()).cells).map((cell) => cell.split(',').map(Number))
  await step(engine, 1)
  const after = new Set(listCells((await engine.read()).cells))
  const apart = (a, b, side) =>
    grid.edges === 'torus' ? Math.min(Math.abs(a - b), side - Math.abs(a - b)) : Math.abs(a - b)
  const outcomes = Array.from({ length: 180 }, (_, i) => {
    const [x, y] = [i - 90, ((i * 37) % 180) - 90]
    const offsets = before.map(([u, v]) => [apart(u, x, grid.width), apart(v, y, grid.height)])
    const isNear = ([dx, dy]) =>
      Math.max(dx, dy) <= 91 && (rule.neighbourhood === 'B' ? (dx + dy) % 2 : dx + dy) > 0
    const [[low, high]] = offsets.some(([dx, dy]) => dx + dy === 0) ? rule.survival : rule.birth
    const count = offsets.filter(isNear).length
    expect(after.has(`${x},${y}`), `${x},${y}`).toBe(count >= low && count <= high)
    return after.has(`${x},${y}`)
  })
  expect(new Set(outcomes).size).toBe(2)
})

test('a table’s sleeping blocks wake when a signal reaches them, across an edge too', () =>
  compare(createOn('cpu'), parseAnyWorld('Langtons-Ant:K90*,70'), async (both) => {
    const { cells } = await readPattern('x = 0, y = 0, rule = Langtons-Ant\n40.B30$C!')
    await both((engine) => engine.load({ cells, generation: 0n }))
    await both((engine) => step(engine, 700))
  }))

test.each([
  ['x = 0, y = 0, rule = WireWorld\nBA38C!', 40n, 1],
  ['x = 0, y = 0, rule = WireWorld\n.BA$C2.9C$.2C!', 5n, 6],
  ['x = 0, y = 0, rule = B3/S23:T0,20\n4o!', 2n, 1],
])('%j settles at generation %i with period %i', async (text, generation, period) => {
  const pattern = await readPattern(text)
  const engine = await buildEngine(pattern)
  await engine.load(pattern)
  expect((await runUntilSettled(engine, pattern, { maxGenerations: 900n })).settled).toMatchObject({
    generation,
    period,
  })
})

test.each([
  ['R2,C3,S3,B0-2', undefined, /brings empty space to life/],
  ['R2,C2,S3,B4', 'hashlife', /HashLife does not run Larger than Life/],
  ['B3/S23:T0,9', 'hashlife', /not on a strip/],
])('%s is refused on the engine %s', (text, kind, message) =>
  expect(buildEngine(parseAnyWorld(text), kind)).rejects.toThrow(message),
)
