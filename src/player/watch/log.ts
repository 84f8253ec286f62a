import type { Settled } from '../../analysis/settling/settling.ts'
import { maxBig } from '../../core/rect.ts'
import type { Populations } from '../../core/scene.ts'
import {
  firstGeneration,
  type Influence,
  influenceAt,
  lastEditAt,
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

/** What is counted: the live cells, and those in which a twin differs. */
export type Quantity = 'population' | 'differing'

/** What is known of the generations that follow one influence. */
interface Stretch {
  readonly population: Series
  readonly differing: Series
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

  addCount(moment: Moment, counts: Partial<Record<Quantity, number | bigint>>): void {
    const stretch = this.stretchAfter(influenceAt(moment))
    for (const quantity of ['population', 'differing'] as const) {
      if (counts[quantity] !== undefined)
        stretch[quantity].add(Number(moment.generation), Number(counts[quantity]))
    }
    stretch.furthest = maxBig(stretch.furthest, moment.generation)
  }

  addSettling(timeline: Timeline, settled: Settled, generation: bigint): void {
    const orEarlier =
      generation === firstGeneration(timeline) && generation > 0n && timeline.edits.length === 0
    this.stretchAfter(lastInfluence(timeline)).settling = { ...settled, generation, orEarlier }
  }

  /** How a timeline ends, if that is known. */
  settlingOf(timeline: Timeline): Settling | null {
    return this.stretches.get(lastInfluence(timeline))?.settling ?? null
  }

  /** The furthest generation that a timeline has been run to. */
  furthestOn(timeline: Timeline): bigint {
    return maxBig(lastEditAt(timeline), this.stretches.get(lastInfluence(timeline))?.furthest ?? 0n)
  }

  populationsOn(timeline: Timeline, quantity: Quantity = 'population'): Populations {
    const whole = new Series()
    for (let applied = 0; applied <= timeline.edits.length; applied++) {
      const series = this.stretches.get(lastInfluence(timeline, applied))?.[quantity]
      const end = Number(timeline.edits.at(applied)?.generation ?? Infinity)
      series?.generations.forEach((at, i) => at < end && whole.add(at, series.populations[i]))
    }
    return whole
  }

  private stretchAfter(influence: Influence): Stretch {
    const stretch = this.stretches.get(influence) ?? {
      population: new Series(),
      differing: new Series(),
      furthest: 0n,
      settling: null,
    }
    this.stretches.set(influence, stretch)
    return stretch
  }
}
