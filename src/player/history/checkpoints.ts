import { byteSize } from '../../core/cells.ts'
import { firstGeneration, type Influence, lastInfluence, type Timeline } from '../../core/timeline.ts'
import type { TwinSnapshot } from '../../engines/twin/twin-engine.ts'

export const HISTORY_BYTES = 256 * 2 ** 20
const MAX_CHECKPOINTS = 96

export interface Checkpoint extends TwinSnapshot {
  /** How many edits it includes, and the last thing that shaped it. */
  readonly applied: number
  readonly after: Influence
}

/** Whether a checkpoint lies on a timeline: the same past, and no edit of the timeline's left out before it. */
function liesOn(checkpoint: Checkpoint, timeline: Timeline): boolean {
  const next = timeline.edits.at(checkpoint.applied)
  return (
    lastInfluence(timeline, checkpoint.applied) === checkpoint.after &&
    (!next || next.generation >= checkpoint.generation)
  )
}

/** Saved boards to replay from. They only save time, so any can be dropped, and they thin out with age. */
export class Checkpoints {
  private list: Checkpoint[] = []
  private readonly budgetBytes: number

  constructor(budgetBytes = HISTORY_BYTES) {
    this.budgetBytes = budgetBytes
  }

  get bytes(): number {
    return this.list.reduce((sum, { cells, twin }) => sum + byteSize(cells) + (twin ? byteSize(twin) : 0), 0)
  }

  /** The latest checkpoint on a timeline that is not after a generation. */
  nearest(
    timeline: Timeline,
    generation: bigint,
    suits: (checkpoint: Checkpoint) => boolean = () => true,
  ): Checkpoint | undefined {
    return this.on(timeline).findLast(
      (checkpoint) => checkpoint.generation <= generation && suits(checkpoint),
    )
  }

  add(checkpoint: Checkpoint, current: Timeline): void {
    this.list.push(checkpoint)
    while (this.list.length > MAX_CHECKPOINTS || this.bytes > this.budgetBytes) {
      const victim = this.leastUseful(current, checkpoint.generation)
      this.list = this.list.filter((kept) => kept !== victim)
    }
  }

  private on(timeline: Timeline): Checkpoint[] {
    return this.list
      .filter((checkpoint) => liesOn(checkpoint, timeline))
      .sort((a, b) => Number(a.generation - b.generation) || a.applied - b.applied)
  }

  /** The oldest from an abandoned timeline, or else the one whose loss leaves the smallest gap for its age. */
  private leastUseful(timeline: Timeline, now: bigint): Checkpoint {
    const abandoned = this.list.filter((checkpoint) => !liesOn(checkpoint, timeline))
    const own = this.on(timeline)
    // The last few abandoned ones are spared where there is room, since undo returns to them.
    if (abandoned.length > Math.min(8, own.length / 4)) return abandoned[0]
    let [victim, least] = [own[0], Infinity]
    for (let i = 0; i < own.length - 1; i++) {
      const gap = own[i + 1].generation - (i > 0 ? own[i - 1].generation : firstGeneration(timeline))
      const loss = Number(gap) / (Math.abs(Number(now - own[i].generation)) + 1)
      if (loss < least) [victim, least] = [own[i], loss]
    }
    return victim
  }
}
