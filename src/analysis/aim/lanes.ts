import { arrivalAt, type Glider, type Heading, type Position, positionAt } from './gliders.ts'
import { type Flight, laneKey, type Survey } from './survey.ts'

/** Shorter flights are part of a reaction, or of a gun's inner workings. In generations. */
const MIN_FLIGHT = 60
/** How far an open lane is taken to go on, in generations. */
const OPEN_FLIGHT = 4000

/** A stretch of a diagonal that gliders fly along. */
export interface Lane extends Heading {
  readonly from: Position
  readonly to: Position
}

export interface Stream extends Lane {
  /** In the order that they pass. */
  readonly flights: readonly Flight[]
}

/** How far along its lane a glider was last seen, in generations. */
export const reachOf = ({ clock, last }: Flight): number => clock + last

/** Some of a survey's flights, by lane. A stream that nothing has stopped goes on far beyond its first glider. */
export function streamsOf(
  { flights, generations }: Survey,
  counts: (flight: Flight) => boolean = () => true,
): Stream[] {
  const lanes = new Map<string, Flight[]>()
  for (const flight of flights.values())
    if (counts(flight)) lanes.set(laneKey(flight), [...(lanes.get(laneKey(flight)) ?? []), flight])
  return [...lanes.values()]
    .filter((all) => all.some(({ first, last }) => last - first >= MIN_FLIGHT))
    .map((all) => {
      const ordered = all.toSorted((a, b) => b.clock - a.clock)
      const [leader] = ordered
      const start = Math.min(...all.map(({ clock, first }) => clock + first))
      const end = Math.max(...all.map(reachOf)) + (leader.last === generations ? OPEN_FLIGHT : 0)
      const [from, to] = [start, end].map((along) => positionAt(leader, along - leader.clock))
      return { dx: leader.dx, dy: leader.dy, from, to, flights: ordered }
    })
}

export const laneOf = ({ dx, dy, from, to }: Lane): Lane => ({ dx, dy, from, to })

/** In cells. */
export function distanceTo({ dx, dy, from, to }: Lane, { x, y }: Position): number {
  const along = Math.min(Math.max(0, (dx * (x - from.x) + dy * (y - from.y)) / 2), Math.abs(to.x - from.x))
  return Math.hypot(from.x + dx * along - x, from.y + dy * along - y)
}

/** Where the lines of two gliders cross, if they are at right angles. */
export function crossingOf(a: Glider, b: Glider): Position | undefined {
  return a.dx * a.dy === b.dx * b.dy ? undefined : positionAt(a, arrivalAt(a, positionAt(b, 0)))
}
