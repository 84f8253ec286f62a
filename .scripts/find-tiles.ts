// Searches for the tiles of src/machines/, and writes src/machines/tiles.ts. Run it with `npx tsx .scripts/find-tiles.ts`.
//
// A route is a chain of reflectors, placed at random along a glider's way. Arithmetic says whether it ends on the right lane in the
// right phase. The few that do are run, and the lightest that works is kept.
import { writeFileSync } from 'node:fs'
import {
  arrivalAt,
  asGlider,
  evolved,
  GLIDER,
  type Glider,
  gliderPoints,
  shifted,
  takeGliders,
} from '../src/analysis/aim/gliders.ts'
import { moved, oriented } from '../src/analysis/tiles/shape.ts'
import { type Points, Tiles } from '../src/analysis/tiles/tiles.ts'
import { mod } from '../src/core/bits.ts'
import { mix } from '../src/core/soup.ts'
import { PARTS } from '../src/library/parts.ts'
import { type Direction, DIRECTIONS, isInTile, PITCH, SLOT, turned } from '../src/machines/lattice.ts'
import { ORIENTATIONS, type PlacedPart, pointsOf } from '../src/machines/parts.ts'
import { type Lanes, runTile, type Tile, type TileName } from '../src/machines/tile.ts'

const [SNARK, BOUNCER, BUMPER, SPLITTER, EATER] = [
  'Snark',
  'Period-8 bouncer',
  'Period-8 bumper',
  'Splitter',
  'Eater 1',
]
const CENTRE = { x: 0, y: 0 }
/** Parts keep this far inside their tile, and a glider flies at least this many generations between two. */
const [MARGIN, MIN_FLIGHT] = [10, 20]
/** A glider comes in from this many generations before the centre, which is just outside the tile. */
const APPROACH = 2 * PITCH + 32
const [TRIES, SETTLING_SLOTS] = [100_000, 16]
/** A glider passes this many lanes from a part that it does not meet. */
const CLEARANCE = 6

let seed = 0
const below = (limit: number): number => (mix(++seed) >>> 0) % limit
const pick = <T>(choices: readonly T[]): T => choices[below(choices.length)]
const heads = (a: Glider, b: Glider): boolean => a.dx === b.dx && a.dy === b.dy
const later = (glider: Glider, slots: number): Glider => ({ ...glider, clock: glider.clock - SLOT * slots })

/** A part in one orientation, with a glider that it takes at generation 0, and those that come out by generation `took`. */
const SHAPES = [SNARK, BOUNCER, BUMPER, SPLITTER, EATER].flatMap((name) =>
  ORIENTATIONS.map((orientation, turn) => {
    const { claim } = PARTS.find((entry) => entry.name === name)!
    const [x, y] = 'inputs' in claim ? claim.inputs[0] : [0, 0]
    const [points, glider] = [pointsOf([name, turn, 0, 0, 0]), oriented(moved(GLIDER, x, y), orientation)]
    const outputs = takeGliders(Tiles.of(evolved([...points, ...glider], 400)), 400).gliders
    const [period, took] = ['period' in claim ? claim.period : 1, name === SPLITTER ? 130 : 60]
    return { name, turn, points, period, took, input: asGlider(glider, 0)!, outputs }
  }),
)
type Shape = (typeof SHAPES)[number]

interface Flight {
  readonly glider: Glider
  readonly from: number
  readonly to: number
  readonly ends: readonly (PlacedPart | undefined)[]
}

/** Some parts, and a glider that is free of them from generation `from`. `spare` is a splitter's other one. */
interface Route {
  readonly parts: readonly PlacedPart[]
  readonly glider: Glider
  readonly from: number
  readonly spare?: Pick<Route, 'glider' | 'from' | 'leaves'>
  /** The part that the glider comes from, and the flights before this one. */
  readonly leaves?: PlacedPart
  readonly flights?: readonly Flight[]
}

