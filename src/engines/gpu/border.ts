import borderSource from '../../../shaders/border.frag.glsl?raw'
import copySource from '../../../shaders/copy.frag.glsl?raw'
import imagesSource from '../../../shaders/images.glsl?raw'
import { mod } from '../../core/bits.ts'
import type { Grid } from '../../core/grid.ts'
import type { Area } from '../../core/rect.ts'
import type { Rule } from '../../core/rule.ts'
import { isIsotropic } from '../../core/rules/life-like.ts'
import type { Pass } from './passes.ts'
import type { BoardStorage } from './storage.ts'

/**
 * Generations for which a freshly filled border stays right. It can be stepped along with the board, as far as it is
 * wide, unless it is a mirrored or turned image and the rule tells those apart.
 */
export function borderReach(rule: Rule, { edges }: Grid): number {
  return edges === 'torus' || edges === 'dead' || (rule.family === 'life-like' && isIsotropic(rule)) ? 32 : 1
}

/** Keeps the cells across a board's edges in the gap around it. */
export class Border {
  private readonly reach: number
  private readonly shift: number
  private readonly strips: Area[]
  readonly fill: Pass[]
  private readonly copy: Pass[]
  private generationsLeft = 0

  constructor(
    private readonly storage: BoardStorage,
    rule: Rule,
  ) {
    const { grid } = storage
    const [x, y] = [Math.floor(grid.width / 32), Math.floor(grid.height / storage.tileRows)]
    const { width, height } = storage.tiles
    this.reach = borderReach(rule, grid)
    this.shift = mod(grid.shift, grid.axis === 'x' ? grid.width : grid.height)
    this.strips = [
      { x, y: 0, width: width - x, height: y },
      { x: 0, y, width, height: height - y },
    ]
    const defines = {
      [grid.edges.toUpperCase()]: 1,
      AXIS: grid.axis,
      ACROSS: grid.axis === 'x' ? 'y' : 'x',
      TRANSPOSES: grid.edges === 'sphere',
    }
    this.fill = storage.tilePasses(imagesSource + borderSource, defines)
    this.copy = storage.tilePasses(copySource)
  }

  /** Call when the board was written to. */
  invalidate(): void {
    this.generationsLeft = 0
  }

  /** Call before each pass. A texture cannot be read while it is written, so the border goes by way of the back buffer. */
  prepare(generations: number): void {
    const { storage } = this
    if (this.generationsLeft < generations) {
      for (const strip of this.strips) storage.draw(this.fill, storage.back, strip, { u_shift: this.shift })
      for (const strip of this.strips) storage.draw(this.copy, storage.front, strip)
      this.generationsLeft = this.reach
    }
    this.generationsLeft -= generations
  }
}
