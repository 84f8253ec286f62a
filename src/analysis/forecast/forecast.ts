// Runs a board ahead of the screen, to find what will be worth seeing.
import { type Bitmap, getCell, planesFor, setCell } from '../../core/bitmap.ts'
import { fromBitmap } from '../../core/cell-store.ts'
import { toBitmap } from '../../core/cells.ts'
import { advanceTo, type Engine, type Snapshot } from '../../core/engine.ts'
import { type Grid, gridRect } from '../../core/grid.ts'
import type { Area } from '../../core/rect.ts'
import type { Rule } from '../../core/rule.ts'
import type { Sparks } from '../../core/sparks.ts'
import { withEngine } from '../../engines/catalogue.ts'
import { hasObjects } from '../census/census-rule.ts'
import { takeCensus } from '../census/census.ts'
import type { ObjectKind } from '../census/report.ts'
import { type Activity, busiestSpot, changesBetween, changesNear, FRAME, type Spot } from './activity.ts'
import { CELLS_A_FRAME, findFlights, type Flight } from './flights.ts'

/** The frames are all kept, so a large board gets fewer. */
const [MAX_FRAMES, MAX_KEPT_CELLS] = [400, 2 ** 29]
/** With this share of its cells changing, a board is not about to settle. */
const BUSY_SHARE = 0.01
/** A fire is this many changes within this reach of a spot. */
const [FIRE_CHANGES, FIRE_REACH] = [40, 24]
/** Without its glider, nothing would change within this reach of where a fire starts. */
const CRASH_REACH = 9
const MIN_FLIGHT_FRAMES = 1
/** The fire that a glider starts must burn until this many frames after it was last seen. */
export const FIRE_FRAMES = 3
const [MAX_FLIGHTS_TRIED, MAX_FORMINGS] = [32, 24]

/** A rare object that is not in its box in the two frames before `frame`, and is from then on. */
export interface Forming {
  readonly frame: number
  readonly box: Area
  readonly kind: ObjectKind
  readonly name: string | null
}

/** Frame 0 is the board that was given. */
export interface Forecast extends Activity {
  /** The best first. */
  readonly formings: readonly Forming[]
  /** Each starts a fire that would not burn without it. The longest first. */
  readonly flights: readonly Flight[]
  /** The frames through which it burns, if the board is known to settle. */
  readonly lastFire?: Spot & { readonly first: number; readonly last: number }
}

export interface ForecastRequest extends Snapshot {
  readonly rule: Rule
  readonly grid: Grid
  readonly sparks?: Sparks
  /** How far to look, if the board shows no sign of settling. */
  readonly generations: number
}

export function forecast(request: ForecastRequest): Promise<Forecast> {
  const { rule, grid } = request
  return withEngine({ rule, grid }, (engine) => new Forecaster(engine, request).run())
}

class Forecaster {
  private readonly frames: Bitmap[] = []
  private readonly changes: Uint16Array[] = []
  private readonly activity: Activity

  constructor(
    private readonly engine: Engine,
    private readonly request: ForecastRequest,
  ) {
    this.activity = { width: request.grid.width, height: request.grid.height, changes: this.changes }
  }

  async run(): Promise<Forecast> {
    const settles = await this.record()
    const hasNames = hasObjects(this.request.rule)
    return {
      ...this.activity,
      formings: hasNames ? await this.findFormings() : [],
      flights: hasNames ? await this.findIgnitions() : [],
      lastFire: settles ? this.findLastFire() : undefined,
    }
  }

  /** Resolves to whether the board came to repeat itself. */
  private async record(): Promise<boolean> {
    const { engine, request, frames, changes } = this
    const { grid, sparks, rule } = request
    const cells = grid.width * grid.height
    await engine.load(request)
    frames.push(await this.boardAt(0, 0))
    while (frames.length < Math.min(MAX_FRAMES, MAX_KEPT_CELLS / cells / planesFor(rule.states))) {
      const frame = frames.push(await this.boardAt(frames.length - 1, frames.length)) - 1
      changes.push(changesBetween(frames[frame - 1], frames[frame]))
      const changed = changes[frame - 1].reduce((sum, count) => sum + count)
      if (changed === 0 && !sparks) return true
      if (frame * FRAME >= request.generations && (sparks || changed > BUSY_SHARE * cells)) break
    }
    return false
  }

  private generationOf(frame: number): bigint {
    return this.request.generation + BigInt(frame * FRAME)
  }

