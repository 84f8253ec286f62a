// Placements near a given one that are worth running. Whether one is clean is decided by running it.
import { mod } from '../../core/bits.ts'
import type { Area } from '../../core/rect.ts'
import { LIFE } from '../../core/rule.ts'
import { boundsOf, moved, oriented, shapeKey, symmetriesOf, within } from '../tiles/shape.ts'
import type { Points } from '../tiles/tiles.ts'
import {
  arrivalAt,
  evolved,
  type Glider,
  gliderPoints,
  type Position,
  positionAt,
  shifted,
} from './gliders.ts'
import { type Input, inputsOf } from './inputs.ts'
import { crossingOf, distanceTo, type Stream, streamsOf } from './lanes.ts'
import { Survey } from './survey.ts'

/** How far a part is slid along a stream, and how far it is moved to cancel one or to find anything else. In cells. */
const [SLIDE, SHIFT] = [7, 5]
/** Gliders this near to a part's box are in its way. */
const CLEARANCE = 4
/** Two gliders are started this many generations before they meet, and must be gone after as many again. */
const COLLISION = 32
const MAX_COLLISIONS_TRIED = 6

export interface Candidate {
  readonly points: Points
  /** The board's gliders that must be taken out of its way. */
  readonly cleared: Points
}

/** Placements for the same purpose, nearest first. */
export interface Group {
  readonly candidates: Iterable<Candidate>
  /** Whether the part has been rotated or flipped. */
  readonly isTurned: boolean
}

export function middleOf(points: Points): Position {
  const { x, y, width, height } = boundsOf(points)
  return { x: x + width / 2, y: y + height / 2 }
}

/** The different ways to turn some cells about their middle. The first is as they are. */
function turnsOf(points: Points): Points[] {
  const middle = middleOf(points)
  const turns = new Map<string | null, Points>()
  for (const orientation of symmetriesOf(LIFE)) {
    const turned = oriented(points, orientation)
    const [key, { x, y }] = [shapeKey(turned, boundsOf(turned)), middleOf(turned)]
    if (!turns.has(key)) turns.set(key, moved(turned, Math.trunc(middle.x - x), Math.trunc(middle.y - y)))
  }
  return [...turns.values()]
}

/** 0, 1, −1, 2, −2, and so on. */
const outwards = (reach: number): number[] =>
  Array.from({ length: 2 * reach + 1 }, (_, i) => (i & 1 ? (i + 1) / 2 : -i / 2))

const offsetsWithin = (reach: number): [number, number][] =>
  outwards(reach)
    .flatMap((x) => outwards(reach).map((y): [number, number] => [x, y]))
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))

/** An eater or a reflector, lined up with each stream that passes within `reach` cells of it. */
export function onStreams(part: Points, streams: readonly Stream[], reach: number): Group[] {
  const [middle, { width, height }] = [middleOf(part), boundsOf(part)]
  const near = streams
    .filter((stream) => distanceTo(stream, middle) <= reach + Math.min(width, height) / 2)
    .sort((a, b) => distanceTo(a, middle) - distanceTo(b, middle))
  const turns = near.length > 0 ? turnsOf(part) : []
  return near.flatMap((stream) =>
    turns.flatMap((points, turn) => {
      const gap = ({ lane }: Input): number => Math.abs(lane - stream.flights[0].lane)
      const [input] = inputsOf(points)
        .filter(({ dx, dy }) => dx === stream.dx && dy === stream.dy)
        .sort((a, b) => gap(a) - gap(b))
      return input ? { candidates: slidAlong(points, input, stream), isTurned: turn > 0 } : []
    }),
  )
}

function* slidAlong(part: Points, input: Input, { dx, dy, flights }: Stream): Generator<Candidate> {
  const { lane, clock } = flights.at(-1)!
  const gap = lane - input.lane
  for (const along of outwards(SLIDE)) {
    const down = along - Math.round(gap / 2)
    const [x, y] = [dx * (gap + down), dy * down]
    const phase = mod(clock - shifted(input, x, y).clock, input.period)
    const points = moved(evolved(part, phase), x, y)
    const isInTheWay = within(widened(boundsOf(points), CLEARANCE))
    const cleared = flights
      .filter((flight) => flight.first === 0 && isInTheWay(positionAt(flight, 0).x, positionAt(flight, 0).y))
      .flatMap((flight) => gliderPoints(flight, 0))
    yield { points, cleared }
  }
}

function widened({ x, y, width, height }: Area, margin: number): Area {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin }
}

/** A gun or a glider, timed so that its gliders and those of the first stream that they cross destroy each other. */
export function acrossStreams(part: Points, streams: readonly Stream[], generations: number): Group[] {
  function* timed(points: Points): Generator<Candidate> {
    const [own] = streamsOf(new Survey(points, null, generations / 2))
    const sent = own?.flights.at(-1)
    const [target] = streams
      .flatMap((stream) => {
        const crossing = sent && crossingOf(sent, stream.flights[0])
        const isMet = crossing && [own, stream].every((lane) => distanceTo(lane, crossing) < 1)
        return isMet ? { stream, arrival: arrivalAt(sent, crossing) } : []
      })
      .sort((a, b) => a.arrival - b.arrival)
    if (!sent || !target) return
    let tried = 0
    for (const [x, y] of offsetsWithin(SHIFT)) {
      for (let phase = 0; phase < 4; phase++) {
        if (!cancels(shifted(sent, x, y, phase), target.stream)) continue
        yield { points: moved(evolved(points, phase), x, y), cleared: [] }
        if (++tried === MAX_COLLISIONS_TRIED) return
      }
    }
  }
  return streams.length === 0
    ? []
    : turnsOf(part).map((points, turn) => ({ candidates: timed(points), isTurned: turn > 0 }))
}

/** Whether two gliders leave nothing, by their headings, the parity of their lanes and the time between them. */
const collisions = new Map<string, boolean>()

function cancels(glider: Glider, { flights }: Stream): boolean {
  const crossing = crossingOf(glider, flights[0])!
  const arrival = arrivalAt(glider, crossing)
  const lagOf = (other: Glider): number => arrivalAt(other, crossing) - arrival
  const other = flights.reduce((a, b) => (Math.abs(lagOf(a)) <= Math.abs(lagOf(b)) ? a : b))
  if (Math.abs(lagOf(other)) > COLLISION) return false
  const key = [glider.dx, glider.dy, other.dx, other.dy, (glider.lane + other.lane) & 1, lagOf(other)].join()
  if (!collisions.has(key)) {
    const pair = [glider, other].flatMap((each) => gliderPoints(each, Math.floor(arrival) - COLLISION))
    collisions.set(key, evolved(pair, 2 * COLLISION).length === 0)
  }
  return collisions.get(key)!
}

/** Any cells, moved onto each of the lanes beside them. As they are turned now, they also try the next few phases. */
export function roundAbout(part: Points): Group[] {
  function* moves(points: Points, isTurned: boolean): Generator<Candidate> {
    for (const x of outwards(SHIFT)) yield { points: moved(points, x, 0), cleared: [] }
    for (let phase = 0; phase < (isTurned ? 0 : 4); phase++) {
      const later = evolved(points, phase)
      if (later.length === 0) return
      for (const [x, y] of offsetsWithin(1)) yield { points: moved(later, x, y), cleared: [] }
    }
  }
  return turnsOf(part).map((points, turn) => ({ candidates: moves(points, turn > 0), isTurned: turn > 0 }))
}
