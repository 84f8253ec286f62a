// Checks a challenge by running its board.
import { type Cells, measure } from '../../core/cells.ts'
import type { Snapshot } from '../../core/engine.ts'
import { CapacityError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { areaWithin, rect } from '../../core/rect.ts'
import { LIFE } from '../../core/rule.ts'
import type { Challenge, Source, Trial } from '../../library/challenges.ts'
import { filterPoints } from '../tiles/cluster.ts'
import { boundsOf, within } from '../tiles/shape.ts'
import { loadTiles, type Points, Tiles } from '../tiles/tiles.ts'
import { evolved, type Glider, gliderPoints, positionAt, takeGliders } from './gliders.ts'
import { type Flight, laneKey, MAX_SURVEYED_CELLS, Survey } from './survey.ts'

/** Every gun that a challenge gives is as it began after this many generations, and can then be switched. */
const CYCLE = 120
/** A board has this long to answer a switch, and is then watched for this long. */
const [SETTLING, WATCHING] = [15 * CYCLE, 4 * CYCLE]
/** Streams may meet well outside everything else, so a glider has not escaped until it is this many cells beyond. */
const ESCAPED_BY = 200
const ORIGIN = rect(0, 0, 0, 0)
const DAMAGED = 'A gun is destroyed. Undo, and try another place.'

/** Says why a board does not meet a challenge's goal, or gives null if it does. */
export function faultIn(
  { sources, lamp, trials }: Challenge,
  { cells, generation }: Snapshot,
): string | null {
  if (measure(cells).population > MAX_SURVEYED_CELLS)
    throw new CapacityError(
      `This board is too large to check: the limit is ${formatCount(MAX_SURVEYED_CELLS)} cells.`,
    )
  let points = evolved(pointsOf(cells), CYCLE - Number(generation % BigInt(CYCLE)))
  let on = sources.map(() => true)
  const isInLamp = within(areaWithin(ORIGIN, lamp?.box ?? ORIGIN))
  for (const trial of trials) {
    if (!areWorking(sources, on, points)) return DAMAGED
    on = [...trial.on]
    const settled = new Survey(
      sources.reduce((all, each, i) => switched(all, each, on[i]), points),
      null,
      SETTLING,
    )
    const watched = new Survey(withoutEscaped(settled.end), null, WATCHING)
    if (settled.isCutShort || watched.isCutShort) return 'The board explodes.'
    points = withoutEscaped(watched.end)
    if (!areWorking(sources, on, points)) return DAMAGED
    const flights = [...watched.flights.values()]
    const hasEscaped = escapeTest(watched.drained(0))
    const escaping = streamCount(
      flights.filter((flight) => flight.last === WATCHING && hasEscaped(flight, WATCHING)),
    )
    if (!passes(trial, flights.filter((flight) => crosses(flight, isInLamp)).length, escaping))
      return trial.otherwise
  }
  return null
}

function passes({ isLit, escaping }: Trial, throughLamp: number, streams: number): boolean {
  const isLampRight = isLit === undefined || (isLit ? throughLamp > 1 : throughLamp === 0)
  return isLampRight && (escaping === undefined || (escaping > 0 ? streams >= escaping : streams === 0))
}

const pointsOf = (cells: Cells): Points => loadTiles({ rule: LIFE, grid: null }, cells, ORIGIN).points()

function areWorking(sources: readonly Source[], on: readonly boolean[], points: Points): boolean {
  const board = Tiles.of(points)
  return sources.every(
    (source, i) =>
      !(on[i] || source.switch) ||
      filterPoints(pointsOf(source.cells), (x, y) => !board.has(x, y)).length === 0,
  )
}

function switched(points: Points, source: Source, isOn: boolean): Points {
  const cells = source.switch?.cells.flatMap(({ x, y }) => [Number(x), Number(y)]) ?? pointsOf(source.cells)
  const own = Tiles.of(cells)
  const others = filterPoints(points, (x, y) => !own.has(x, y))
  return isOn === (source.switch?.isOnWhenPlaced ?? true) ? [...others, ...cells] : others
}

/** Whether a glider is beyond the box around `rest`, and heading away from it. */
function escapeTest(rest: Points): (glider: Glider, generation: number) => boolean {
  const { x, y, width, height } = boundsOf(rest)
  return (glider, generation) => {
    const at = positionAt(glider, generation)
    const [right, below] = [at.x - x - width, at.y - y - height]
    return (
      rest.length === 0 ||
      Math.max(glider.dx > 0 ? right : x - at.x, glider.dy > 0 ? below : y - at.y) > ESCAPED_BY
    )
  }
}

function withoutEscaped(tiles: Tiles): Points {
  const { gliders, rest } = takeGliders(tiles, 0)
  const hasEscaped = escapeTest(rest)
  return [
    ...rest,
    ...gliders.filter((glider) => !hasEscaped(glider, 0)).flatMap((glider) => gliderPoints(glider, 0)),
  ]
}

function crosses(flight: Flight, isInside: (x: number, y: number) => boolean): boolean {
  for (let generation = flight.first; generation <= flight.last; generation += 4) {
    const { x, y } = positionAt(flight, generation)
    if (isInside(x, y)) return true
  }
  return false
}

/** The lanes that have more than one glider. */
function streamCount(gliders: readonly Glider[]): number {
  const lanes = gliders.map(laneKey)
  return new Set(lanes.filter((lane, i) => lanes.indexOf(lane) < i)).size
}
