import type { Origin } from '../core/timeline.ts'
import { isCancellation } from '../core/errors.ts'
import { Signal } from '../core/signal.ts'

/** How the parts of a player tell the page that something has happened. */
export class News {
  /** The player's state may have changed. */
  readonly changed = new Signal()
  /** Something to tell the user, which no caller was waiting for: a message, or an error. */
  readonly notices = new Signal<unknown>()
  /** What the reader had to say about the file that a run began with. */
  readonly warned = new Signal<{ text: string; origin: Origin }>()
  private readonly mendsItself: (error: unknown) => boolean

  constructor(mendsItself: (error: unknown) => boolean) {
    this.mendsItself = mendsItself
  }

  /** Passes on an error from background work, if the user needs to know. */
  readonly report = (error: unknown): void => {
    if (!isCancellation(error) && !this.mendsItself(error)) this.notices.emit(error)
  }
}
