// Says what a part will do where it is, and finds the places nearby where it does something clean.
import { clamp } from '../../core/bits.ts'
import type { Grid } from '../../core/grid.ts'
import { filterPoints } from '../tiles/cluster.ts'
import { isInside } from '../tiles/cover.ts'
import type { Points } from '../tiles/tiles.ts'
import { acrossStreams, type Candidate, type Group, middleOf, onStreams, roundAbout } from './candidates.ts'
import { arrivalAt, gliderPoints, positionAt, takeGliders, tilesOf } from './gliders.ts'
import { inputsOf } from './inputs.ts'
import { distanceTo, type Lane, laneOf, type Stream, streamsOf } from './lanes.ts'
import { isClean, type Outcome, outcomeOf } from './outcome.ts'
import { Survey } from './survey.ts'

/** A forecast runs for a multiple of this many generations, so that the common guns end in the phase that they began in. */
const [STRIDE, MIN_STRIDES, MAX_STRIDES] = [240, 2, 5]
/** The length of the mark that shows where a part takes gliders in, in generations. */
const INPUT_MARK = 48

/** Under Life. On a finite board, cells are measured from its top-left corner. */
export interface Question {
  readonly grid: Grid | null
  readonly board: Points
  readonly part: Points
  /** How far from the part a stream may be to attract it, in cells. */
  readonly reach: number
}

/** A placement, and what comes of it. */
export interface Forecast extends Candidate {
  readonly outcome: Outcome
  /** The part's own lanes: those that it fires along, and those that it takes gliders from. */
  readonly sends: readonly Lane[]
  readonly takes: readonly Lane[]
  /** The board at the end of the forecast. */
  readonly ghost: Points
}

export interface Offer extends Forecast {
  readonly isTurned: boolean
}

export interface Answer {
  readonly generations: number
  readonly lanes: readonly Lane[]
  readonly forecast: Forecast
  /** Clean placements nearby that differ in what they do, the likeliest first. */
  readonly offers: readonly Offer[]
  /** If not, asking again goes on with the search. */
  readonly isComplete: boolean
}

/** Answers questions, and keeps what it has worked out about the last board and the last placement. */
export class Aimer {
  private board = { key: '', surveys: new Map<number, Survey>() }
  private last: { key: string; answer: Answer; search: Iterator<Offer | null> } | null = null

  /** Searches for about `budgetMs`, or until it has a first offer. Gives null if the cells grow too many to follow. */
  answer(question: Question, budgetMs: number): Answer | null {
    const deadline = performance.now() + budgetMs
    const key = JSON.stringify(question)
    if (this.last?.key !== key) this.last = this.begin(question, key)
    const { last } = this
    while (last && !last.answer.isComplete && performance.now() < deadline) {
      const { done = false, value } = last.search.next()
      last.answer = { ...last.answer, offers: last.answer.offers.concat(value ?? []), isComplete: done }
      if (value && last.answer.offers.length === 1) break
    }
    return last?.answer ?? null
  }

  private begin(question: Question, key: string): Aimer['last'] {
    const { grid, board, part } = question
    const [boardKey, generations] = [JSON.stringify([grid, board]), generationsFor(question)]
    if (this.board.key !== boardKey) this.board = { key: boardKey, surveys: new Map() }
    const alone = this.board.surveys.get(generations) ?? new Survey(board, grid, generations)
    this.board.surveys.set(generations, alone)
    const run = (candidate: Candidate): Forecast | null => forecastOf(question, alone, candidate)
    const forecast = alone.isCutShort ? null : run({ points: part, cleared: [] })
    if (!forecast) return null
    const streams = streamsOf(alone)
    const answer = { generations, lanes: streams.map(laneOf), forecast, offers: [], isComplete: false }
    return { key, answer, search: search(question, answer, streams, run) }
  }
}

/** Long enough for a glider from the furthest thing on the board to reach the part, and for what follows. */
function generationsFor({ grid, board, part }: Question): number {
  const [middle, { gliders, rest }] = [middleOf(part), takeGliders(tilesOf(board, grid), 0)]
  const approaching = gliders.filter((glider) => arrivalAt(glider, middle) > 0)
  const distance = [...rest, ...part, ...approaching.flatMap((glider) => gliderPoints(glider, 0))].reduce(
    (most, value, i) => Math.max(most, Math.abs(value - (i & 1 ? middle.y : middle.x))),
    0,
  )
  return STRIDE * clamp(Math.ceil((4 * distance + 300) / STRIDE), MIN_STRIDES, MAX_STRIDES)
}

function forecastOf({ grid, board }: Question, alone: Survey, candidate: Candidate): Forecast | null {
  const { points, cleared } = candidate
  if (filterPoints(points, (x, y) => !isInside(grid, x, y)).length > 0) return null
  const own = new Survey(points, grid, alone.generations)
  if (own.isCutShort) return null
  const taken = tilesOf(cleared, grid)
  const kept = filterPoints(board, (x, y) => !taken.has(x, y))
  const both = new Survey([...kept, ...points], grid, alone.generations)
  return {
    ...candidate,
    outcome: outcomeOf(alone, own, both),
    sends: streamsOf(own).map(laneOf),
    takes: inputsOf(points).map((input) => ({
      dx: input.dx,
      dy: input.dy,
      from: positionAt(input, -INPUT_MARK / 2),
      to: positionAt(input, INPUT_MARK / 2),
    })),
    ghost: both.end.points(),
  }
}

/** What tells one offer from another. */
function effectOf({ outcome: { kind, stopped, newLanes }, sends }: Forecast): string {
  return [kind, stopped, ...[...sends, ...newLanes].flatMap(({ dx, dy }) => [dx, dy])].join()
}

/** Runs one placement for each value that it yields. */
function* search(
  { board, part, reach }: Question,
  { forecast, generations }: Answer,
  streams: readonly Stream[],
  run: (candidate: Candidate) => Forecast | null,
): Generator<Offer | null> {
  const effects = new Set(isClean(forecast.outcome) ? [effectOf(forecast)] : [])
  function* tryGroups(groups: readonly Group[], stopsAtFirst: boolean): Generator<Offer | null> {
    for (const { candidates, isTurned } of groups) {
      for (const candidate of candidates) {
        const tried = run(candidate)
        const isFound = tried !== null && isClean(tried.outcome)
        yield isFound && !effects.has(effectOf(tried)) ? { ...tried, isTurned } : null
        if (isFound) effects.add(effectOf(tried))
        if (isFound && stopsAtFirst) break
      }
    }
  }
  if (forecast.takes.length > 0) {
    yield* tryGroups(onStreams(part, streams, reach), true)
    // Where a reflector stands along one stream decides whether its gliders hit or miss another.
    const turns = [...effects].some((effect) => !effect.startsWith('eaten'))
    if (turns && streams.length > 1) yield* tryGroups(onStreams(part, streams, reach), false)
    return
  }
  if (forecast.sends.length > 0) yield* tryGroups(acrossStreams(part, streams, generations), true)
  const passes = (lanes: readonly Lane[], points: Points): boolean =>
    filterPoints(points, (x, y) => lanes.some((lane) => distanceTo(lane, { x, y }) <= reach)).length > 0
  if (forecast.outcome.kind === 'miss' && !passes(streams, part) && !passes(forecast.sends, board)) return
  for (const group of roundAbout(part)) if (effects.size === 0) yield* tryGroups([group], true)
}
