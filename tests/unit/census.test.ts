import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { takeCensus } from '../../src/analysis/census/census.ts'
import { LIFE_NAMES } from '../../src/analysis/census/names.ts'
import { boxOf, objectAt, summarise } from '../../src/analysis/census/report.ts'
import { symmetriesOf } from '../../src/analysis/tiles/shape.ts'
import { CellStore } from '../../src/core/cell-store.ts'
import { fromPoints } from '../../src/core/cells-builder.ts'
import { forEachCell, measure, NO_CELLS, translate } from '../../src/core/cells.ts'
import { rect } from '../../src/core/rect.ts'
import { parseRule, parseWorld } from '../../src/core/rule.ts'
import { parseApgcode } from '../../src/formats/patterns/apgcode.ts'
import { listCells } from '../support/cells.ts'
import { GLIDER, soupFor } from '../support/engine-contract.ts'
import * as objects from '../support/objects.ts'
import { gridKinds } from '../support/worlds.ts'

const { after, boardOf, coded, drawn, KNOWN_OBJECTS, pointsOf, shifted, turned } = objects
const PLANE = parseWorld('B3/S23')
const BLOCK = ['OO', 'OO']

/** Counts by apgcode, with the unsettled cells if there are any. */
function tally(world, snapshot) {
  const { groups, unsettledCells } = takeCensus(world, snapshot)
  const counts = Object.fromEntries(groups.map(({ apgcode, count }) => [apgcode, count]))
  return unsettledCells > 0 ? { ...counts, unsettledCells } : counts
}

const count = (...parts) => tally(PLANE, boardOf(PLANE, ...parts))

async function phasesOf(points, period, world = PLANE) {
  const phase = (_, t) => after(world, boardOf(world, points), t, 'reference')
  return (await Promise.all(Array.from({ length: period }, phase))).map(({ cells }) => pointsOf(cells))
}

const periodOf = (apgcode) => (apgcode[1] === 's' ? 1 : parseInt(apgcode.slice(2)))
const PHASES = {}
for (const code of Object.values(KNOWN_OBJECTS)) PHASES[code] = await phasesOf(coded(code), periodOf(code))

describe('known objects', () => {
  const across = [
    [':T40,37', -2, -1],
    [':T40+7,37', 10, -1],
    [':K40*,37', -1, -2],
    [':C60,57', -1, 12],
    [':S60', 25, -1],
  ].map(([grid, x, y]) => [parseWorld(`B3/S23${grid}`), x, y])

  test.each(Object.entries(KNOWN_OBJECTS))(
    'the %s is named in every phase and orientation, and across every kind of seam',
    (name, apgcode) => {
      const expected = { objects: [{ apgcode, name, count: 1 }], unsettledCells: 0 }
      for (const phase of PHASES[apgcode]) {
        for (let orientation = 0; orientation < 8; orientation++) {
          for (const [world, x, y] of [[PLANE, 0, 0], ...across]) {
            const board = boardOf(world, shifted(turned(phase, orientation), x, y))
            expect(summarise(takeCensus(world, board))).toEqual(expected)
          }
        }
      }
    },
  )

  test('objects scattered over a torus or the plane come back exactly, each in its place', () => {
    const object = fc.tuple(
      fc.constantFrom(...Object.keys(PHASES)),
      fc.nat(14),
      fc.nat(7),
      fc.nat(5),
      fc.nat(5),
    )
    const worlds = fc.constantFrom(PLANE, parseWorld('B3/S23:T180,150'))
    fc.assert(
      fc.property(
        worlds,
        fc.array(object, { maxLength: 30, size: 'max' }),
        fc.nat(200),
        (world, list, slide) => {
          const parts = list.map(([code, phase, orientation, dx, dy], i) => {
            const points = turned(PHASES[code][phase % periodOf(code)], orientation)
            return shifted(points, (i % 6) * 30 + dx + slide, Math.floor(i / 6) * 30 + dy + slide)
          })
          const report = takeCensus(world, boardOf(world, ...parts))
          const found = report.groups.flatMap((group) => Array<string>(group.count).fill(group.apgcode))
          expect(found.sort()).toEqual(list.map(([code]) => code).sort())
          expect(report.unsettledCells).toBe(0)
          parts.forEach((points, i) => {
            const { x, y } = measure(boardOf(world, [points.at(-1)]).cells).bounds
            expect(objectAt(report, world, x, y).group.apgcode).toBe(list[i][0])
          })
        },
      ),
      { seed: 6, numRuns: 60 },
    )
  })

  test('every code that has a name is the canonical code of one object', () => {
    for (const apgcode of Object.keys(LIFE_NAMES).filter((code) => code.startsWith('x')))
      expect(count(coded(apgcode))).toEqual({ [apgcode]: 1 })
  })

  test('a group has a kind, a period, a specimen and a box around all its phases', () => {
    const report = takeCensus(PLANE, boardOf(PLANE, drawn(['OOO'], 10, 20), coded('xs7_178c', -30, 0)))
    const [blinker, eater] = report.groups
    expect(blinker).toMatchObject({ kind: 'oscillator', period: 2, rare: false })
    expect(eater).toMatchObject({ kind: 'still life', period: 1, rare: true })
    expect(listCells(eater.cells)).toEqual(listCells(parseApgcode('xs7_178c').cells))
    expect(boxOf(report, blinker, 0)).toEqual(rect(10, 19, 3, 3))
    expect(objectAt(report, PLANE, 13n, 20n)).toBeNull()
    expect(structuredClone(report)).toEqual(report)
  })
})

