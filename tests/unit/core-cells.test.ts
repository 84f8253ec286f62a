// Each operation on trees, against the same operation on a plain list of cells.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { getCell, measureBitmap } from '../../src/core/bitmap.ts'
import { fromBitmap } from '../../src/core/cell-store.ts'
import { CellsBuilder } from '../../src/core/cells-builder.ts'
import { measure, NO_CELLS, toBitmap } from '../../src/core/cells.ts'
import { rect } from '../../src/core/rect.ts'
import { centreOn, crop, reflect, reframe, rotate } from '../../src/core/reshape.ts'
import { standardForm } from '../../src/core/standard-form.ts'
import { anyCells, listCells, picture } from '../support/cells.ts'
import { anyPlace } from '../support/patterns.ts'

const check = (...args) => fc.assert(fc.property(...args), { seed: 1970, numRuns: 150 })
const place = fc.integer({ min: -90, max: 90 })
const side = fc.integer({ min: 1, max: 130 })
const anyWindow = fc.record({ x: place, y: place, width: side, height: side })

/** Runs on distinct rows, as a tree and as a list of [x, y, state] measured from `origin`. */
const anyBoard = fc.constantFrom(2, 3, 40, 256).chain((states) => {
  const run = fc.tuple(place, place, fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: states - 1 }))
  const runs = fc.uniqueArray(run, { selector: ([, y]) => y, minLength: 1, maxLength: 12 })
  return fc.tuple(runs, anyPlace, anyPlace).map(([chosen, left, top]) => {
    const builder = new CellsBuilder(states)
    for (const [x, y, length, state] of chosen) builder.add(x, y, length, state)
    return {
      cells: builder.finish(left, top),
      list: chosen.flatMap(([x, y, length, state]) => Array.from({ length }, (_, i) => [x + i, y, state])),
      rectOf: ({ x, y, width, height }) => rect(left + BigInt(x), top + BigInt(y), width, height),
      spell: (list) =>
        list
          .map(([x, y, state]) => `${left + BigInt(x)},${top + BigInt(y)}${state > 1 ? `:${state}` : ''}`)
          .sort(),
    }
  })
})

const within = (list, { x, y, width, height }) =>
  list.filter(([i, j]) => i >= x && i < x + width && j >= y && j < y + height)

function boxOf(list) {
  const [xs, ys] = [0, 1].map((axis) => list.map((cell) => cell[axis]))
  const [x, y] = [Math.min(...xs), Math.min(...ys)]
  return { x, y, width: Math.max(...xs) - x + 1, height: Math.max(...ys) - y + 1 }
}

test('a tree holds the cells it was given, and knows their count and box', () =>
  check(anyBoard, ({ cells, list, rectOf, spell }) => {
    expect(listCells(cells)).toEqual(spell(list))
    expect(measure(cells)).toEqual({ population: BigInt(list.length), bounds: rectOf(boxOf(list)) })
  }))

test('a crop, and a trip through a bitmap, keep exactly the cells in the window', () =>
  check(anyBoard, anyWindow, ({ cells, list, rectOf, spell }, area) => {
    const [window, inside] = [rectOf(area), within(list, area)]
    const bitmap = toBitmap(cells, window)
    expect(listCells(crop(cells, window))).toEqual(spell(inside))
    expect(listCells(fromBitmap(bitmap, window.x, window.y))).toEqual(spell(inside))
    expect(measureBitmap(bitmap).population).toBe(inside.length)
    expect(inside.every(([x, y, state]) => getCell(bitmap, x - area.x, y - area.y) === state)).toBe(true)
  }))

test('reframing keeps the cells in the new root, at any offset and level', () =>
  check(
    anyBoard,
    place,
    place,
    fc.integer({ min: 5, max: 50 }),
    ({ cells, list, rectOf, spell }, x, y, level) => {
      const square = { x, y, width: 2 ** level, height: 2 ** level }
      const corner = rectOf(square)
      const reframed = reframe(cells, corner.x, corner.y, level)
      expect(reframed).toMatchObject({ x: corner.x, y: corner.y, level })
      expect(listCells(reframed)).toEqual(spell(within(list, square)))
    },
  ))

test('reflections and turns move each cell to its image', () =>
  check(anyBoard, ({ cells, list, spell }) => {
    const { x, y, width, height } = boxOf(list)
    const moved = (image) =>
      spell(
        list.map(([i, j, state]) => {
          const [u, v] = image(i - x, j - y)
          return [x + u, y + v, state]
        }),
      )
    expect(listCells(reflect(cells, 'flipX'))).toEqual(moved((i, j) => [width - 1 - i, j]))
    expect(listCells(reflect(cells, 'flipY'))).toEqual(moved((i, j) => [i, height - 1 - j]))
    expect(listCells(reflect(cells, 'transpose'))).toEqual(moved((i, j) => [j, i]))
    expect(listCells(rotate(cells))).toEqual(moved((i, j) => [height - 1 - j, i]))
  }))

test('centring puts the middle of the box on the point', () => {
  expect(measure(centreOn(picture(['OOO', 'O..']), 10n, -10n)).bounds).toEqual(rect(9, -11, 3, 2))
})

test('no cells stay no cells', () => {
  const results = [rotate(NO_CELLS), crop(NO_CELLS, rect(0, 0, 9, 9)), reframe(NO_CELLS, 3n, -3n, 9)]
  for (const cells of [...results, centreOn(NO_CELLS, 1n, 1n), new CellsBuilder().finish()])
    expect(measure(cells)).toEqual({ population: 0n, bounds: null })
})

test('equal cells have one standard form, whatever frame they came in', () =>
  fc.assert(
    fc.property(anyCells(3), fc.bigInt(-500n, -100n), (cells, corner) => {
      const standard = standardForm(cells)
      expect(listCells(standard)).toEqual(listCells(cells))
      expect(standardForm(reframe(cells, corner, corner - 7n, 11))).toEqual(standard)
    }),
    { seed: 1970 },
  ))
