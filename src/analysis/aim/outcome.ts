import { filterPoints } from '../tiles/cluster.ts'
import type { Points } from '../tiles/tiles.ts'
import { tilesOf } from './gliders.ts'
import { type Lane, laneOf, reachOf, streamsOf } from './lanes.ts'
import { type Flight, gliderKey, SAMPLE_EVERY, type Survey } from './survey.ts'

/** A splitter, which is the slowest part, is whole again within this many rounds of `Survey.drained`. */
const MAX_DRAIN_ROUNDS = 24
/** A glider that flies this many generations beyond where others stopped has got through. */
const PASSED_BY = 60

/**
 * What a part and a board do to each other. In a `mess` something is destroyed, and `debris` is only left over.
 * After any other outcome, all that stood still or oscillated is as it would have been alone.
 */
type OutcomeKind = 'miss' | 'vanish' | 'eaten' | 'turned' | 'split' | 'debris' | 'mess'

export interface Outcome {
  readonly kind: OutcomeKind
  /** The lanes that neither would have had alone. */
  readonly newLanes: readonly Lane[]
  /** How many streams lose gliders. */
  readonly stopped: number
  /** Whether one of those streams also has later gliders that get through. */
  readonly leaks: boolean
  /** The cells that are destroyed. */
  readonly lost: Points
}

export function isClean({ kind, leaks }: Outcome): boolean {
  return !leaks && kind !== 'miss' && kind !== 'debris' && kind !== 'mess'
}

/** Compares a run of a board and a part together with a run of each alone. */
export function outcomeOf(board: Survey, part: Survey, both: Survey): Outcome {
  const damage = damageOf(board, part, both)
  if (damage) return { ...damage, newLanes: [], stopped: 0, leaks: false }
  const isNew = (flight: Flight): boolean =>
    [board, part].every(({ flights }) => !flights.has(gliderKey(flight)))
  const newLanes = streamsOf(both, isNew).map(laneOf)
  const [onBoard, inPart] = [board, part].map((alone) => stoppedStreams(alone, both))
  const stopped = [...onBoard, ...inPart]
  const kind =
    newLanes.length > 1 && newLanes.length > stopped.length
      ? 'split'
      : newLanes.length > 0
        ? 'turned'
        : onBoard.length > 0 && inPart.length > 0
          ? 'vanish'
          : stopped.length > 0
            ? 'eaten'
            : 'miss'
  return { kind, newLanes, stopped: stopped.length, leaks: stopped.some(({ leaks }) => leaks), lost: [] }
}

function damageOf(board: Survey, part: Survey, both: Survey): Pick<Outcome, 'kind' | 'lost'> | null {
  if (both.isCutShort) return { kind: 'mess', lost: [] }
  const { grid } = both.end
  for (let round = 0; ; round++) {
    const expected = [...board.drained(round), ...part.drained(round)]
    const found = tilesOf(both.drained(round), grid)
    if (found.equals(tilesOf(expected, grid))) return null
    if (round < MAX_DRAIN_ROUNDS) continue
    const lost = filterPoints(expected, (x, y) => !found.has(x, y))
    return { kind: lost.length > 0 ? 'mess' : 'debris', lost }
  }
}

function stoppedStreams(alone: Survey, both: Survey): { leaks: boolean }[] {
  return streamsOf(alone).flatMap(({ flights }) => {
    const together = flights.map((flight) => both.flights.get(gliderKey(flight)))
    // A glider that passes close to something may go unseen once.
    const isStopped = flights.map(
      ({ first, last }, i) => (together[i]?.last ?? first - SAMPLE_EVERY) < last - SAMPLE_EVERY,
    )
    if (!isStopped.includes(true)) return []
    const [later, laterStopped] = [
      together.slice(isStopped.indexOf(true)),
      together.filter((_, i) => isStopped[i]),
    ]
    const furthest = (some: (Flight | undefined)[]): number =>
      Math.max(...some.map((flight) => (flight ? reachOf(flight) : -Infinity)))
    return { leaks: furthest(later) > furthest(laterStopped) + PASSED_BY }
  })
}