describe('what belongs together', () => {
  test('a bi-block is two blocks, a traffic light four blinkers and a honey farm four beehives', async () => {
    expect(count(drawn(['OO.OO', 'OO.OO']))).toEqual({ xs4_33: 2 })
    expect(tally(PLANE, await after(PLANE, boardOf(PLANE, drawn(['OOO', '.O.'])), 11))).toEqual({ xp2_7: 4 })
    expect(tally(PLANE, await after(PLANE, boardOf(PLANE, drawn(['OOOOOOO'])), 20))).toEqual({ xs6_696: 4 })
  })

  test('a block that holds a table steady is part of it, and a second block beside it is not', () => {
    const blockOnTable = drawn(['O..O', 'OOOO', '', 'OO', 'OO'])
    expect(count(blockOnTable)).toEqual({ xs10_32qr: 1 })
    expect(count(blockOnTable, drawn(BLOCK, 0, 6))).toEqual({ xs10_32qr: 1, xs4_33: 1 })
  })

  test.each([
    ['Queen bee shuttle', 30],
    ['Twin bees shuttle', 46],
    ['Schick engine', 12],
    ['Copperhead', 10],
  ])('the %s is one object in all %i phases, distant parts included', async (name, period) => {
    for (const phase of await phasesOf(objects.fromLibrary(name), period)) {
      const report = takeCensus(PLANE, boardOf(PLANE, phase))
      expect(report).toMatchObject({ groups: [{ name, period, count: 1 }], unsettledCells: 0 })
    }
  })

  test('a glider and a block are both counted exactly when they leave each other alone', async () => {
    let nearMisses = 0
    for (let x = -6; x <= 8; x++) {
      for (let y = 4; y <= 7; y++) {
        const together = boardOf(PLANE, drawn(GLIDER), drawn(BLOCK, x, y))
        const apart = boardOf(PLANE, drawn(GLIDER, 2, 2), drawn(BLOCK, x, y))
        const missed =
          String(listCells((await after(PLANE, together, 8)).cells)) === String(listCells(apart.cells))
        const census = tally(PLANE, together)
        if (missed) expect(census).toEqual({ xq4_153: 1, xs4_33: 1 })
        else expect(census.unsettledCells).toBeGreaterThanOrEqual(4)
        nearMisses += Number(missed)
      }
    }
    expect(nearMisses).toBeGreaterThan(20)
    expect(nearMisses).toBeLessThan(50)
  })

  test('what is active, or only on its way to being an object, is unsettled', () => {
    expect(count(drawn(objects.R_PENTOMINO), drawn(BLOCK, 40, 0))).toEqual({ xs4_33: 1, unsettledCells: 5 })
    expect(count(drawn(['OO', 'O.']))).toEqual({ unsettledCells: 3 })
    expect(count(drawn(['O']))).toEqual({ unsettledCells: 1 })
  })
})

