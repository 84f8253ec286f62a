// Known objects, and boards made of them, for the tests of the census and of settling.
import { fold } from '../../src/analysis/tiles/cover.ts'
import { fromPoints } from '../../src/core/cells-builder.ts'
import { forEachCell, measure, translate } from '../../src/core/cells.ts'
import { gridRect } from '../../src/core/grid.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { parseApgcode } from '../../src/formats/patterns/apgcode.ts'
import { parsePattern } from '../../src/formats/patterns/parse.ts'
import { LIBRARY } from '../../src/library/patterns.ts'
import { picture, step } from './cells.ts'

/** The thirty commonest objects in Catagolue's census of Life, and two more with loose sparks. */
export const KNOWN_OBJECTS = {
  Block: 'xs4_33',
  Blinker: 'xp2_7',
  Beehive: 'xs6_696',
  Glider: 'xq4_153',
  Loaf: 'xs7_2596',
  Boat: 'xs5_253',
  Ship: 'xs6_356',
  Tub: 'xs4_252',
  Pond: 'xs8_6996',
  'Long boat': 'xs7_25ac',
  Toad: 'xp2_7e',
  'Ship-tie': 'xs12_g8o653z11',
  Beacon: 'xp2_318c',
  Barge: 'xs6_25a4',
  'Half-bakery': 'xs14_g88m952z121',
  Mango: 'xs8_69ic',
  'Eater 1': 'xs7_178c',
  'Lightweight spaceship': 'xq4_6frc',
  'Long barge': 'xs8_25ak8',
  'Aircraft carrier': 'xs6_39c',
  Pulsar: 'xp3_co9nas0san9oczgoldlo0oldlogz1047210127401',
  Paperclip: 'xs14_69bqic',
  'Middleweight spaceship': 'xq4_27dee6',
  'Long ship': 'xs8_35ac',
  'Integral sign': 'xs9_31ego',
  Shillelagh: 'xs8_3pm',
  'Boat-tie': 'xs10_g8o652z01',
  Snake: 'xs6_bd',
  'Big S': 'xs14_g88b96z123',
  'Bi-pond': 'xs16_g88m996z1221',
  'Heavyweight spaceship': 'xq4_27deee6',
  Pentadecathlon: 'xp15_4r4z4r4',
}

/** John Conway's R-pentomino. */
export const R_PENTOMINO = ['.OO', 'OO.', '.O.']

export const fromLibrary = (name) =>
  pointsOf(parsePattern(LIBRARY.find((entry) => entry.name === name).rle).cells)

/** Cells as [x, y] pairs, measured from the corner of their bounding box. */
export function pointsOf(cells) {
  const points = []
  forEachCell(cells, measure(cells).bounds, (x, y) => points.push([x, y]))
  return points
}

export const shifted = (points, dx, dy) => points.map(([x, y]) => [x + dx, y + dy])
export const drawn = (rows, x = 0, y = 0) => shifted(pointsOf(picture(rows)), x, y)
export const coded = (apgcode, x = 0, y = 0) => shifted(pointsOf(parseApgcode(apgcode).cells), x, y)

/** One of the eight orientations, with its bounding box at (0, 0) again. */
export function turned(points, orientation) {
  const mirrored = points.map(([x, y]) => [orientation & 1 ? -x : x, orientation & 2 ? -y : y])
  return pointsOf(fromPoints(orientation & 4 ? mirrored.map(([x, y]) => [y, x]) : mirrored))
}

/** A snapshot of points that are measured from a board's top-left cell, and may run over its seams. */
export function boardOf({ grid }, ...parts) {
  const points = parts.flat()
  if (!grid) return { generation: 0n, cells: fromPoints(points) }
  const { x, y } = gridRect(grid)
  return { generation: 0n, cells: translate(fromPoints(points.map((point) => fold(grid, ...point))), x, y) }
}

/** The board some generations after a soup or snapshot. */
export async function after(world, start, generations, kind = 'cpu') {
  const engine = await buildEngine(world, kind)
  await engine.load(start)
  await step(engine, generations)
  return engine.read()
}