/** A route with one more part, which its glider meets at about a generation. Null if that would not be inside the tile. */
function extended(route: Route, shape: Shape, generation: number): Route | null {
  const { glider } = route
  const { input, name, turn, period } = shape
  const slide = (glider.clock + generation - input.clock) >> 2
  const [x, y] = [input.dx * (glider.lane - input.lane + slide), input.dy * slide]
  const ahead = glider.clock - shifted(input, x, y).clock
  for (let i = 0; i < shape.points.length; i += 2)
    if (!isInTile(shape.points[i] + x, shape.points[i + 1] + y, MARGIN)) return null
  const part = [name, turn, x, y, mod(ahead, period)] as const
  const outputs = shape.outputs.map((output) => ({
    glider: shifted(output, x, y, ahead),
    from: shape.took - ahead,
    leaves: part,
  }))
  const first = below(outputs.length || 1)
  const flights = [
    ...(route.flights ?? []),
    { glider, from: route.from, to: generation, ends: [route.leaves, part] },
  ]
  return {
    ...route,
    parts: [...route.parts, part],
    flights,
    ...outputs[first],
    ...(outputs.length > 1 && { spare: outputs[1 - first] }),
  }
}

/** A route with one more reflector, put where it sends the glider along the lane of another. */
function aimed(route: Route | null, name: string, target: Glider): Route | null {
  const fits = (shape: Shape): boolean =>
    shape.name === name && heads(shape.input, route!.glider) && heads(shape.outputs[0], target)
  const shape = route && SHAPES.find(fits)
  if (!shape) return null
  const { glider } = route
  const laneAt = (slide: number): number =>
    shifted(shape.outputs[0], glider.dx * (glider.lane - shape.input.lane + slide), glider.dy * slide).lane
  const slide = (target.lane - laneAt(0)) / (laneAt(1) - laneAt(0))
  const generation = 4 * slide + shape.input.clock - glider.clock
  return Number.isInteger(slide) && generation >= route.from + MIN_FLIGHT
    ? extended(route, shape, generation)
    : null
}

/** Whether no part is in the way of a glider or of another part. That rules out most routes without running them. */
function isRoomy({ parts, flights = [], glider, from, leaves }: Route): boolean {
  const last = { glider, from, to: from + 2 * APPROACH, ends: [leaves] }
  const cells = new Set<number>()
  return parts.every((part) => {
    const points = pointsOf([part[0], part[1], part[2], part[3], 0])
    const own = Array.from({ length: points.length / 2 }, (_, i) => ({
      x: points[2 * i],
      y: points[2 * i + 1],
    }))
    const isHit = (flight: Flight): boolean => {
      const [x0, y0] = gliderPoints(flight.glider, 0)
      const isNear = ({ x, y }: { x: number; y: number }): boolean =>
        Math.abs(flight.glider.dx * (x - x0) - flight.glider.dy * (y - y0)) < CLEARANCE
      const isPassed = (time: number): boolean => time > flight.from && time < flight.to
      return (
        !flight.ends.includes(part) &&
        own.some((cell) => isNear(cell) && isPassed(arrivalAt(flight.glider, cell)))
      )
    }
    const blocks = own.map(({ x, y }) => (x >> 2) * 1024 + (y >> 2))
    if (blocks.some((block) => cells.has(block)) || [...flights, last].some(isHit)) return false
    for (const block of blocks) cells.add(block)
    return true
  })
}

function through(route: Route | null, names: readonly string[]): Route | null {
  for (const name of names) {
    const shapes = SHAPES.filter((shape) => route && shape.name === name && heads(shape.input, route.glider))
    route &&= extended(route, pick(shapes), route.from + MIN_FLIGHT + below(pick([60, 300])))
  }
  return route
}

const reflector = (): string => pick([SNARK, SNARK, BOUNCER, BUMPER])
const reflectors = (most: number): string[] => Array.from({ length: below(most + 1) }, reflector)

