import { byteSize } from '../../core/cells.ts'

import type { Viewpoint } from '../../core/scene.ts'
import type { SoupSettings } from '../../core/settings.ts'
import { HISTORY_BYTES } from './checkpoints.ts'
import type { Timeline } from './timeline.ts'

const MAX_UNDO_STEPS = 200

/** A place to come back to. */
export interface Moment {
  readonly timeline: Timeline
  readonly generation: bigint
  readonly settings: SoupSettings
  readonly viewpoint?: Viewpoint
}

export class UndoStack {
  readonly undo: Moment[] = []
  readonly redo: Moment[] = []

  push(moment: Moment): void {
    this.undo.push(moment)
    this.redo.length = 0
    while (this.undo.length > MAX_UNDO_STEPS || (this.undo.length > 1 && this.bytes() > HISTORY_BYTES))
      this.undo.shift()
  }

  /** The memory held by the patterns that earlier runs started from, and by their edits. */
  private bytes(): number {
    // The moments of one run share their edits, so its last stands for all.
    const runs = new Map(this.undo.map(({ timeline }) => [timeline.origin, timeline.edits]))
    const parts = [...runs].flatMap(([{ start }, edits]) => [start, ...edits.map(({ edit }) => edit)])
    return parts.reduce((sum, part) => sum + ('cells' in part ? byteSize(part.cells) : 0), 0)
  }
}
