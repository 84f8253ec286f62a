import { signal } from '@preact/signals-core'
import type { Settling } from '../analysis/settling/settling.ts'
import { maxBig } from '../core/rect.ts'
import type { Counts } from '../document/document.ts'
import {
  lastEditAt,
  type Moment,
  type Origin,
  type Revision,
  revisionAt,
  revisionOf,
  type Timeline,
  type Twin,
} from '../document/timeline.ts'
import { ThinnedSeries } from './thinned-series.ts'

/** What is counted: the live cells, and those in which a twin differs. */
export type Quantity = 'population' | 'differing'

/** What is known of the generations that follow one revision. */
interface Findings {
  readonly population: ThinnedSeries
  differing?: { readonly twin: Twin; readonly series: ThinnedSeries }
  furthest: bigint
  settling?: Settling
}

/**
 * What has been seen of runs: their populations, how far they went and where they settled. Each finding is filed under
 * the revision that it follows, so an edit, an undo or a new soup never has to clear anything.
 */
export class Statistics {
  private readonly byOrigin = new WeakMap<Origin, Map<Revision | undefined, Findings>>()
  /** Whatever reads a finding follows this. */
  private readonly changes = signal(0)

  addCount(
    moment: Moment,
    { population, differing }: { population: number | bigint; differing?: bigint },
  ): void {
    const [findings, at, { twin }] = [
      this.findingsFor(moment, revisionAt(moment)),
      Number(moment.generation),
      moment,
    ]
    findings.population.add(at, Number(population))
    findings.furthest = maxBig(findings.furthest, moment.generation)
    if (twin && differing !== undefined) {
      if (findings.differing?.twin !== twin) findings.differing = { twin, series: new ThinnedSeries() }
      findings.differing.series.add(at, Number(differing))
    }
    this.changes.value = this.changes.peek() + 1
  }

  addSettling(timeline: Timeline, settling: Settling): void {
    this.findingsFor(timeline, revisionOf(timeline)).settling = settling
    this.changes.value = this.changes.peek() + 1
  }

  /** How a timeline ends, if that is known. */
  settlingOf(timeline: Timeline): Settling | undefined {
    return this.known(timeline)?.settling
  }

  /** The furthest generation that a timeline has been run to. */
  furthestOn(timeline: Timeline): bigint {
    return maxBig(lastEditAt(timeline), this.known(timeline)?.furthest ?? 0n)
  }

  countsOn(timeline: Timeline, quantity: Quantity = 'population'): Counts {
    const whole = new ThinnedSeries()
    for (let applied = 0; applied <= timeline.edits.length; applied++) {
      const { population, differing } = this.known(timeline, applied) ?? {}
      const series =
        quantity === 'population'
          ? population
          : differing?.twin === timeline.twin
            ? differing?.series
            : undefined
      const end = Number(timeline.edits.at(applied)?.generation ?? Infinity)
      series?.generations.forEach((at, i) => at < end && whole.add(at, series.populations[i]))
    }
    return whole
  }

  private known(timeline: Timeline, applied?: number): Findings | undefined {
    return this.changes.value > 0
      ? this.byOrigin.get(timeline.origin)?.get(revisionOf(timeline, applied))
      : undefined
  }

  private findingsFor({ origin }: Timeline, revision: Revision | undefined): Findings {
    const all = this.byOrigin.get(origin) ?? new Map<Revision | undefined, Findings>()
    const findings = all.get(revision) ?? { population: new ThinnedSeries(), furthest: 0n }
    this.byOrigin.set(origin, all.set(revision, findings))
    return findings
  }
}
