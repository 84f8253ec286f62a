import { byteSize } from '../../core/cells.ts'
import type { Viewpoint } from '../../core/scene.ts'
import type { SoupSettings } from '../../core/settings.ts'
import type { Moment, Timeline } from '../../core/timeline.ts'
import type { Speeds } from '../playback/playback.ts'
import { HISTORY_BYTES } from './checkpoints.ts'

const MAX_UNDO_STEPS = 200

export type Direction = 'undo' | 'redo'

/** A place to come back to. */
export interface UndoPoint extends Moment {
  readonly settings: SoupSettings
  /** How the run was being watched. This is kept only when it is left for another. */
  readonly watching?: { readonly viewpoint: Viewpoint; readonly speeds: Speeds }
}

export class UndoStack {
  private readonly points: Record<Direction, UndoPoint[]> = { undo: [], redo: [] }

  /** Where undo or redo would lead. */
  next(direction: Direction): UndoPoint | undefined {
    return this.points[direction].at(-1)
  }

  /** Whether some number of undos leads back to a timeline. */
  leadsTo(timeline: Timeline): boolean {
    return this.points.undo.some((point) => point.timeline === timeline)
  }

  push(point: UndoPoint): void {
    const { undo, redo } = this.points
    undo.push(point)
    redo.length = 0
    while (undo.length > MAX_UNDO_STEPS || (undo.length > 1 && this.bytes() > HISTORY_BYTES)) undo.shift()
  }

  /** Notes that `next(direction)` has been gone to from `left`. */
  move(direction: Direction, left: UndoPoint): void {
    this.points[direction].pop()
    this.points[direction === 'undo' ? 'redo' : 'undo'].push(left)
  }

  /** The memory held by the patterns that earlier runs started from, and by their edits. */
  private bytes(): number {
    // The points of one run share their edits, so its last stands for all.
    const runs = new Map(this.points.undo.map(({ timeline }) => [timeline.origin, timeline.edits]))
    const parts = [...runs].flatMap(([{ start }, edits]) => [start, ...edits.map(({ edit }) => edit)])
    return parts.reduce((sum, part) => sum + ('cells' in part ? byteSize(part.cells) : 0), 0)
  }
}