describe('edges', () => {
  test('a dead edge does not harm a block, but stops a blinker', () => {
    const world = parseWorld('B3/S23:P20,20')
    const board = boardOf(world, drawn(BLOCK), drawn(BLOCK, 18, 0), drawn(['OOO'], 5, 19))
    expect(tally(world, board)).toEqual({ xs4_33: 2, unsettledCells: 3 })
  })

  test('stripes that go right round a torus are no object', () => {
    const world = parseWorld('B3/S23:T6,2')
    expect(tally(world, boardOf(world, drawn(['OOOOOO'])))).toEqual({ unsettledCells: 6 })
  })

  test('gliders far out on the plane are found exactly, wherever the pattern lies', () => {
    const { cells } = boardOf(
      PLANE,
      drawn(GLIDER, 2 ** 45, 2 ** 45),
      drawn(BLOCK),
      drawn(GLIDER, -(2 ** 40), 31),
    )
    const report = takeCensus(PLANE, { generation: 2n ** 60n, cells: translate(cells, 2n ** 70n, 0n) })
    expect(report.groups.map((group) => group.count)).toEqual([2, 1])
    expect(objectAt(report, PLANE, 2n ** 70n + 2n ** 45n, 2n ** 45n).group.name).toBe('Glider')
  })
})

describe('soups', () => {
  test('the R-pentomino leaves 25 objects', async () => {
    const { objects: found, unsettledCells } = summarise(
      takeCensus(PLANE, await after(PLANE, boardOf(PLANE, drawn(objects.R_PENTOMINO)), 1103)),
    )
    expect(found.map((object) => `${object.count} ${object.name}`).join(', ')).toBe(
      '8 Block, 6 Glider, 4 Blinker, 4 Beehive, 1 Boat, 1 Ship, 1 Loaf',
    )
    expect(unsettledCells).toBe(0)
  })

  test('at any moment, under any edges, every live cell is in one object or unsettled', () => {
    const grids = fc.oneof(fc.constant(''), ...Object.values(gridKinds()))
    const rules = fc.constantFrom('B3/S23', 'B36/S23', 'B36/S125', 'B2/S34H', 'B2-a/S12')
    return fc.assert(
      fc.asyncProperty(rules, grids, fc.nat(), fc.nat(300), async (rule, grid, seed, generations) => {
        const world = parseWorld(rule + grid)
        const snapshot = await after(world, soupFor(world, seed), generations)
        const report = takeCensus(world, snapshot)
        let [fewest, most] = [report.unsettledCells, report.unsettledCells]
        for (const { cells, period, count: alike } of report.groups) {
          const phases = await phasesOf(pointsOf(cells), period + 1, { ...world, grid: null })
          expect(listCells(fromPoints(phases[period]))).toEqual(listCells(fromPoints(phases[0])))
          fewest += alike * Math.min(...phases.map((phase) => phase.length))
          most += alike * Math.max(...phases.map((phase) => phase.length))
        }
        const { population, bounds } = measure(snapshot.cells)
        expect(Number(population)).toBeGreaterThanOrEqual(fewest)
        expect(Number(population)).toBeLessThanOrEqual(most)
        let homeless = 0
        forEachCell(snapshot.cells, bounds ?? rect(0, 0, 0, 0), (x, y) => {
          if (!objectAt(report, world, bounds.x + BigInt(x), bounds.y + BigInt(y))) homeless++
        })
        expect(homeless).toBeLessThanOrEqual(report.unsettledCells)
      }),
      { seed: 6, numRuns: 40, endOnFailure: true },
    )
  })

  test('the ash of a million-cell torus has the known density and mix', async () => {
    const world = parseWorld('B3/S23:T1024,1024')
    const ash = await after(world, soupFor(world, 'ash', 0.375), 20_000)
    const { groups, unsettledCells } = takeCensus(world, ash)
    const total = groups.reduce((sum, group) => sum + group.count, 0)
    const share = (name) => (100 * groups.find((group) => group.name === name).count) / total
    expect(Math.abs(Number(measure(ash.cells).population) / 2 ** 20 - 0.0287)).toBeLessThan(0.0015)
    expect(Math.abs(share('Block') - 32.7)).toBeLessThan(2.5)
    expect(Math.abs(share('Blinker') - 32.6)).toBeLessThan(2.5)
    expect(Math.abs(share('Beehive') - 19.2)).toBeLessThan(2.5)
    expect(unsettledCells).toBe(0)
  })

  test('an empty board has no objects', () => {
    expect(tally(PLANE, { generation: 0n, cells: NO_CELLS })).toEqual({})
  })
})

