import type { Settled } from '../../analysis/settling/settling.ts'
import { maxBig } from '../../core/rect.ts'
import type { Populations } from '../../core/scene.ts'
import {
  firstGeneration,
  type Influence,
  influenceAt,
  lastInfluence,
  type Moment,
  type Timeline,
} from '../../core/timeline.ts'
import { Series } from './series.ts'

export interface Settling extends Settled {
  readonly generation: bigint
  /** The run began there, part-way through a life, so it may have settled earlier. */
  readonly orEarlier: boolean
}

/** What is known of the generations that follow one influence. */
interface Stretch {
  readonly series: Series
  furthest: bigint
  settling: Settling | null
}

/**
 * What has been seen of runs: their populations, how far they went and where they settled. Each finding is filed under
 * the influence that it follows. So an edit, an undo or a new soup never has to clear anything, and a finding lasts
 * exactly as long as some timeline leads to it.
 */
export class Log {
  private readonly stretches = new WeakMap<Influence, Stretch>()

  addCount(moment: Moment, population: number): void {
    const stretch = this.stretchAfter(influenceAt(moment))
    stretch.series.add(Number(moment.generation), population)
    stretch.furthest = maxBig(stretch.furthest, moment.generation)
  }

  addSettling(timeline: Timeline, settling: Settling): void {
    this.stretchAfter(lastInfluence(timeline)).settling = settling
  }

  /** How a timeline ends, if that is known. */
  settlingOf(timeline: Timeline): Settling | null {
    return this.stretches.get(lastInfluence(timeline))?.settling ?? null
  }

  /** The furthest generation that a timeline has been run to. */
  furthestOn(timeline: Timeline): bigint {
    const lastEdit = timeline.edits.at(-1)?.generation ?? firstGeneration(timeline)
    return maxBig(lastEdit, this.stretches.get(lastInfluence(timeline))?.furthest ?? 0n)
  }

  populationsOn(timeline: Timeline): Populations {
    const whole = new Series()
    for (let applied = 0; applied <= timeline.edits.length; applied++) {
      const series = this.stretches.get(lastInfluence(timeline, applied))?.series
      const end = Number(timeline.edits.at(applied)?.generation ?? Infinity)
      series?.generations.forEach((at, i) => at < end && whole.add(at, series.populations[i]))
    }
    return whole
  }

  private stretchAfter(influence: Influence): Stretch {
    const stretch = this.stretches.get(influence) ?? { series: new Series(), furthest: 0n, settling: null }
    this.stretches.set(influence, stretch)
    return stretch
  }
}
