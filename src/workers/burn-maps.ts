import pLimit from 'p-limit'
import type { BurnMap } from '../core/burn.ts'
import { MAX_BURN_CELLS } from '../core/limits.ts'
import { type Moment, type Revision, revisionOf } from '../document/timeline.ts'
import type { BurnApi } from './burn.worker.ts'
import { Connection } from './connection.ts'

/** The burn map of any moment. Going on from the last one is quick, and anything else replays the run. */
export class BurnMaps {
  private readonly worker: Connection<BurnApi>
  private readonly inTurn = pLimit(1)
  /** The timeline that the worker holds. */
  private revision: Revision | undefined

  constructor(lifetime: AbortSignal) {
    this.worker = new Connection(
      new Worker(new URL('./burn.worker.ts', import.meta.url), { type: 'module' }),
      lifetime,
    )
  }

  /** Resolves to undefined if the board is too large. */
  at({ origin, edits, generation }: Moment, signal: AbortSignal): Promise<BurnMap | undefined> {
    const [{ grid }, revision] = [origin.world, revisionOf({ origin, edits })]
    return this.inTurn(async () => {
      if (grid && grid.width * grid.height > MAX_BURN_CELLS) return undefined
      for (;;) {
        signal.throwIfAborted()
        const changed = revision === this.revision ? undefined : { origin, edits }
        this.revision = revision
        const result = await this.worker.call<BurnMap | bigint | null>((remote) =>
          remote.record(generation, changed),
        )
        if (typeof result !== 'bigint') return result ?? undefined
      }
    })
  }
}