describe('other rules', () => {
  test('objects get codes but no names', () => {
    const world = parseWorld('B36/S23')
    const { objects: found } = summarise(
      takeCensus(world, boardOf(world, drawn(BLOCK), drawn(GLIDER, 20, 0))),
    )
    expect(found).toEqual(['xq4_153', 'xs4_33'].map((apgcode) => ({ apgcode, name: null, count: 1 })))
  })

  test('under a hexagonal rule, an object has one code in all twelve orientations', () => {
    const world = parseWorld('B/S0123456H')
    const lines = [
      drawn(['OO']),
      drawn(['O', 'O'], 10, 0),
      drawn(['O', '.O'], 20, 0),
      drawn(['.O', 'O'], 30, 0),
    ]
    expect(tally(world, boardOf(world, ...lines))).toEqual({ xs2_3: 3, xs1_1: 2 })
    const hexLife = parseWorld('B2/S34H')
    expect(tally(hexLife, boardOf(hexLife, ...lines.slice(0, 3)))).toEqual({ xp2_3: 3 })
    expect(symmetriesOf(parseRule('B2o/S2m34H'))).toHaveLength(12)
  })

  test('a long gap in an object is spelled so that it reads back', () => {
    const world = parseWorld('B/S012345678')
    for (const gap of [1, 2, 3, 4, 39, 40, 41, 90]) {
      const side = `O${'.'.repeat(gap)}O`
      const frame = drawn(['O'.repeat(gap + 2), ...Array(gap).fill(side), 'O'.repeat(gap + 2)])
      const [{ apgcode }] = takeCensus(world, boardOf(world, frame)).groups
      expect(listCells(parseApgcode(apgcode).cells)).toEqual(listCells(boardOf(world, frame).cells))
    }
  })

  test.each([
    ['345/2/4', /has 4 states/],
    ['B0123478/S01234678:T8,8', /has B0/],
  ])('%s is refused with the reason', (text, reason) => {
    expect(() => takeCensus(parseWorld(text), { generation: 0n, cells: NO_CELLS })).toThrow(reason)
  })
})

test('a pattern too large to analyse is refused', () => {
  const store = new CellStore(1)
  let root = store.addTile(new Uint32Array(32).fill(1))
  for (let level = 5; level < 30; level++) root = store.addNode(root, root, root, root)
  const huge = { generation: 0n, cells: store.finish(root, 30, 0n, 0n) }
  expect(() => takeCensus(PLANE, huge)).toThrow(/too large to analyse/)
})
