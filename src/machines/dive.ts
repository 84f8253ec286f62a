// A board as metapixels, their cells as metapixels, and so on. Only those near a view are made, afresh in each period.
import { type Bitmap, createBitmap, getCell, setCell } from '../core/bitmap.ts'
import { type Cells, toBitmap, translate } from '../core/cells.ts'
import { advanceTo } from '../core/engine.ts'
import { InputError } from '../core/errors.ts'
import { wrap } from '../core/grid.ts'
import { areaWithin, contains, expand, intersect, type Place, type Rect, rect } from '../core/rect.ts'
import { boardAround, LIFE, type World } from '../core/rule.ts'
import type { LifeLikeRule } from '../core/rules/life-like.ts'
import { blocksOver, type Sample } from '../core/sample.ts'
import { HashLifeEngine } from '../engines/hashlife/hashlife-engine.ts'
import { centreOf } from './lattice.ts'
import { canDiveInto, checkMetaRule } from './meta-rules.ts'
import { MetapixelBuilder } from './metapixel-builder.ts'

/** In one period a metapixel hears its neighbours' next states, and those depend on theirs. */
const MARGIN = 2n
/** Only the deepest layers keep their engines, of which each may take this much. */
const [LIVE_LAYERS, LAYER_BYTES] = [2, 224 * 2 ** 20]
/** A dive heads for a live cell if there is one within this many. */
const AIM_REACH = 48n

/** Gives a board's cells in a rectangle at a generation. */
export type CellSource = (generation: bigint, window: Rect) => Promise<Cells>

/** Some cells of the layer above. Metapixels made from them are right for one period, within `exact`. */
interface Patch {
  readonly generation: bigint
  readonly window: Rect
  readonly exact: Rect
  readonly cells: Bitmap
}

/** Reads a window of a board, going on across edges that are joined, and stopping at those that are dead. */
async function readWindow(
  world: World,
  read: CellSource,
  generation: bigint,
  wanted: Rect,
): Promise<[Rect, Bitmap]> {
  const [board, edges] = [boardAround(world, wanted), world.grid ?? world.strip]
  const window =
    board && edges?.edges === 'dead'
      ? (intersect(wanted, board) ?? { ...board, width: 1n, height: 1n })
      : wanted
  if (!board || contains(board, window)) return [window, toBitmap(await read(generation, window), window)]
  const grid = world.grid ?? { ...areaWithin(board, board), edges: 'torus', axis: 'x', shift: 0 }
  const { x: left, y: top, width, height } = areaWithin(board, window)
  const [cells, blocks] = [createBitmap(width, height), new Map<string, Bitmap>()]
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [column, row] = wrap(grid, left + x, top + y)!
      const [block, key] = [
        rect(board.x + BigInt(column & ~63), board.y + BigInt(row & ~63), 64, 64),
        `${column >> 6} ${row >> 6}`,
      ]
      if (!blocks.has(key)) blocks.set(key, toBitmap(await read(generation, block), block))
      setCell(cells, x, y, getCell(blocks.get(key)!, column & 63, row & 63))
    }
  }
  return [window, cells]
}

/** The board of metapixels for a world. Its generation `n × period` shows that world's generation n. */
class Layer {
  engine?: HashLifeEngine
  patch?: Patch
  private generation = 0n

  constructor(
    readonly builder: MetapixelBuilder,
    private readonly world: World,
    readonly above: CellSource,
  ) {}

  /** The cells of the layer above that a rectangle lies in. */
  under(area: Rect): Rect {
    const level = Math.log2(this.builder.side)
    const { covered, width, height } = blocksOver(area, level)
    return rect(covered.x >> BigInt(level), covered.y >> BigInt(level), width, height)
  }

  /** An engine whose cells are right in a rectangle. */
  async at(generation: bigint, area: Rect): Promise<HashLifeEngine> {
    const { builder } = this
    const [period, side] = [builder.metapixel.period, builder.side].map(BigInt)
    const [outer, exact, before] = [generation / period, this.under(area), this.patch]
    if (before?.generation !== outer || !contains(before.exact, exact)) {
      const [window, cells] = await readWindow(this.world, this.above, outer, expand(exact, MARGIN))
      this.patch = { generation: outer, exact, window, cells }
    }
    if (!this.engine || this.patch !== before || this.generation > generation) {
      const { window, cells } = this.patch!
      this.engine ??= new HashLifeEngine({ rule: LIFE }, { memoryCapBytes: LAYER_BYTES })
      this.generation = outer * period
      await this.engine.load({
        generation: this.generation,
        cells: translate(builder.cellsOf(cells), window.x * side, window.y * side),
      })
    }
    await advanceTo(this.engine, this.generation, generation)
    this.generation = generation
    return this.engine
  }
}

