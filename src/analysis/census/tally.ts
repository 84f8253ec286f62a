import type { Rect } from '../../core/rect.ts'
import type { Rule } from '../../core/rule.ts'
import { isRare } from './names.ts'
import { boxOf, type Census, type CensusReport, commonestFirst } from './report.ts'

/** Of each kind of object, the sightings with the lowest soup numbers are kept, up to this many. */
const MAX_SIGHTINGS = 1000

/** Where one object was seen. */
export interface Sighting {
  readonly soup: number
  readonly generation: bigint
  readonly box: Rect
}

export interface Find {
  readonly apgcode: string
  readonly name: string | null
  count: number
  sightings: Sighting[]
}

/** Adds up the censuses of numbered soups. The order in which they are added makes no difference. */
export class Tally {
  private readonly rule: Rule
  private readonly finds = new Map<string, Find>()
  private unsettledCells = 0

  constructor(rule: Rule) {
    this.rule = rule
  }

  add(report: CensusReport, soup: number): void {
    this.unsettledCells += report.unsettledCells
    for (const group of report.groups) {
      const { apgcode, name } = group
      const find = this.finds.get(apgcode) ?? { apgcode, name, count: 0, sightings: [] }
      this.finds.set(apgcode, find)
      find.count += group.count
      // Its final share is not known yet, so this asks whether it could be rare at all.
      if (!isRare(this.rule, apgcode, 0)) continue
      const { sightings } = find
      const at = sightings.findLastIndex((sighting) => sighting.soup < soup) + 1
      const added = Array.from({ length: Math.min(group.count, MAX_SIGHTINGS - at) }, (_, index) => ({
        soup,
        generation: report.generation,
        box: boxOf(report, group, index),
      }))
      sightings.splice(at, 0, ...added)
      sightings.splice(MAX_SIGHTINGS)
    }
  }

  census(): Census {
    const objects = [...this.finds.values()].map(({ apgcode, name, count }) => ({ apgcode, name, count }))
    return { objects: objects.sort(commonestFirst), unsettledCells: this.unsettledCells }
  }

  /** Rarest first. */
  rareFinds(): Find[] {
    const finds = [...this.finds.values()]
    const total = finds.reduce((sum, { count }) => sum + count, 0)
    return finds
      .filter(({ apgcode, count }) => isRare(this.rule, apgcode, count / total))
      .sort((a, b) => commonestFirst(b, a))
  }
}
