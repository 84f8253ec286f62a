import { batch, signal } from '@preact/signals-core'
import { type Lamp, NO_NOTES, type Notes, type Switch } from '../core/notes.ts'
import { type Rect, union } from '../core/rect.ts'
import { editsBy, firstGeneration, type Moment, passesThrough } from '../document/timeline.ts'
import { Session } from './session.ts'
import { boxOf, readBoxes, sharePlaced } from './switches.ts'
import { watch } from './watch.ts'

/** A truth table has a column for each of the first lamps. */
export const MAX_TABLE_LAMPS = 24
/** Only this many lamps are read while they are out of sight. The largest Turing machine has 70. */
const MAX_UNSEEN_LAMPS = 72
/** The next reading waits this long, or this many times as long as the last one took. */
const [MIN_GAP_MS, GAP_FACTOR] = [40, 4]
const GLIDER_GENERATIONS_PER_CELL = 4n

/** What the switches and lamps showed at a moment. */
export interface Reading {
  readonly moment: Moment
  readonly isOn: ReadonlyMap<Switch | Lamp, boolean>
  /** The generation from which the lamps have answered the last change. */
  readonly answerAt: bigint
}

/** The lamps' answer to each setting of the switches that has been tried, both as a 0 or 1 for each. */
export type TruthTable = ReadonlyMap<string, string>

export function bitsOf({ isOn }: Reading, notes: readonly (Switch | Lamp)[]): string {
  return notes.map((each) => (isOn.get(each) ? 1 : 0)).join('')
}

/** Without a stated delay, there is time for a glider to go twice across the switches and lamps. */
function delayOf({ delay, switches, lamps }: Notes): bigint {
  if (delay !== undefined) return BigInt(delay)
  const around = [...switches.map(boxOf), ...lamps.map(({ box }) => box)].reduce<Rect | null>(union, null)
  return around ? GLIDER_GENERATIONS_PER_CELL * (around.width + around.height + 30n) : 0n
}

/** Reads a document's switches and lamps as it runs, and fills in their truth table. */
export class CircuitWatcher {
  readonly reading = signal<Reading | null>(null)
  readonly table = signal<TruthTable>(new Map())
  /** The lamps to read besides those of the table. */
  readonly lampsInView = signal<readonly Lamp[]>([])
  /** A table is true of one circuit: the same switches and lamps, and no edit but a switch's. */
  private tableOf: readonly unknown[] = []
  private isReading = false
  private isStale = false

  constructor(
    private readonly session: Session,
    private readonly lifetime: AbortSignal,
  ) {
    watch(
      () => [session.generation, session.timeline, this.lampsInView.value],
      () => void this.refresh(),
    )
    void this.refresh()
  }

  private async refresh(): Promise<void> {
    const { switches, lamps } = this.session.timeline.notes ?? NO_NOTES
    this.isStale = switches.length + lamps.length > 0
    if (this.isReading) return
    this.isReading = true
    while (this.isStale && !this.lifetime.aborted) {
      this.isStale = false
      const tookMs = (await this.read().catch(this.session.runner.report)) ?? 0
      await new Promise((resolve) => setTimeout(resolve, Math.max(MIN_GAP_MS, GAP_FACTOR * tookMs)))
    }
    this.isReading = false
  }

  /** Resolves to the milliseconds that the engine took. */
  private async read(): Promise<number> {
    const { session } = this
    const { notes, lamps, moment, startMs, pending } = await session.query(async (run) => {
      const current = session.timeline.notes ?? NO_NOTES
      const wanted = [...new Set([...current.lamps.slice(0, MAX_UNSEEN_LAMPS), ...this.lampsInView.peek()])]
      const boxes = [...current.switches.map(boxOf), ...wanted.map(({ box }) => box)]
      return {
        notes: current,
        lamps: wanted,
        moment: run.moment,
        startMs: performance.now(),
        pending: readBoxes(run, boxes),
      }
    })
    const [live, last] = [await pending, this.reading.peek()]
    const isRunningOn =
      last && last.moment.generation <= moment.generation && passesThrough(moment, last.moment)
    const isOn = new Map<Switch | Lamp, boolean>()
    for (const [i, toggle] of notes.switches.entries()) {
      const share = sharePlaced(toggle, live[i])
      // A bite, or a glider that passes by, is no change of state.
      const before = isRunningOn && share > 0 && share < 1 ? last.isOn.get(toggle) : undefined
      isOn.set(toggle, before ?? share > 0.5 === toggle.isOnWhenPlaced)
    }
    for (const [i, lamp] of lamps.entries()) isOn.set(lamp, live[notes.switches.length + i].root !== 0)
    const changedAt = editsBy(moment).at(-1)?.generation ?? firstGeneration(moment)
    batch(() => this.record(notes, { moment, isOn, answerAt: changedAt + delayOf(notes) }))
    return performance.now() - startMs
  }

  private record({ switches, lamps }: Notes, reading: Reading): void {
    const { moment, answerAt } = reading
    const circuit = [switches, lamps, moment.origin, editsBy(moment).findLast(({ edit }) => !edit.isStir)]
    if (circuit.some((part, i) => part !== this.tableOf[i])) this.table.value = new Map()
    this.tableOf = circuit
    this.reading.value = reading
    const [inputs, outputs] = [bitsOf(reading, switches), bitsOf(reading, lamps.slice(0, MAX_TABLE_LAMPS))]
    if (moment.generation >= answerAt && this.table.peek().get(inputs) !== outputs)
      this.table.value = new Map(this.table.peek()).set(inputs, outputs)
  }
}