/** The slots by which a glider is behind another, if it is in that one's stream. */
function lagBehind(glider: Glider, other: Glider): number | null {
  const lag = (other.clock - glider.clock) / SLOT
  return heads(glider, other) && glider.lane === other.lane && Number.isInteger(lag) ? lag : null
}

const collisions = new Map<string, number>()

/** The slots by which the glider of a stream that a glider comes nearest to is late, and how many cells the two leave. */
function meeting(glider: Glider, stream: Glider): { lag: number; left: number } | null {
  if (glider.dx * glider.dy === stream.dx * stream.dy) return null
  const [{ length }, points] = [GLIDER, gliderPoints(stream, 0)]
  const onLane = { x: points[length - 2], y: points[length - 1] }
  const time = arrivalAt(glider, onLane)
  const there = gliderPoints(glider, Math.round(time))
  const gap = time - arrivalAt(stream, { x: there[0], y: there[1] })
  const lag = Math.round(gap / SLOT)
  const pair = [glider, later(stream, lag)].flatMap((each) =>
    gliderPoints(each, 4 * Math.floor(time / 4) - 100),
  )
  const key = moved(pair, -pair[0], -pair[1]).join()
  if (!collisions.has(key)) collisions.set(key, evolved(pair, 240).length / 2)
  return { lag, left: collisions.get(key)! }
}

const isSame = (a: Points, b: Points): boolean => a.length === b.length && Tiles.of(a).equals(Tiles.of(b))

/** Whether some gliders, each with its slot, come out as others and leave the tile whole. */
function gives(tile: Tile, inputs: [Glider, number][], outputs: [Glider, number][]): boolean {
  const slots = SETTLING_SLOTS + Math.max(...inputs.map(([, slot]) => slot))
  const end = runTile(tile, slots, (now) => inputs.flatMap(([glider, slot]) => (slot === now ? glider : [])))
  const flying = outputs.flatMap(([glider, slot]) => gliderPoints(later(glider, slot), slots * SLOT))
  return isSame(end, [...tile.parts.flatMap(pointsOf), ...flying])
}

const stream = (glider: Glider, first: number, count: number): [Glider, number][] =>
  Array.from({ length: count }, (_, i) => [glider, first + i])

/** Whether one glider, and then a long stream, comes out as each of some others. */
const passes = (tile: Tile, input: Glider, outputs: Glider[]): boolean =>
  [1, 10].every((count) =>
    gives(
      tile,
      stream(input, 0, count),
      outputs.flatMap((output) => stream(output, 0, count)),
    ),
  )

/** Four lanes that Snarks can turn into each other. Those along columns are half a slot later, so that streams that cross miss. */
function findLanes(): Lanes {
  for (;;) {
    const lanes = [{ dx: 1, dy: 1, lane: below(9) - 4, clock: below(SLOT) }]
    for (let i = 0; i < 3; i++) {
      const glider = lanes[i]
      const turns = ({ name, input, outputs: [output] }: Shape): boolean =>
        name === SNARK && heads(input, glider) && output.dx === -glider.dy && output.dy === glider.dx
      lanes.push(
        extended({ parts: [], glider, from: 0 }, SHAPES.find(turns)!, arrivalAt(glider, CENTRE) - below(100))!
          .glider,
      )
    }
    const entering = lanes
      .map((glider, i) => later(glider, (i % 2) / 2))
      .map((glider) => later(glider, Math.ceil((APPROACH - arrivalAt(glider, CENTRE)) / SLOT)))
    // At the start of a slot, no glider may lie across the edge of a tile.
    const isClear = (glider: Glider): boolean =>
      Math.abs(mod(arrivalAt(glider, CENTRE), SLOT) - SLOT / 2) < SLOT / 2 - 16
    const crosses = (glider: Glider, i: number): boolean => {
      const pair = [glider, entering[(i + 1) % 4]]
      const flying = pair.flatMap((each) => stream(each, 0, 4))
      return gives({ parts: [], lags: [] }, flying, flying)
    }
    const isFound = entering.every((glider) => Math.abs(glider.lane) <= 2 && isClear(glider))
    if (isFound && entering.every(crosses))
      return Object.fromEntries(DIRECTIONS.map((way, i) => [way, entering[i]])) as Lanes
  }
}

