import { measure } from '../../core/cells.ts'
import {
  type Edit,
  type Engine,
  type EngineKind,
  isSoup,
  type Snapshot,
  type Start,
  type Stats,
} from '../../core/engine.ts'
import { CapacityError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { createGrid, stripRect } from '../../core/grid.ts'
import { MAX_BOARD_SIDE, MAX_GROWING_CELLS } from '../../core/limits.ts'
import { centredRect, expand, maxBig, minBig, type Rect, union } from '../../core/rect.ts'
import type { World } from '../../core/rule.ts'
import type { Sample } from '../../core/sample.ts'
import { checkShapedSoup, soupRect } from '../../core/soup.ts'
import { BoardEngine } from './board-engine.ts'
import type { BoardFactory } from './board.ts'

/** The board grows when the pattern comes this close to its edge, or within the rule's range. */
const MIN_MARGIN = 16n

/**
 * The unbounded plane or a strip of it, on a finite board that is replaced by a larger one before the pattern can reach its edge.
 * Nothing moves further in a generation than the rule's range, so the margin tells how many generations are safe.
 */
export class GrowingEngine implements Engine {
  readonly kind: EngineKind
  private readonly minMargin: bigint
  private generation = 0n
  private safeUntil = 0n
  private disposed = false

  private constructor(
    private inner: BoardEngine,
    private readonly world: World,
    private readonly createBoard: BoardFactory,
  ) {
    this.kind = inner.kind
    this.minMargin = maxBig(MIN_MARGIN, BigInt(world.rule.range))
  }

  static async create(kind: EngineKind, world: World, createBoard: BoardFactory): Promise<GrowingEngine> {
    const place = placeAround(world, centredRect(1, 1), BigInt(world.rule.range))
    return new GrowingEngine(await engineAt(place, kind, world, createBoard), world, createBoard)
  }

  get spanCells(): number {
    return this.inner.spanCells
  }

  async load(start: Start): Promise<void> {
    if (isSoup(start)) checkShapedSoup(start)
    const bounds = isSoup(start) ? soupRect(start) : measure(start.cells).bounds
    await this.moveToBoardAround(start, bounds ?? centredRect(1, 1))
    this.generation = this.safeUntil = isSoup(start) ? 0n : start.generation
  }

  async write(edit: Edit): Promise<void> {
    const added = edit.kind === 'paint' ? measure(edit.cells).bounds : null
    if (added && this.marginAround(added) < 0n) {
      await this.moveToBoardAround(await this.inner.read(), union((await this.inner.stats()).bounds, added))
    }
    this.safeUntil = this.generation
    await this.inner.write(edit)
  }

  async advance(generations: bigint, budgetMs: number): Promise<bigint> {
    if (generations > 0n && this.safeUntil <= this.generation) {
      const { bounds } = await this.inner.stats()
      if (bounds && this.marginAround(bounds) < this.minMargin)
        await this.moveToBoardAround(await this.inner.read(), bounds)
      const safe = bounds ? this.marginAround(bounds) / BigInt(this.world.rule.range) : generations
      // Whole multiples of eight suit the deepest GPU kernels.
      this.safeUntil = this.generation + (safe & ~7n || safe)
    }
    this.generation = await this.inner.advance(
      minBig(generations, this.safeUntil - this.generation),
      budgetMs,
    )
    return this.generation
  }

  read(rect?: Rect): Promise<Snapshot> {
    return this.inner.read(rect)
  }

  stats(): Promise<Stats> {
    return this.inner.stats()
  }

  sample(rect: Rect, level: number, isApproximate?: boolean): Promise<Sample> {
    return this.inner.sample(rect, level, isApproximate)
  }

  dispose(): void {
    this.disposed = true
    this.inner.dispose()
  }

  private marginAround({ x, y, width, height }: Rect): bigint {
    const { place } = this.inner
    const [left, top] = [x - place.x, y - place.y]
    const margins = {
      x: minBig(left, place.width - left - width),
      y: minBig(top, place.height - top - height),
    }
    return this.world.strip ? margins[this.world.strip.along] : minBig(margins.x, margins.y)
  }

  /** Moves to a new board around `bounds`, with a generous margin if that fits and a slim one if not. */
  private async moveToBoardAround(start: Start, bounds: Rect): Promise<void> {
    const generous = [
      this.kind === 'gpu' ? 192n : 0n,
      2n * this.minMargin,
      minBig(bounds.width, bounds.height) / 8n,
    ].reduce(maxBig)
    for (const margin of [generous, 2n * this.minMargin]) {
      const place = placeAround(this.world, bounds, margin)
      if (
        maxBig(place.width, place.height) > MAX_BOARD_SIDE ||
        place.width * place.height > MAX_GROWING_CELLS
      )
        continue
      try {
        const next = await engineAt(place, this.kind, this.world, this.createBoard)
        // Whichever of the two is not in use at the end is freed, even if loading fails or this engine is disposed meanwhile.
        let spare = next
        try {
          await next.load(start)
          if (!this.disposed) [this.inner, spare] = [next, this.inner]
        } finally {
          spare.dispose()
        }
        return
      } catch (error) {
        if (!(error instanceof CapacityError)) throw error
      }
    }
    throw new CapacityError(
      `The pattern is too large for the ${this.kind} engine on this device: it spans ${formatCount(bounds.width)}×${formatCount(bounds.height)} cells.`,
    )
  }
}

function placeAround({ strip }: World, bounds: Rect, margin: bigint): Rect {
  const { x, y, width, height } = expand(bounds, margin)
  const place = { x, y, width: (width + 31n) & ~31n, height: (height + 31n) & ~31n }
  return strip ? stripRect(strip, place) : place
}

async function engineAt(
  place: Rect,
  kind: EngineKind,
  { rule, strip }: World,
  createBoard: BoardFactory,
): Promise<BoardEngine> {
  const grid = createGrid(Number(place.width), Number(place.height), strip?.edges)
  return new BoardEngine(kind, await createBoard(rule, grid), rule, grid, place)
}
