import {
  type Influence,
  isDrawing,
  isWorkedOn,
  lastInfluence,
  type Origin,
  type Timeline,
} from '../../core/timeline.ts'
import { type BoardCard, newBoardId } from './board-store.ts'
import type { Label } from './keeping.ts'
import { lockRecord } from './locks.ts'

/**
 * Says which record each of a tab's runs is autosaved in. Work of the user's own gets a record to itself, so that it
 * stays when it is replaced. Soups and opened patterns, which can be had again, share one record each.
 */
export class Records {
  private readonly lifetime: AbortSignal
  private readonly held = new Set<string>()
  private readonly shared: Partial<Record<BoardCard['kind'], string>> = {}
  private readonly drawings = new WeakMap<Origin, string>()
  /** How a run stood when it was opened. Edits up to there are kept elsewhere. */
  private readonly opened = new WeakMap<Origin, Influence>()
  /** The runs that came from a drawing's record, which are the user's work even with no edits. */
  private readonly adopted = new WeakSet<Origin>()

  constructor(lifetime: AbortSignal) {
    this.lifetime = lifetime
  }

  labelFor(timeline: Timeline): Label {
    const { origin } = timeline
    const isEdited = isWorkedOn(timeline) && lastInfluence(timeline) !== this.opened.get(origin)
    if (isEdited || this.adopted.has(origin)) {
      if (!this.drawings.has(origin)) this.drawings.set(origin, this.newId())
      return { kind: 'drawing', id: this.drawings.get(origin)! }
    }
    const kind = isDrawing(timeline) ? 'pattern' : 'soup'
    return { kind, id: (this.shared[kind] ??= this.newId()) }
  }

  /** Notes that a run was opened from a record. An autosave goes on being used, unless another tab has it. */
  async adopt({ id, kind }: BoardCard, timeline: Timeline): Promise<void> {
    this.opened.set(timeline.origin, lastInfluence(timeline))
    if (kind === 'named' || !(this.held.has(id) || (await lockRecord(id, this.lifetime)))) return
    this.held.add(id)
    if (kind !== 'drawing') return void (this.shared[kind] = id)
    this.drawings.set(timeline.origin, id)
    this.adopted.add(timeline.origin)
  }

  holds(id: string): boolean {
    return this.held.has(id)
  }

  private newId(): string {
    const id = newBoardId()
    this.held.add(id)
    void lockRecord(id, this.lifetime)
    return id
  }
}
