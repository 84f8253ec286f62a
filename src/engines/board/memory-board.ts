import { type Bitmap, createBitmap, measureBitmap, planesFor } from '../../core/bitmap.ts'
import { CapacityError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import type { Grid } from '../../core/grid.ts'
import type { Area } from '../../core/rect.ts'
import type { Rule } from '../../core/rule.ts'
import { sampleBitmap } from '../../core/sample.ts'
import { soupBitmap, type SoupKey } from '../../core/soup.ts'
import type { Board, BoardStats } from './board.ts'

/** Steps a bitmap in place, `generations` times or until `performance.now()` passes the deadline. Returns the steps taken. */
export type Stepper = (bitmap: Bitmap, generations: number, deadline: number) => number

/** A board kept in main memory. The reference and CPU engines each bring their own stepper. */
export class MemoryBoard implements Board {
  private readonly bitmap: Bitmap
  private readonly states: number
  private readonly step: Stepper

  constructor(rule: Rule, { width, height }: Grid, maxCells: number, createStepper: () => Stepper) {
    const planes = planesFor(rule.states)
    if (width * height * planes > maxCells) {
      const side = Math.floor(Math.sqrt(maxCells / planes))
      throw new CapacityError(
        `A ${formatCount(width)}×${formatCount(height)} board is too large for this engine. ${formatCount(side)}×${formatCount(side)} would fit.`,
      )
    }
    this.bitmap = createBitmap(width, height, planes)
    this.states = rule.states
    this.step = createStepper()
  }

  async seed(key: SoupKey): Promise<void> {
    this.bitmap.words.fill(0)
    if (key.threshold > 0) this.bitmap.words.set(soupBitmap(key, this.bitmap.width, this.bitmap.height).words)
  }

  write(part: Bitmap, x: number, y: number): void {
    this.forEachRow(part, x, y, (own, theirs) => own.set(theirs))
  }

  async read({ x, y, width, height }: Area): Promise<Bitmap> {
    const part = createBitmap(width, height, this.bitmap.planes)
    this.forEachRow(part, x, y, (own, theirs) => theirs.set(own))
    return part
  }

  advance(generations: number, budgetMs: number): { done: number } {
    return { done: this.step(this.bitmap, generations, performance.now() + budgetMs) }
  }

  async stats(): Promise<BoardStats> {
    return measureBitmap(this.bitmap)
  }

  sample(blocks: Area, level: number): Uint8Array {
    return sampleBitmap(this.bitmap, this.states, blocks, level)
  }

  dispose(): void {}

  private forEachRow(
    part: Bitmap,
    x: number,
    y: number,
    copy: (own: Uint32Array, theirs: Uint32Array) => void,
  ): void {
    const { words, stride, height, planes } = this.bitmap
    for (let plane = 0; plane < planes; plane++) {
      for (let row = 0; row < part.height; row++) {
        const own = (plane * height + y + row) * stride + (x >> 5)
        const theirs = (plane * part.height + row) * part.stride
        copy(words.subarray(own, own + part.stride), part.words.subarray(theirs, theirs + part.stride))
      }
    }
  }
}
