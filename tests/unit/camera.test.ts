import fc from 'fast-check'
import { expect, test } from 'vitest'
import { contains, rect } from '../../src/core/rect.ts'
import {
  cellAt,
  framing,
  keptOver,
  panned,
  placeAt,
  pointOf,
  visibleRect,
  zoomedTo,
} from '../../src/view/camera.ts'

const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000)
const anyCamera = fc.record({
  x: fc.bigInt(-(2n ** 90n), 2n ** 90n),
  y: fc.bigInt(-(2n ** 90n), 2n ** 90n),
  fractionX: between(0, 0.999),
  fractionY: between(0, 0.999),
  zoom: between(0.01, 64),
  width: fc.constant(1200),
  height: fc.constant(900),
  pixelRatio: fc.constantFrom(1, 1.5, 2),
  hexagonal: fc.boolean(),
})
const anyPoint = fc.record({ x: between(0, 600), y: between(0, 450) })
const check = (...args) => fc.assert(fc.property(...args), { seed: 3, numRuns: 200 })

test('zooming keeps what is under the pointer, however far out the camera is', () =>
  check(anyCamera, anyPoint, between(0.01, 64), (camera, point, zoom) => {
    const [before, after] = [camera, zoomedTo(camera, zoom, point)].map((each) =>
      placeAt(each, point, camera),
    )
    expect(Math.hypot(after.x - before.x, after.y - before.y)).toBeLessThan(1e-6)
  }))

test('panning moves every cell by the drag', () =>
  check(anyCamera, anyPoint, (camera, drag) => {
    const [before, after] = [camera, panned(camera, drag.x, drag.y)].map((each) => pointOf(each, camera))
    expect(Math.hypot(after.x - before.x - drag.x, after.y - before.y - drag.y)).toBeLessThan(1e-6)
  }))

test('the cell at a point is in view, and its middle is within a cell of the point', () =>
  check(anyCamera, anyPoint, (camera, point) => {
    const cell = cellAt(camera, point)
    const place = placeAt(camera, point, cell)
    expect(contains(visibleRect(camera), rect(cell.x, cell.y, 1, 1))).toBe(true)
    expect(Math.max(Math.abs(place.x - 0.5), Math.abs(place.y - 0.5))).toBeLessThanOrEqual(
      camera.hexagonal ? 0.667 : 0.5001,
    )
  }))

test('fitting shows the whole of a rectangle of any size', () =>
  check(anyCamera, fc.bigInt(1n, 2n ** 70n), fc.bigInt(1n, 5000n), (camera, width, height) => {
    const subject = rect(camera.y, camera.x, width, height)
    expect(contains(visibleRect(framing(camera, subject, 'fit')), subject)).toBe(true)
  }))

test('a camera that is dragged against the edge of a board stays still there', () =>
  check(anyCamera, between(1, 90), (camera, pixels) => {
    const board = rect(camera.x - 3n, camera.y - 3n, 6, 6)
    for (const sign of [1, -1]) {
      const drag = (from, by) => keptOver(panned({ ...from, hexagonal: false }, sign * by, sign * by), board)
      const atEdge = drag(camera, 1000)
      expect(drag(atEdge, pixels)).toEqual(atEdge)
    }
  }))
