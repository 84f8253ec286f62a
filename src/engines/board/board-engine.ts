import { type Bitmap, occupied, planesFor } from '../../core/bitmap.ts'
import { spanMask } from '../../core/bits.ts'
import { fromBitmap } from '../../core/cell-store.ts'
import { type Cells, forEachTile, NO_CELLS, TILE, toBitmap } from '../../core/cells.ts'
import {
  type Edit,
  type Engine,
  type EngineKind,
  isSoup,
  type Snapshot,
  snapshotOf,
  type Start,
  type Stats,
} from '../../core/engine.ts'
import type { Grid } from '../../core/grid.ts'
import { type Area, areaWithin, contains, intersect, minBig, type Rect, rectWithin } from '../../core/rect.ts'
import { crop } from '../../core/reshape.ts'
import type { Rule } from '../../core/rule.ts'
import type { Sample } from '../../core/sample.ts'
import { checkShapedSoup, fillsGrid, soupKey, soupRect } from '../../core/soup.ts'
import { generationsToSparks, SPARK_PERIOD, sparkCells, type Sparks } from '../../core/sparks.ts'
import { periodicYield } from '../../core/time.ts'
import type { Board, SparkBatches } from './board.ts'
import { Occupancy } from './occupancy.ts'

/** Cells go to the board in bands of about this many, so that no copy is large or slow. */
const BAND_CELLS = 2 ** 23
/** Boards are sampled in blocks no larger than this level, which keeps a shader's loop short. */
const MAX_SAMPLE_LEVEL = 9
/** On a board as full as ash, a few rows of a large block look like all of them. */
const DENSE_SHARE = 0.01

/** An `Engine` on one finite `Board`, which covers the rectangle `place` of the plane. */
export class BoardEngine implements Engine {
  private readonly planes: number
  private readonly occupancy: Occupancy
  private generation = 0n
  private isDense = false

  constructor(
    readonly kind: EngineKind,
    private readonly board: Board,
    rule: Rule,
    private readonly grid: Grid,
    readonly place: Rect,
  ) {
    this.planes = planesFor(rule.states)
    this.occupancy = new Occupancy(place, grid.edges !== 'dead', rule)
  }

  get spanCells(): number {
    const { rect } = this.occupancy
    return rect ? Number(rect.width * rect.height) : 0
  }

  async load(start: Start): Promise<void> {
    this.isDense = false
    if (isSoup(start) && fillsGrid(start, this.grid)) {
      this.generation = 0n
      this.occupancy.reset(this.place)
      await this.board.seed(soupKey(start))
      return this.occupancy.reset(this.place)
    }
    if (isSoup(start) && !start.states && this.board.seedSoup && contains(this.place, soupRect(start))) {
      checkShapedSoup(start)
      await this.empty(0n)
      await this.board.seedSoup(start, areaWithin(this.place, soupRect(start)))
      return this.occupancy.reset(soupRect(start))
    }
    const { cells, generation } = snapshotOf(start)
    await this.empty(generation)
    await this.forEachBand(this.tilesOf(cells), (band) => {
      this.put(toBitmap(cells, rectWithin(this.place, band), this.planes), band)
    })
  }

  /** Only the tiles under the edit are read back and written again. */
  async write(edit: Edit): Promise<void> {
    await this.forEachBand(
      edit.kind === 'clear' ? this.tilesUnder(edit.rect) : this.tilesOf(edit.cells),
      async (band) => {
        const bitmap = await this.board.read(band)
        applyEdit(bitmap, rectWithin(this.place, band), edit)
        this.put(bitmap, band)
      },
    )
  }

  async advance(generations: bigint, budgetMs: number, sparks?: Sparks): Promise<bigint> {
    if (sparks) await this.board.prepareSparks?.()
    if (generations > 0n) {
      const { done, ready } = this.board.advance(
        Number(minBig(generations, 2n ** 30n)),
        budgetMs,
        Number(this.generation & 1n),
        sparks && this.batchesOf(sparks),
      )
      if (sparks) this.occupancy.add(sparks.rect)
      this.generation += BigInt(done)
      this.occupancy.advance(BigInt(done))
      await ready
    }
    return this.generation
  }

  async read(rect?: Rect): Promise<Snapshot> {
    const { generation } = this
    const area = this.occupied(rect ?? this.place, TILE)
    if (!area) return { generation, cells: NO_CELLS }
    const covered = rectWithin(this.place, area)
    const cells = fromBitmap(await this.board.read(area), covered.x, covered.y)
    return { generation, cells: rect && !contains(rect, covered) ? crop(cells, rect) : cells }
  }

