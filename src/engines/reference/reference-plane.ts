import { planesFor } from '../../core/bitmap.ts'
import { CellsBuilder } from '../../core/cells-builder.ts'
import { type Cells, forEachCell, measure, toBitmap } from '../../core/cells.ts'
import {
  type Edit,
  type Engine,
  type Snapshot,
  snapshotOf,
  type Start,
  type Stats,
} from '../../core/engine.ts'
import { CapacityError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { contains, intersect, type Rect, rect } from '../../core/rect.ts'
import { crop } from '../../core/reshape.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { blocksOver, type Sample, sampleBitmap } from '../../core/sample.ts'
import { PLANE_SPAN, stepPlane } from './step.ts'

const MAX_POPULATION = 2 ** 20
/** How far from the origin cells may stand, so that their neighbours still have keys. */
const REACH = PLANE_SPAN / 2 - 2

const placeOf = (key: number): [number, number] => {
  const y = Math.round(key / PLANE_SPAN)
  return [key - y * PLANE_SPAN, y]
}

/** The reference engine on the unbounded plane. It keeps a list of cells, and so does not rely on a growing board. */
export class ReferencePlane implements Engine {
  readonly kind = 'reference'
  private cells = new Map<number, number>()
  private window = rect(-REACH, -REACH, 2 * REACH + 1, 2 * REACH + 1)
  private generation = 0n

  constructor(private readonly rule: LifeLikeRule) {}

  async load(start: Start): Promise<void> {
    const { cells, generation } = snapshotOf(start)
    const { x, y, width, height } = measure(cells).bounds ?? rect(0, 0, 0, 0)
    const window = { ...this.window, x: x + width / 2n - BigInt(REACH), y: y + height / 2n - BigInt(REACH) }
    checkFits(cells, window)
    this.window = window
    this.cells = new Map()
    this.generation = generation
    await this.write({ kind: 'paint', cells })
  }

  async write(edit: Edit): Promise<void> {
    if (edit.kind === 'clear') {
      for (const key of this.cells.keys()) {
        const [x, y] = placeOf(key).map((offset) => BigInt(offset + REACH))
        if (contains(edit.rect, rect(this.window.x + x, this.window.y + y, 1, 1))) this.cells.delete(key)
      }
      return
    }
    if (edit.kind === 'paint') checkFits(edit.cells, this.window)
    forEachCell(edit.cells, this.window, (x, y, state) => {
      const key = (y - REACH) * PLANE_SPAN + x - REACH
      if (edit.kind === 'paint') this.cells.set(key, state)
      else this.cells.delete(key)
    })
  }

  async advance(generations: bigint, budgetMs: number): Promise<bigint> {
    const deadline = performance.now() + budgetMs
    for (let done = 0n; done < generations && (done === 0n || performance.now() < deadline); done++) {
      const next = stepPlane(this.rule, this.cells, this.generation)
      let fits = next.size <= MAX_POPULATION
      for (const key of next.keys()) fits &&= placeOf(key).every((offset) => Math.abs(offset) <= REACH)
      if (!fits && done === 0n) throw tooLarge()
      if (!fits) break
      this.cells = next
      this.generation++
    }
    return this.generation
  }

  async read(window?: Rect): Promise<Snapshot> {
    return { generation: this.generation, cells: window ? crop(this.allCells(), window) : this.allCells() }
  }

  async stats(): Promise<Stats> {
    return { generation: this.generation, ...measure(this.allCells()) }
  }

  async sample(window: Rect, level: number): Promise<Sample> {
    const cells = this.allCells()
    const { bounds } = measure(cells)
    const { covered, ...blocks } = blocksOver(
      (bounds && intersect(bounds, window)) ?? rect(0, 0, 0, 0),
      Math.min(level, 9),
    )
    const bitmap = toBitmap(cells, covered, planesFor(this.rule.states))
    const texels = sampleBitmap(bitmap, this.rule, { ...blocks, x: 0, y: 0 }, blocks.level)
    return { ...blocks, generation: this.generation, x: covered.x, y: covered.y, texels }
  }

  dispose(): void {}

  private allCells(): Cells {
    const builder = new CellsBuilder(this.rule.states)
    for (const [key, state] of this.cells) builder.add(...placeOf(key), 1, state)
    return builder.finish(this.window.x + BigInt(REACH), this.window.y + BigInt(REACH))
  }
}

function checkFits(cells: Cells, window: Rect): void {
  const { population, bounds } = measure(cells)
  if (population > MAX_POPULATION || (bounds && !contains(window, bounds))) throw tooLarge()
}

function tooLarge(): CapacityError {
  return new CapacityError(
    `The pattern is too large for the reference engine, which holds ${formatCount(MAX_POPULATION)} cells within ${formatCount(2 * REACH)} of each other.`,
  )
}
