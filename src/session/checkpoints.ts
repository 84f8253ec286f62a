import { byteSize, NO_CELLS } from '../core/cells.ts'
import { firstGeneration, type Timeline } from '../document/timeline.ts'
import { type Checkpoint, liesOn } from '../engines/replay.ts'

const CHECKPOINT_BYTES = 256 * 2 ** 20
const MAX_CHECKPOINTS = 96

/** Saved boards to replay from. They only save time, so any can be dropped, and they thin out with age. */
export class Checkpoints {
  private list: Checkpoint[] = []

  constructor(readonly budgetBytes = CHECKPOINT_BYTES) {}

  get bytes(): number {
    return this.list.reduce(
      (sum, { cells, twinCells = NO_CELLS }) =>
        sum + byteSize(cells) + (twinCells.root && byteSize(twinCells)),
      0,
    )
  }

  /** The latest checkpoint on a timeline that is not after a generation. */
  nearest(timeline: Timeline, generation: bigint): Checkpoint | undefined {
    return this.on(timeline).findLast((checkpoint) => checkpoint.generation <= generation)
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
