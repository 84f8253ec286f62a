// The CPU board steps only the blocks of 32×16 cells that are awake. These boards are sparse, so that most sleep.
import fc from 'fast-check'
import { test } from 'vitest'
import { rect } from '../../src/core/rect.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { picture, step } from '../support/cells.ts'
import { compare, GLIDER, soupFor } from '../support/engine-contract.ts'

const create = (world) => buildEngine(world, 'cpu')
const R_PENTOMINO = ['.OO', 'OO.', '.O.']
const FLIPS = [(rows) => rows, (rows) => rows.toReversed()].flatMap((flip) => [
  flip,
  (rows) => flip(rows).map((row) => Array.from(row).toReversed().join('')),
])
const EDGES = {
  torus: (w, h) => `:T${w},${h}`,
  'shifted torus': (w, h) => `:T${w}+5,${h}`,
  dead: (w, h) => `:P${w},${h}`,
  klein: (w, h) => `:K${w}*,${h}`,
  'upright klein': (w, h) => `:K${w},${h}*`,
  cross: (w, h) => `:C${w},${h}`,
  sphere: (w) => `:S${w}`,
  unbounded: () => '',
}
const [widths, heights] = [fc.constantFrom(96, 97, 127, 130), fc.constantFrom(64, 65, 79, 50)]
const check = (numRuns, ...args) =>
  fc.assert(fc.asyncProperty(...args), { seed: 20, numRuns, endOnFailure: true })

/** Lets the board fall asleep, and then drops each shape a few cells from a corner of a block, those on the edges too. */
function disturb(worldText, start, drops) {
  return compare(create, worldText, async (both, world) => {
    const { width, height } = world.grid ?? { width: 96, height: 64 }
    await both((engine) => engine.load(start(world)))
    await both((engine) => step(engine, 21))
    for (const [shape, flip, column, row, dx, dy, steps] of drops) {
      const x = BigInt(Math.min(32 * column, width - 3) + dx - (width >> 1))
      const y = BigInt(Math.min(16 * row, height - 3) + dy - (height >> 1))
      const edit = shape
        ? { kind: 'paint', cells: picture(flip(shape), x, y) }
        : { kind: 'clear', rect: rect(x, y, 9, 9) }
      await both((engine) => engine.write(edit))
      await both((engine) => step(engine, steps))
    }
  })
}

const offset = fc.integer({ min: -5, max: 3 })
const drops = fc.array(
  fc.tuple(
    fc.constantFrom(GLIDER, GLIDER, R_PENTOMINO, ['O'], null),
    fc.constantFrom(...FLIPS),
    fc.nat(4),
    fc.nat(5),
    offset,
    offset,
    fc.integer({ min: 1, max: 50 }),
  ),
  { minLength: 4, maxLength: 5 },
)

test.each(Object.keys(EDGES))(
  'gliders, fires and edits wake the blocks that they reach, with %s edges',
  (edges) =>
    check(3, widths, heights, fc.nat(), drops, (width, height, seed, all) =>
      disturb(`B3/S23${EDGES[edges](width, height)}`, (world) => soupFor(world, seed, 0.04), all),
    ),
)

test.each([
  'B36/S125',
  'B3/S2-i34q',
  'B2/S34H',
  'B2/S013V',
  'B0123478/S01234678',
  'B01/S2',
  '23/3/5',
  '345/2/4',
])('so they do under %s', (rule) =>
  check(
    3,
    fc.constantFrom('torus', 'dead'),
    widths,
    heights,
    fc.nat(),
    drops,
    (edges, width, height, seed, all) =>
      disturb(rule + EDGES[edges](width, height), (world) => soupFor(world, seed, 0.01), all),
  ),
)