const LANES = findLanes()
const start = (way: Direction): Route => ({ parts: [], glider: LANES[way], from: 0 })
const weightOf = ({ parts }: Pick<Tile, 'parts'>): number =>
  parts.reduce((sum, part) => sum + pointsOf(part).length, 0)

/** The lightest of some candidates that works. More are tried until one does. */
function best<T extends Pick<Tile, 'parts'>>(
  propose: () => T | null,
  works: (tile: T) => boolean,
  rounds = Infinity,
): T | null {
  for (let round = 0; round < rounds; round++) {
    const candidates = Array.from({ length: TRIES }, propose).filter((tile) => tile !== null)
    const byKey = new Map(candidates.map((tile) => [JSON.stringify(tile), { tile, weight: weightOf(tile) }]))
    const found = [...byKey.values()]
      .sort((a, b) => a.weight - b.weight)
      .slice(0, 40)
      .find(({ tile }) => works(tile))

    if (found) return found.tile
  }
  return null
}

/** A route that ends on a lane, as a tile with one more output. */
function onto(way: Direction, before: Route | null, lags: readonly number[] = []): (Tile & Route) | null {
  const route = aimed(before, reflector(), LANES[way])
  const lag = route && lagBehind(route.glider, LANES[way])
  return lag === null || !isRoomy(route!) ? null : { ...route!, lags: [...lags, lag] }
}

const outputOf = ({ lags }: Tile, way: Direction, index = 0): Glider => later(LANES[way], lags[index])

function findTurn(from: Direction, to: Direction): Tile {
  // A pass of the clock's loop has these four turns. With an odd lag between them, the loop can be given any length.
  const lag = { 'east north': 1, 'north west': 2, 'west north': 1, 'north east': 3 }[`${from} ${to}`]
  const propose = (): Tile | null => {
    const tile = onto(to, through(start(from), reflectors(4)))
    return lag === undefined || (tile && tile.lags[0] % 2 === lag % 2) ? tile : null
  }
  return best(propose, (tile) => passes(tile, LANES[from], [outputOf(tile, to)]))!
}

function findEater(way: Direction): Tile {
  const route = extended(
    start(way),
    SHAPES.find(({ name, input }) => name === EATER && heads(input, LANES[way]))!,
    arrivalAt(LANES[way], CENTRE) - 32 - SLOT,
  )!
  return { parts: route.parts, lags: [] }
}

/** First a splitter with a way back onto the lane, and then whatever `finish` makes of its other glider. */
function findBranch(crossing: Direction | null, finish: (first: Tile & Route) => Tile | null): Tile {
  for (;;) {
    const first = best(
      () => {
        const route = onto('east', through(start('east'), [SPLITTER, ...reflectors(3)]))
        return route && isRoomy({ ...route, ...route.spare }) ? route : null
      },
      (tile) =>
        passes(tile, LANES.east, [outputOf(tile, 'east'), tile.spare!.glider]) &&
        (!crossing || passes(tile, LANES[crossing], [LANES[crossing]])),
    )!
    const leaving = {
      glider: first.glider,
      from: first.from,
      to: first.from + 2 * APPROACH,
      ends: [first.leaves],
    }
    const tile = finish({ ...first, ...first.spare, flights: [...first.flights!, leaving] })
    if (tile) return tile
  }
}

function findSplit(to: Direction): Tile {
  return findBranch(null, (first) =>
    best(
      () => onto(to, through(first, reflectors(4)), first.lags),
      (tile) => passes(tile, LANES.east, [outputOf(tile, 'east'), outputOf(tile, to, 1)]),
      3,
    ),
  )
}

