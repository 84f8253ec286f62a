import { maxBig } from '../core/rect.ts'
import { firstGeneration, type Moment } from '../core/timeline.ts'
import type { Stage } from '../view/stage.ts'
import type { News } from './news.ts'
import type { Playback } from './playback/playback.ts'
import type { Queue } from './queue.ts'
import type { Foreground } from './run/foreground.ts'

/** A journey of no more generations than this is finished even when interrupted, so that no key press is lost. */
const MAX_SHORT_JOURNEY = 64n

/** Where a change will leave a run that stands at a moment. */
type Plan = (from: Moment) => Moment

/** A change that has been asked for and is not yet done. */
export interface Change {
  /** Null while that cannot be told, as before a file has been read. */
  plan: Plan | null
  readonly interrupted: AbortSignal
}

interface Needs {
  readonly queue: Queue
  readonly foreground: Foreground
  readonly playback: Playback
  readonly stage: Stage
  readonly news: News
}

/** Puts the changes to the run on screen in order, knows where they lead, and makes those that only move in time. */
export class Changes {
  private readonly needs: Needs
  private readonly pending = new Set<Change>()
  private isCounting = false
  private interruption = new AbortController()

  constructor(needs: Needs) {
    this.needs = needs
    // A picture that was drawn before the last count would make that wait for it.
    needs.stage.holdsBack = () => this.pending.size > 0 || this.isCounting
  }

  get arePending(): boolean {
    return this.pending.size > 0
  }

  /** Where the changes asked for so far will leave a run that is now at `moment`, as far as can be told. */
  destinationFrom(moment: Moment): Moment {
    for (const { plan } of this.pending) {
      if (!plan) break
      moment = plan(moment)
    }
    return moment
  }

  /**
   * Queues the steps of a change one after another, and then a count. A lost context starts the current step
   * again, so a step must be safe to repeat.
   */
  async make(plan: Plan | null, ...steps: ((change: Change) => Promise<unknown>)[]): Promise<void> {
    const { queue, foreground, news } = this.needs
    const change: Change = { plan, interrupted: this.interruption.signal }
    const begin = async (): Promise<void> => {
      const destination = plan?.(foreground.run.moment)
      if (destination) change.plan = () => destination
    }
    this.pending.add(change)
    const done = steps.reduce<Promise<unknown>>(
      (previous, step) => queue.run(() => previous.then(() => step(change))),
      queue.run(begin),
    )
    const counted = queue.run(async () => {
      this.pending.delete(change)
      if (!foreground.run) return
      this.isCounting = true
      await foreground.count().finally(() => (this.isCounting = false))
    })
    if (plan) news.changed.emit()
    await Promise.allSettled([done, counted])
    this.pending.delete(change)
    news.changed.emit()
    await done
  }

  /** Within a step: goes to a generation. */
  async travel(change: Change, generation: bigint): Promise<void> {
    const { foreground, playback } = this.needs
    const { timeline, generation: from } = foreground.run
    change.plan = () => ({ timeline, generation })
    const isShort = maxBig(generation - from, from - generation) <= MAX_SHORT_JOURNEY
    if (!isShort) change.interrupted.throwIfAborted()
    await foreground.travel(generation, isShort ? undefined : change.interrupted)
    playback.resetClock()
  }

  step(generations: bigint): Promise<void> {
    return this.move(({ timeline, generation }) => ({
      timeline,
      generation: maxBig(firstGeneration(timeline), generation + generations),
    }))
  }

  seek(generation: bigint): Promise<void> {
    return this.move(({ timeline }) => ({ timeline, generation }))
  }

  /** Like `seek`, but it takes the place of any journey asked for before, and its board is drawn at once. */
  goTo(generation: bigint): Promise<void> {
    this.interrupt()
    return this.make(
      ({ timeline }) => ({ timeline, generation }),
      async (change) => {
        change.interrupted.throwIfAborted()
        await this.travel(change, generation).finally(() => this.needs.stage.flush())
      },
    )
  }

  interrupt(): void {
    this.interruption.abort()
    this.interruption = new AbortController()
  }

  private move(plan: Plan): Promise<void> {
    return this.make(plan, (change) =>
      this.travel(change, change.plan!(this.needs.foreground.run).generation),
    )
  }
}
