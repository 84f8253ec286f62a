import type { Stats } from '../../core/engine.ts'
import { contains, expand, intersect, type Rect, union } from '../../core/rect.ts'
import type { Rule } from '../../core/rule.ts'
import { fillsSpace } from '../../core/rules/background.ts'

/**
 * A rectangle that is sure to hold every cell of a board, so that counting, drawing and reading a lone pattern
 * on a huge board need not visit the rest. It grows at the speed of light, and each count tightens it.
 */
export class Occupancy {
  rect: Rect | null = null
  private readonly fillsVoid: boolean
  private readonly range: bigint
  /** Changes with each write, which makes any count still on its way too small. */
  private version = 0

  constructor(
    private readonly place: Rect,
    private readonly wraps: boolean,
    rule: Rule,
  ) {
    this.fillsVoid = fillsSpace(rule)
    this.range = BigInt(rule.range)
  }

  reset(rect: Rect | null): void {
    this.rect = rect
    this.version++
  }

  add(rect: Rect): void {
    this.reset(union(this.rect, rect))
  }

  advance(generations: bigint): void {
    if (generations === 0n) return
    const grown = this.fillsVoid ? this.place : this.rect && expand(this.rect, generations * this.range)
    this.rect =
      grown && (this.wraps && !contains(this.place, grown) ? this.place : intersect(grown, this.place))
  }

  /** Call when a count starts. Give the function that it returns the result, and the generation reached by then. */
  beginCount(): (stats: Stats, now: bigint) => void {
    const { version } = this
    return ({ bounds, generation }, now) => {
      if (version !== this.version) return
      this.rect = bounds
      this.advance(now - generation)
    }
  }
}
