import { type Bitmap, createBitmap, measureBitmap, planesFor } from '../../core/bitmap.ts'
import { CapacityError } from '../../core/errors.ts'
import type { Grid } from '../../core/grid.ts'
import { formatCount } from '../../core/numbers.ts'
import type { Area } from '../../core/rect.ts'
import type { Rule } from '../../core/rule.ts'
import { sampleBitmap } from '../../core/sample.ts'
import { drawSoup, type SoupKey } from '../../core/soup.ts'
import { drawSparks } from '../../core/sparks.ts'
import type { Board, BoardStats, Slice, SparkBatches } from './board.ts'

/** Throws a `CapacityError` if a board would have more than `maxCells` cells in all its planes. */
export function checkCapacity(rule: Pick<Rule, 'states'>, { width, height }: Grid, maxCells: number): void {
  const planes = planesFor(rule.states)
  if (width * height * planes <= maxCells) return
  const side = Math.floor(Math.sqrt(maxCells / planes))
  throw new CapacityError(
    `A ${formatCount(width)}×${formatCount(height)} board is too large for this engine. ${formatCount(side)}×${formatCount(side)} would fit.`,
  )
}

/** Calls `step` with the number of steps taken so far, until there have been enough or the time is up. */
export function stepFor(generations: number, budgetMs: number, step: (done: number) => void): Slice {
  const deadline = performance.now() + budgetMs
  let done = 0
  // An even number of steps leaves blinkers as they were, so that playing can show the result as it is.
  do step(done)
  while (++done < generations && (done % 2 === 1 || performance.now() < deadline))
  return { done }
}

/** A board kept in main memory as a bitmap, which each subclass steps in its own way. */
export abstract class MemoryBoard implements Board {
  constructor(
    protected readonly rule: Rule,
    protected readonly grid: Grid,
  ) {}

  /** The board itself, until the next step. The bitmap may go on with dead cells to the right and below. */
  protected abstract cells(): Bitmap

  /** Takes one generation, from one of this parity. */
  protected abstract step(parity: number): void

  protected cellsToEdit(): Bitmap {
    return this.cells()
  }

  async seed(key: SoupKey): Promise<void> {
    const { width, height } = this.grid
    const bitmap = this.cellsToEdit()
    bitmap.words.fill(0)
    if (key.threshold > 0) drawSoup(bitmap, key, (y) => (y < height ? width : 0))
  }

  write(part: Bitmap, x: number, y: number): void {
    forEachRow(this.cellsToEdit(), part, x, y, (own, theirs) => own.set(theirs))
  }

  async read({ x, y, width, height }: Area): Promise<Bitmap> {
    const part = createBitmap(width, height, planesFor(this.rule.states))
    forEachRow(this.cells(), part, x, y, (own, theirs) => theirs.set(own))
    return part
  }

  advance(generations: number, budgetMs: number, parity = 0, sparks?: SparkBatches): { done: number } {
    return stepFor(generations, budgetMs, (done) => {
      this.step((parity + done) & 1)
      const cells = sparks?.after(done + 1)
      if (cells?.length) drawSparks(this.cellsToEdit(), cells)
    })
  }

  async stats(): Promise<BoardStats> {
    return measureBitmap(this.cells())
  }

  sample(blocks: Area, level: number, quadStep?: number): Uint8Array {
    return sampleBitmap(this.cells(), this.rule, blocks, level, quadStep)
  }

  dispose(): void {}
}

function forEachRow(
  { words, stride, height, planes }: Bitmap,
  part: Bitmap,
  x: number,
  y: number,
  copy: (own: Uint32Array, theirs: Uint32Array) => void,
): void {
  for (let plane = 0; plane < planes; plane++) {
    for (let row = 0; row < part.height; row++) {
      const own = (plane * height + y + row) * stride + (x >> 5)
      const theirs = (plane * part.height + row) * part.stride
      copy(words.subarray(own, own + part.stride), part.words.subarray(theirs, theirs + part.stride))
    }
  }
}