  async stats(): Promise<Stats> {
    const { generation } = this
    const tighten = this.occupancy.beginCount()
    // Even an empty board is asked, since a query also waits for the device.
    const { population, bounds } = await this.board.stats(
      this.occupied(this.place, TILE) ?? { x: 0, y: 0, width: 1, height: 1 },
    )
    const stats = {
      generation,
      population: BigInt(population),
      bounds: bounds && rectWithin(this.place, bounds),
    }
    this.isDense = population >= DENSE_SHARE * this.grid.width * this.grid.height
    tighten(stats, this.generation)
    return stats
  }

  async sample(rect: Rect, wantedLevel: number, isApproximate = false): Promise<Sample> {
    const level = Math.min(wantedLevel, MAX_SAMPLE_LEVEL)
    const side = 2 ** level
    const quadStep = isApproximate && this.isDense && side >= TILE ? side / 8 : 1
    const area = this.occupied(rect, side) ?? { x: 0, y: 0, width: 0, height: 0 }
    const [width, height] = [Math.ceil(area.width / side), Math.ceil(area.height / side)]
    const texels =
      width === 0
        ? new Uint8Array()
        : this.board.sample({ x: area.x / side, y: area.y / side, width, height }, level, quadStep)
    const { x, y } = rectWithin(this.place, area)
    return { generation: this.generation, x, y, level, width, height, texels, isApproximate: quadStep > 1 }
  }

  dispose(): void {
    this.board.dispose()
  }

  private batchesOf(sparks: Sparks): SparkBatches {
    const [{ generation, place }, wait] = [this, generationsToSparks(this.generation)]
    return {
      wait,
      after: (steps) =>
        (steps - wait) % SPARK_PERIOD === 0
          ? sparkCells(sparks, generation + BigInt(steps), place)
          : undefined,
    }
  }

  private empty(generation: bigint): Promise<void> {
    this.generation = generation
    this.occupancy.reset(null)
    return this.board.seed({ a: 0, b: 0, threshold: 0 })
  }

  private put(bitmap: Bitmap, area: Area): void {
    this.board.write(bitmap, area.x, area.y)
    this.occupancy.add(rectWithin(this.place, area))
  }

  /** The part of `rect` that may hold cells, in whole units. */
  private occupied(rect: Rect, unit: number): Area | null {
    const shared = this.occupancy.rect && intersect(rect, this.occupancy.rect)
    return shared && this.snapped(shared, unit)
  }

  private tilesUnder(rect: Rect): Area | null {
    return this.snapped(rect, TILE)
  }

  /** The tiles that hold the cells. Walking the tiles on the board is quicker than `measure` for a dense tree. */
  private tilesOf(cells: Cells): Area | null {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
    forEachTile(cells, this.place, (_, x, y) => {
      ;[left, top, right, bottom] = [
        Math.min(left, x),
        Math.min(top, y),
        Math.max(right, x),
        Math.max(bottom, y),
      ]
    })
    if (left > right) return null
    return this.tilesUnder(
      rectWithin(this.place, { x: left, y: top, width: right - left + TILE, height: bottom - top + TILE }),
    )
  }

  /** The part of the board under `rect`, widened to multiples of `unit` or the board's edge. */
  private snapped(rect: Rect, unit: number): Area | null {
    const shared = intersect(rect, this.place)
    if (!shared) return null
    const area = areaWithin(this.place, shared)
    const [x, y] = [area.x - (area.x % unit), area.y - (area.y % unit)]
    const right = Math.min(this.grid.width, Math.ceil((area.x + area.width) / unit) * unit)
    const bottom = Math.min(this.grid.height, Math.ceil((area.y + area.height) / unit) * unit)
    return { x, y, width: right - x, height: bottom - y }
  }

  private async forEachBand(area: Area | null, visit: (band: Area) => void | Promise<void>): Promise<void> {
    if (!area) return
    const rows = Math.ceil(BAND_CELLS / area.width / TILE) * TILE
    const yieldIfDue = periodicYield()
    for (let y = area.y; y < area.y + area.height; y += rows) {
      if (y > area.y) await yieldIfDue()
      await visit({ ...area, y, height: Math.min(rows, area.y + area.height - y) })
    }
  }
}

function applyEdit({ words, stride, height, planes }: Bitmap, window: Rect, edit: Edit): void {
  const patch = edit.kind === 'clear' ? null : toBitmap(edit.cells, window, planes)
  const cleared = edit.kind === 'clear' ? intersect(edit.rect, window) : null
  const area = cleared && areaWithin(window, cleared)
  for (let y = 0; y < height; y++) {
    for (let column = 0; column < stride; column++) {
      const index = y * stride + column
      let mask = patch ? occupied(patch, index) : 0
      if (area && y >= area.y && y < area.y + area.height)
        mask = spanMask(area.x - column * 32, area.x + area.width - column * 32)
      for (let at = index; at < words.length; at += stride * height) {
        words[at] = (words[at] & ~mask) | (patch && edit.kind === 'paint' ? patch.words[at] : 0)
      }
    }
  }
}