/** Depth 1 is the board's own metapixels. Await each call before the next. */
export class Dive {
  private readonly layers: Layer[]
  private readonly builders = new Map<string, MetapixelBuilder>()

  constructor(world: World, read: CellSource) {
    checkMetaRule(world.rule)
    if (!canDiveInto(world.rule))
      throw new InputError('A metapixel is square, so hexagons cannot be dived into.')
    this.layers = [new Layer(this.builderFor(world.rule), world, read)]
  }

  scaleAt(depth: number): { side: number; period: number } {
    const { side, metapixel } = this.layerAt(depth).builder
    return { side, period: metapixel.period }
  }

  async read(depth: number, generation: bigint, area: Rect): Promise<Cells> {
    return (await (await this.layerAt(depth).at(generation, area)).read(area)).cells
  }

  /** Each metapixel is drawn over with the cell that it stands for, by a share from 0 to 1. */
  async sample(
    depth: number,
    generation: bigint,
    area: Rect,
    level: number,
    cellShare: number,
  ): Promise<Sample> {
    const layer = this.layerAt(depth)
    const sample = await (await layer.at(generation, area)).sample(area, level)
    for (const [i, each] of this.layers.entries())
      if (i >= depth || i < depth - LIVE_LAYERS) each.engine = undefined
    if (cellShare > 0) addCells(sample, layer.patch!, layer.builder.side, cellShare)
    return sample
  }

  /** A place that is worth going down to: a gun, in a live metapixel near a cell of the layer above. */
  async aim(depth: number, outerGeneration: bigint, near: Place): Promise<Place> {
    const { builder, above } = this.layerAt(depth)
    const window = expand({ ...near, width: 1n, height: 1n }, AIM_REACH)
    const cells = toBitmap(await above(outerGeneration, window), window)
    const cell = bestCell(cells, window) ?? near
    const { layout, frame, register } = builder.metapixel
    const gate = [...layout.sites.values()].find(
      ({ tile, signals }) => tile?.startsWith('gate') && signals.east === register.loop,
    )!
    const gun = [...layout.sites.values()].find(
      ({ tile, column }) => tile?.startsWith('gun') && column === gate.column,
    )!
    const [{ x, y }, side] = [centreOf(frame.atOrigin(gun)), BigInt(builder.side)]
    return { x: cell.x * side + BigInt(x), y: cell.y * side + BigInt(y) }
  }

  private builderFor(rule: LifeLikeRule): MetapixelBuilder {
    if (!this.builders.has(rule.name)) this.builders.set(rule.name, new MetapixelBuilder(rule))
    return this.builders.get(rule.name)!
  }

  private layerAt(depth: number): Layer {
    const { layers } = this
    while (layers.length < depth) {
      const above = layers.length
      layers.push(
        new Layer(this.builderFor(LIFE), { rule: LIFE, grid: null }, (generation, area) =>
          this.read(above, generation, area),
        ),
      )
    }
    return layers[depth - 1]
  }
}

/** A live cell near the middle of a window. One in a block is worth going further for, since it is likely to stay alive. */
function bestCell(cells: Bitmap, window: Rect): Place | undefined {
  const { width, height } = cells
  const countIn = (x: number, y: number, side: number): number =>
    Array.from({ length: side * side }, (_, i) =>
      getCell(cells, x + (i % side), y + Math.floor(i / side)),
    ).reduce((a, b) => a + b)
  let [best, least]: [Place | undefined, number] = [undefined, Infinity]
  for (let y = 1; y < height - 2; y++) {
    for (let x = 1; x < width - 2; x++) {
      if (!getCell(cells, x, y)) continue
      const isBlock = countIn(x, y, 2) === 4 && countIn(x - 1, y - 1, 4) === 4
      const cost = Math.hypot(x - (width >> 1), y - (height >> 1)) + (isBlock ? 0 : width / 2)
      if (cost < least) [best, least] = [{ x: window.x + BigInt(x), y: window.y + BigInt(y) }, cost]
    }
  }
  return best
}

function addCells(
  { x, y, level, width, height, texels }: Sample,
  { window, cells }: Patch,
  side: number,
  share: number,
): void {
  const blocks = side / 2 ** level
  const [left, top] = [x - window.x * BigInt(side), y - window.y * BigInt(side)].map(
    (along) => Number(along) / 2 ** level,
  )
  // Brightness rises steeply with thin coverage, so the cells' share is eased to match.
  const solid = 255 * share ** 5
  for (let row = 0, at = 0; row < height; row++) {
    const j = Math.floor((top + row) / blocks)
    for (let column = 0; column < width; column++, at += 4) {
      const i = Math.floor((left + column) / blocks)
      const isAlive = i >= 0 && j >= 0 && i < cells.width && j < cells.height && getCell(cells, i, j) > 0
      texels![at] = isAlive ? Math.max(texels![at], solid) : texels![at] * (1 - share) ** 2
    }
  }
}