  /** Takes the engine from one frame to another. */
  private async boardAt(from: number, frame: number): Promise<Bitmap> {
    const { grid, rule, sparks } = this.request
    await advanceTo(this.engine, this.generationOf(from), this.generationOf(frame), { sparks })
    return toBitmap((await this.engine.read()).cells, gridRect(grid), planesFor(rule.states))
  }

  /** The engine is at the last frame. */
  private async findFormings(): Promise<Forming[]> {
    const { frames, request, changes } = this
    const { rule, grid } = request
    // A census of a board that is all fire is slow, and finds nothing that lasts.
    if (changes.at(-1)!.reduce((sum, count) => sum + count) > 8 * BUSY_SHARE * grid.width * grid.height)
      return []
    const rare = takeCensus({ rule, grid }, await this.engine.read())
      .groups.filter(({ rare, kind }) => rare && kind !== 'spaceship')
      .sort((a, b) => a.count / a.period ** 2 - b.count / b.period ** 2)
    const formings: Forming[] = []
    for (const { places, name, kind } of rare) {
      for (let at = 0; at < places.length && formings.length < MAX_FORMINGS; at += 4) {
        const [x, y, width, height] = places.subarray(at, at + 4)
        if (x < 0 || y < 0 || x + width > grid.width || y + height > grid.height) continue
        const box = { x, y, width, height }
        const stands = (board: Bitmap): boolean => isSameIn(box, board, frames.at(-1)!)
        const frame = frames.findLastIndex((board) => !stands(board)) + 1
        if (frame >= 2 && frame < frames.length - 1 && !stands(frames[frame - 2]))
          formings.push({ frame, box, kind, name })
      }
    }
    return formings
  }

  private async findIgnitions(): Promise<Flight[]> {
    const { activity, frames } = this
    const candidates = findFlights(frames, activity.changes).filter((flight) => {
      const near = (later: number, reach: number): number =>
        changesNear(activity, flight.last + later, crashOf(flight), reach)
      return (
        flight.last - flight.first >= MIN_FLIGHT_FRAMES &&
        near(1, CRASH_REACH) >= FIRE_CHANGES / 2 &&
        Array.from({ length: FIRE_FRAMES - 1 }, (_, i) => near(1 + i, FIRE_REACH)).every(
          (count) => count >= FIRE_CHANGES,
        )
      )
    })
    candidates.sort((a, b) => b.last - b.first - (a.last - a.first))
    const ignitions: Flight[] = []
    for (const flight of candidates.slice(0, MAX_FLIGHTS_TRIED))
      if (await this.staysQuietWithout(flight)) ignitions.push(flight)
    return ignitions
  }

  private async staysQuietWithout(flight: Flight): Promise<boolean> {
    const { x, y, last } = flight
    const board = { ...this.frames[last], words: this.frames[last].words.slice() }
    for (let i = 0; i < 9; i++) setCell(board, x + (i % 3), y + Math.floor(i / 3), 0)
    const corner = gridRect(this.request.grid)
    await this.engine.load({
      generation: this.generationOf(last),
      cells: fromBitmap(board, corner.x, corner.y),
    })
    const changes = [
      changesBetween(await this.boardAt(last, last + 1), await this.boardAt(last + 1, last + 2)),
    ]
    return changesNear({ ...this.activity, changes }, 0, crashOf(flight), CRASH_REACH) === 0
  }

  private findLastFire(): Forecast['lastFire'] {
    const { activity } = this
    for (let last = activity.changes.length - 1; last >= 0; last--) {
      const [spot, changes] = busiestSpot(activity, last, last, FIRE_REACH)
      if (changes < FIRE_CHANGES) continue
      let first = last
      while (first > 0 && changesNear(activity, first - 1, spot, FIRE_REACH) >= FIRE_CHANGES) first--
      return { ...spot, first, last }
    }
    return undefined
  }
}

/** About where a flight ends, which is between its last frame and the next. */
function crashOf({ x, y, dx, dy }: Flight): Spot {
  return { x: x + (dx * CELLS_A_FRAME) / 2, y: y + (dy * CELLS_A_FRAME) / 2 }
}

function isSameIn({ x, y, width, height }: Area, a: Bitmap, b: Bitmap): boolean {
  for (let row = y; row < y + height; row++)
    for (let column = x; column < x + width; column++)
      if (getCell(a, column, row) !== getCell(b, column, row)) return false
  return true
}
