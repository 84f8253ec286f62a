import { planesFor } from '../../core/bitmap.ts'
import { type Cells, type Extent, measure } from '../../core/cells.ts'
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
import { intersect, type Rect } from '../../core/rect.ts'
import { reframe } from '../../core/reshape.ts'
import { isBitwise } from '../../core/rule.ts'
import { treeOf } from '../../core/rules/decision-tree.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import type { TableRule } from '../../core/rules/table.ts'
import type { Sample } from '../../core/sample.ts'
import { HAS_WASM } from '../cpu/memory.ts'
import { bitLeaves } from './bit-leaves.ts'
import { byteLeaves } from './byte-leaves.ts'
import { fromCells, toCells } from './convert.ts'
import { Evolver, OUT_OF_TIME } from './evolver.ts'
import { extentOf } from './extent.ts'
import { Pace } from './pace.ts'
import { Pool, POOL_FULL } from './pool.ts'
import { sampleTree } from './sample.ts'
import { EMPTY_TREE, overlay, padded, paddedToCover, type Tree, treeRect, trimmed } from './tree.ts'

const DEFAULT_MEMORY_CAP_BYTES = 448 * 2 ** 20

/** A request this large returns after every step, so that a viewer sees the pattern speed up and not just vanish. */
const ENDLESS = 2n ** 128n

type NearRule = LifeLikeRule | TableRule

export interface HashLifeOptions {
  /** The most memory that squares and their results may take. */
  readonly memoryCapBytes?: number
}

/** Any rule of range 1 without B0, on the unbounded plane. docs/hashlife.md gives the design. */
export class HashLifeEngine implements Engine {
  readonly kind = 'hashlife'
  private readonly rule: NearRule
  private readonly pool: Pool
  private readonly evolver: Evolver
  private pace = new Pace()
  private tree = EMPTY_TREE
  private extent: Extent | null = null
  private generation = 0n

  constructor(
    { rule }: { rule: NearRule },
    { memoryCapBytes = DEFAULT_MEMORY_CAP_BYTES }: HashLifeOptions = {},
  ) {
    this.rule = rule
    this.pool = new Pool(
      memoryCapBytes,
      HAS_WASM && rule.states === 2 && isBitwise(rule) ? bitLeaves(rule) : byteLeaves(treeOf(rule)),
    )
    this.evolver = new Evolver(this.pool)
  }

  /** The memory in use, and how often garbage has been collected. */
  get memory(): { bytes: number; collections: number } {
    return { bytes: this.pool.bytes, collections: this.pool.collections }
  }

  /** Remembered results are kept, so going back to an earlier generation and forward again is quick. */
  async load(start: Start): Promise<void> {
    const { cells, generation } = snapshotOf(start)
    this.change(() => fromCells(this.pool, cells))
    this.generation = generation
    this.pace = new Pace()
  }

  async write(edit: Edit): Promise<void> {
    const cells = edit.kind === 'clear' ? this.cellsIn(edit.rect) : edit.cells
    const { bounds } = measure(cells)
    if (!bounds) return
    let patch: Cells | undefined
    this.change(() => {
      const adds = edit.kind === 'paint'
      const tree = adds ? paddedToCover(this.pool, this.tree, bounds) : this.tree
      const { x, y } = treeRect(tree)
      patch ??= reframe(cells, x, y, tree.level)
      return {
        ...tree,
        root: overlay(this.pool, tree.root, fromCells(this.pool, patch).root, tree.level, adds),
      }
    })
    this.pace = new Pace()
  }

  async advance(generations: bigint, budgetMs: number): Promise<bigint> {
    const [from, goal] = [this.generation, this.generation + generations]
    const deadline = performance.now() + budgetMs
    while (this.generation < goal) {
      if (this.tree.root === 0) return (this.generation = goal)
      try {
        const started = performance.now()
        const finished = this.step(this.pace.choose(this.generation, goal), deadline)
        this.pace.record(performance.now() - started, finished)
        if (generations >= ENDLESS) break
      } catch (error) {
        if (!(error instanceof CapacityError)) throw error
        // The caller must hear of the generations that were taken. Its next call meets the error again.
        if (this.generation > from) break
        if (!this.pace.retreat()) throw error
      }
      if (performance.now() >= deadline) break
    }
    return this.generation
  }

  async read(rect?: Rect): Promise<Snapshot> {
    return { generation: this.generation, cells: this.cellsIn(rect) }
  }

  async stats(): Promise<Stats> {
    return { generation: this.generation, ...this.measured() }
  }

  async sample(rect: Rect, level: number): Promise<Sample> {
    const { generation } = this
    const { bounds } = this.measured()
    const shown = bounds && intersect(rect, bounds)
    if (shown) return { generation, ...sampleTree(this.pool, this.tree, this.rule, shown, level) }
    return { generation, x: rect.x, y: rect.y, level, width: 0, height: 0, texels: new Uint8Array() }
  }

  /** The pool is ordinary memory, which goes when the engine does. */
  dispose(): void {}

  private cellsIn(rect?: Rect): Cells {
    return toCells(this.pool, this.tree, planesFor(this.rule.states), rect)
  }

  private measured(): Extent {
    return (this.extent ??= extentOf(this.pool, this.tree))
  }

  /** Takes 2^exponent generations, or returns false at the deadline. */
  private step(exponent: number, deadline: number): boolean {
    try {
      this.change(() => {
        // The result is the root's centre half, which must have room for the pattern to spread at a cell a generation.
        const wide = padded(this.pool, this.tree, Math.max(this.tree.level + 2, exponent + 3))
        return {
          ...wide,
          root: this.evolver.run(wide.root, wide.level, exponent, deadline),
          level: wide.level - 1,
        }
      }, deadline)
    } catch (error) {
      if (error === OUT_OF_TIME) return false
      throw error
    }
    this.generation += 1n << BigInt(exponent)
    return true
  }

  /** Replaces the tree with what `build` returns. Whenever the pool fills, makes room and calls `build` again. */
  private change(build: () => Tree, deadline = Infinity): void {
    for (let workAtCollection = -1; ;) {
      if (!this.pool.reindex(deadline)) throw OUT_OF_TIME
      try {
        this.tree = trimmed(this.pool, build())
        this.extent = null
        return
      } catch (error) {
        if (error !== POOL_FULL) throw error
      }
      if (this.pool.grow()) continue
      const stuck = this.evolver.work === workAtCollection
      workAtCollection = this.evolver.work
      const roots = [this.tree.root, ...this.evolver.takeTrail()]
      this.pool.collect(roots)
      this.tree = { ...this.tree, root: roots[0] }
      // With less than an eighth free, nearly all of the time would go into collecting.
      if (stuck || this.pool.count > (this.pool.capacity * 7) / 8) {
        const megabytes = formatCount(Math.ceil(this.pool.bytes / 2 ** 20))
        throw new CapacityError(`The pattern is too complex for HashLife's ${megabytes} MB of memory.`)
      }
    }
  }
}