function findGate(way: Direction): Tile {
  const victim = LANES[way]
  return findBranch(way, (first) => {
    const propose = (): Tile | null => {
      const route = below(20) === 0 ? through(first, reflectors(2)) : null
      const met = route && meeting(route.glider, victim)
      const eaten = met?.left === 0 ? through(route, [EATER]) : null
      return eaten && { parts: eaten.parts, lags: [...first.lags, met!.lag] }
    }
    const works = (tile: Tile): boolean => {
      const [out, lag] = [outputOf(tile, 'east'), tile.lags[1]]
      const kills = (count: number): boolean =>
        gives(
          tile,
          [...stream(LANES.east, 8, count), ...stream(victim, 0, 26)],
          [
            ...stream(out, 8, count),
            ...stream(victim, 0, 26).filter(([, slot]) => slot < 8 + lag || slot >= 8 + lag + count),
          ],
        )
      return passes(tile, LANES.east, [out]) && kills(1) && kills(10)
    }
    return best(propose, works, 1)
  })
}

/** A loop through a splitter, whose other glider is the gun's. */
function findGun(way: Direction): Tile {
  const propose = (): Tile | null => {
    const shape = pick(
      SHAPES.filter(
        ({ name, outputs }) => name === SPLITTER && outputs.some((output) => heads(output, LANES[way])),
      ),
    )
    const output = shape.outputs.find((each) => heads(each, LANES[way]))!
    const slide = below(50) - 25
    const [x, y] = [output.dx * (LANES[way].lane - output.lane + slide), output.dy * slide]
    const glider = shifted(shape.input, x, y, LANES[way].clock - shifted(output, x, y).clock)
    const meets = shifted(shape.input, x, y).clock - glider.clock
    const split = extended({ parts: [], glider, from: 0 }, shape, meets)
    const loop =
      split && !heads(split.glider, output) ? aimed(through(split, reflectors(3)), reflector(), glider) : null
    const slots = loop && lagBehind(loop.glider, glider)
    if (!loop || !slots) return null
    // The primer is on its way to the splitter at the start of a slot.
    return { parts: loop.parts, lags: [0], primer: [later(glider, -Math.floor(meets / SLOT)), slots] }
  }
  const works = (tile: Tile): boolean => {
    const [before, after] = [SETTLING_SLOTS, SETTLING_SLOTS + 1].map((slots) =>
      runTile(tile, slots, () => []),
    )
    const { gliders } = takeGliders(Tiles.of(after), 0)
    const sent = gliders.filter((glider) => lagBehind(glider, LANES[way]) !== null)
    const leader = sent.reduce((a, b) => (a.clock > b.clock ? a : b), sent[0])
    return sent.length >= SETTLING_SLOTS - 2 && isSame(after, [...before, ...gliderPoints(leader, 0)])
  }
  return best(propose, works)!
}

const searches: [TileName, () => Tile][] = DIRECTIONS.flatMap((way): [TileName, () => Tile][] => [
  [`eater ${way}`, () => findEater(way)],
  ...[1, -1].map((quarters): [TileName, () => Tile] => [
    `turn ${way} ${turned(way, quarters)}`,
    () => findTurn(way, turned(way, quarters)),
  ]),
])
for (const way of ['east', 'north', 'south'] as const) searches.push([`gun ${way}`, () => findGun(way)])
for (const way of ['north', 'south'] as const)
  searches.push([`split east ${way}`, () => findSplit(way)], [`gate east ${way}`, () => findGate(way)])

const tiles = searches.map(([name, search]) => {
  const { parts, lags, primer } = search()
  console.log(`${name}: ${parts.map(([part]) => part).join(', ')}; lags ${lags.join(', ')}`)
  return [name, { parts, lags, primer }]
})
writeFileSync(
  'src/machines/tiles.ts',
  `// Written by .scripts/find-tiles.ts.
import type { Lanes, Tile, TileName } from './tile.ts'

export const LANES: Lanes = ${JSON.stringify(LANES)}

export const TILES: Partial<Record<TileName, Tile>> = ${JSON.stringify(Object.fromEntries(tiles))}
`,
)
