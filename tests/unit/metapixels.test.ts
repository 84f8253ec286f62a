import fc from 'fast-check'
import { expect, test } from 'vitest'
import { measure, toBitmap, translate } from '../../src/core/cells.ts'
import { differing } from '../../src/core/compare.ts'
import { rect } from '../../src/core/rect.ts'
import { crop } from '../../src/core/reshape.ts'
import { LIFE, parseWorld } from '../../src/core/rule.ts'
import { withEngine } from '../../src/engines/catalogue.ts'
import { Dive } from '../../src/machines/dive.ts'
import { buildMeta } from '../../src/machines/meta.ts'
import { MetapixelBuilder } from '../../src/machines/metapixel-builder.ts'
import { picture, step } from '../support/cells.ts'
import { anyRows, boardPattern, isLit, metaRows, plainGenerations, running } from '../support/machines.ts'
import { RULE_FAMILIES } from '../support/worlds.ts'

const GLIDER = ['.O...', '..O..', 'OOO..', '.....', '.....']
const differences = (a, b) => measure(differing(a, b)).population

/** Also checks that each period ends with exactly the cells that would be built for its board, so that no error can gather. */
async function check(ruleText, rows, generations) {
  const pattern = boardPattern(ruleText, rows)
  const machine = buildMeta(pattern)
  const [at, plain, { facts }] = [await running(machine), plainGenerations(ruleText, rows), machine]
  let [cells, wanted] = []
  for (let n = 0; n <= generations; n++) {
    ;[cells, wanted] = [await at(facts.readyAt + n * facts.period), plain.next().value]
    expect(metaRows(cells, facts, pattern.grid), `${ruleText}, generation ${n}`).toEqual(wanted)
  }
  expect(differences(cells, buildMeta(boardPattern(ruleText, wanted)).pattern.cells)).toBe(0n)
}

test('a glider of metapixels flies, and ends at the edge as the reference’s does', () =>
  check('B3/S23', GLIDER, 12))

test.each([
  ['lifeLike', 3],
  ['hensel', 1],
])('metapixels follow a random %s rule', async (family, numRuns) => {
  const follows = (rule, rows) => check(rule, rows, 2)
  await fc.assert(fc.asyncProperty(fc.noBias(RULE_FAMILIES[family]), anyRows(3, 3), follows), {
    seed: 23,
    numRuns,
    endOnFailure: true,
  })
})

test('a live metapixel has one and a half times the cells of a dead one among the same neighbours', () => {
  const populationOf = (middle) => {
    const { pattern, facts } = buildMeta(boardPattern('B3/S23', ['O.O', `.${middle}.`, '...']))
    return Number(
      measure(crop(pattern.cells, rect(facts.side, facts.side, facts.side, facts.side))).population,
    )
  }
  expect(populationOf('O') / populationOf('.')).toBeGreaterThan(1.5)
})

test.each([
  ['B03/S23', /born with no neighbours/],
  ['23/3/3', /two states/],
  ['R2,C0,M0,S2..3,B3..3,NM', /eight neighbours/],
  ['B3/S23:T257,256', /257×256 cells .* limit is 65,536/],
])('%s is refused', (text, message) => {
  expect(() => buildMeta({ ...parseWorld(text), cells: picture(['O']), generation: 0n })).toThrow(message)
})

const diveInto = (pattern) =>
  new Dive(pattern, (generation, window) =>
    withEngine(pattern, async (engine) => {
      await engine.load(pattern)
      await step(engine, generation)
      return (await engine.read(window)).cells
    }),
  )

test('a dive’s cells are those of the whole board of metapixels', async () => {
  const pattern = boardPattern('B3/S23', [
    'OO..O.O',
    'O.OO..O',
    '..OOO..',
    'O..O.OO',
    '.OO...O',
    'O.O.OO.',
    '...OO..',
  ])
  const [dive, machine] = [diveInto(pattern), buildMeta(pattern)]
  const [at, { side, period }] = [await running(machine), machine.facts]
  const corner = BigInt(-3 * side)
  for (const generation of [0, 77, period / 2 + 5, period - 1, period + period / 4]) {
    const whole = translate(await at(generation), corner, corner)
    for (const area of [rect(0, 0, side, side), rect(corner - 900n, corner + 100n, side, side / 2)])
      expect(
        differences(await dive.read(1, BigInt(generation), area), crop(whole, area)),
        `${generation}`,
      ).toBe(0n)
  }
})

test('a dive goes on across a torus’s edges', async () => {
  const rows = ['O..O', '.OO.', 'O...', 'O.OO']
  const dive = diveInto(boardPattern('B3/S23', rows, 'T'))
  const { side, period } = dive.scaleAt(1)
  const [generation, area] = [BigInt(period - 128), rect(-2 * side, -2 * side, side, side)]
  const tiled = buildMeta(
    boardPattern(
      'B3/S23',
      [...rows, ...rows].map((row) => row + row),
    ),
  )
  const whole = translate(await (await running(tiled))(generation), BigInt(-6 * side), BigInt(-6 * side))
  expect(differences(await dive.read(1, generation, area), crop(whole, area))).toBe(0n)
})

test('each layer of a dive stands for the cells of the one above, at any depth', async () => {
  const dive = diveInto(boardPattern('B3/S23', GLIDER))
  const { side, period } = dive.scaleAt(1)
  const { probe } = buildMeta(boardPattern('B3/S23', ['O'])).facts
  let [generation, place] = [1000n, await dive.aim(1, 0n, { x: 0n, y: 0n })]
  for (let depth = 1; depth <= 4; depth++) {
    const next = await dive.aim(depth + 1, generation, place)
    const [x, y] = [next.x, next.y].map((along) => along >> BigInt(Math.log2(side)))
    const [window, scale] = [rect(x - 2n, y - 2n, 5, 5), BigInt(side)]
    const above = toBitmap(await dive.read(depth, generation, window), window)
    const area = rect(window.x * scale, window.y * scale, 5 * side, 5 * side)
    const cells = translate(await dive.read(depth + 1, generation * BigInt(period), area), -area.x, -area.y)
    const middle = rect(2 * side, 2 * side, side, side)
    expect(isLit(cells, { ...probe, x: probe.x + 2 * side, y: probe.y + 2 * side })).toBe(true)
    expect(differences(crop(cells, middle), crop(new MetapixelBuilder(LIFE).cellsOf(above), middle))).toBe(0n)
    ;[generation, place] = [generation * BigInt(period) + 1000n, next]
  }
})
