import board from '../../../shaders/board.glsl?raw'
import writeLayers from '../../../shaders/write-layers.glsl?raw'
import { CapacityError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import type { Grid } from '../../core/grid.ts'
import type { Area } from '../../core/rect.ts'
import type { GpuContext } from './context.ts'
import type { Defines, DepthUse, Pass, Texture, Uniforms } from './passes.ts'

/** One of a board's two textures. Each target writes as many of its layers as the device allows at once. */
export interface Buffer {
  readonly texture: Texture
  readonly targets: readonly WebGLFramebuffer[]
}

/** The most cells in one submission, which keeps even a slow GPU far from its watchdog. */
const MAX_DRAW_CELLS = 2 ** 27
/** The most texture memory for one board: a 65,536² one with its border. */
const MAX_BYTES = 1.1 * 2 ** 30

/** Safari and Firefox do not tell, so a phone or tablet is taken to have 2 GB, and anything else 4. */
function deviceBytes(): number {
  const { deviceMemory = matchMedia('(pointer: coarse)').matches ? 2 : 4 } = navigator as {
    deviceMemory?: number
  }
  return deviceMemory * 2 ** 30
}

/** The most rows that any board can have, border included, when its tiles have this many layers. */
export function tallestBoard(context: GpuContext, layers: number): number {
  return context.maxSide * 4 * layers - 64
}

/**
 * How a board's edges are made. Dead ones are `masked` in the kernel, and a torus of whole tiles is `wrapped` by its
 * texture. One of whole quads is `folded` by the kernel as it reads, if its last word has the 8 cells that a deep
 * kernel looks across, and room for 8 more. Any other board is `bordered` by shaders/border.frag.glsl.
 */
export type EdgeMethod = 'masked' | 'wrapped' | 'folded' | 'bordered'

export function edgeMethod({ edges, shift, width, height }: Grid): EdgeMethod {
  if (edges === 'dead') return 'masked'
  if (edges !== 'torus' || shift !== 0) return 'bordered'
  const last = width % 32
  if (last === 0 && height % 32 === 0) return 'wrapped'
  const folds = (last === 0 || (last >= 8 && last <= 24)) && height % 4 === 0 && Math.min(width, height) >= 64
  return folds ? 'folded' : 'bordered'
}

/** Only a board that needs no border or folding can have tiles two words wide. */
export function allowsWideTiles(grid: Grid): boolean {
  return edgeMethod(grid) === 'masked' || (edgeMethod(grid) === 'wrapped' && grid.width % 64 === 0)
}

/** For a shader that writes `quads` to this many targets. Outputs take constant indices only, so the assignments are written out. */
export function storeQuads(count: number): Defines {
  const stores = Array.from({ length: count }, (_, i) => `o_layers[${i}] = quads[${i}];`)
  return { TARGETS: count, STORE_QUADS: stores.join(' ') }
}

/** A board's ping-pong textures, packed as shaders/board.glsl describes. Areas here are in tiles unless they say cells. */
export class BoardStorage {
  front: Buffer
  back: Buffer
  readonly tileRows: number
  readonly tileCells: number
  readonly tiles: Area
  readonly edges: EdgeMethod
  /** The first layer and layer count of each target. */
  readonly groups: readonly (readonly [number, number])[]
  /** Shared by all targets. It says which tiles are awake. */
  readonly depth: WebGLRenderbuffer
  disposed = false

  constructor(
    readonly context: GpuContext,
    readonly grid: Grid,
    readonly planes: number,
    readonly layers: number,
    readonly columns: number,
  ) {
    this.tileRows = 4 * layers
    this.tileCells = 32 * columns * this.tileRows
    this.edges = edgeMethod(grid)
    const [width, blocks] = [grid.width / columns, grid.height].map(
      (side) => Math.ceil(side / 32) + (this.edges === 'bordered' ? 2 : 0),
    )
    const height = (blocks * 32) / this.tileRows
    this.tiles = { x: 0, y: 0, width, height }
    const [count, most] = [columns * planes * layers, context.maxTargets]
    this.groups = Array.from({ length: Math.ceil(count / most) }, (_, i) => [
      i * most,
      Math.min(most, count - i * most),
    ])

    const bytes = width * height * count * 32
    const budget = Math.min(MAX_BYTES, deviceBytes() / 3)
    if (bytes > budget) throw this.tooLarge(this.squareWithin(budget))
    if (Math.max(width, height) > context.maxSide) {
      throw this.tooLarge(`Sides of up to ${formatCount(tallestBoard(context, layers))}`)
    }
    // Asking for errors waits for the GPU, so only boards that could exhaust it are checked. Older errors are cleared first.
    const isChecked = bytes > 2 ** 22
    if (isChecked) context.takeError()
    this.depth = context.createDepthBuffer(width, height)
    ;[this.front, this.back] = [0, 1].map(() => {
      const texture = context.createTexture(width, height, { layers: count })
      const targets = this.groups.map(([first, length]) =>
        context.createTarget(
          Array.from({ length }, (_, i) => [texture, first + i]),
          this.depth,
        ),
      )
      return { texture, targets }
    })
    if (isChecked && context.takeError()) {
      this.dispose()
      context.fences.throwIfLost()
      throw this.tooLarge(this.squareWithin(bytes / 4))
    }
  }

  /** The tiles that hold an area of cells. */
  tilesUnder({ x, y, width, height }: Area): Area {
    const [left, top] = [Math.floor(x / 32 / this.columns), Math.floor(y / this.tileRows)]
    return {
      x: left,
      y: top,
      width: Math.ceil((x + width) / 32 / this.columns) - left,
      height: Math.ceil((y + height) / this.tileRows) - top,
    }
  }

  /** What every board shader is given: the board to read is `source`. */
  uniforms(source = this.front): Uniforms {
    return {
      u_board: source.texture,
      u_size: [this.grid.width, this.grid.height],
      u_tiles: [this.tiles.width, this.tiles.height],
    }
  }

  /** A pass that can read a board of this layout. */
  pass(source: string, defines: Defines = {}): Pass {
    return this.context.pass(`${board}\n${source}`, {
      LAYER_BITS: Math.log2(this.layers),
      COLUMN_BITS: Math.log2(this.columns),
      PLANES: this.planes,
      ...defines,
    })
  }

  /** The passes, one for each target, of a shader that defines `quadAt`. */
  tilePasses(source: string, defines: Defines = {}): Pass[] {
    return this.groups.map(([, count]) =>
      this.pass(`${source}\n${writeLayers}`, { ...defines, ...storeQuads(count) }),
    )
  }

  /** Writes tiles of one buffer from the other, in bands. */
  draw(
    passes: readonly Pass[],
    into: Buffer,
    area: Area,
    uniforms: Uniforms = {},
    depth: DepthUse = 'ignore',
  ): void {
    const shared = { ...this.uniforms(into === this.front ? this.back : this.front), ...uniforms }
    this.inBands(area, this.tileCells, (band) => {
      passes.forEach((pass, i) =>
        pass(into.targets[i], band, { ...shared, u_firstLayer: this.groups[i][0] }, depth),
      )
    })
  }

  /** An area in parts that each make a short submission, if a fragment works on `cellsEach` cells. */
  bands(area: Area, cellsEach = this.tileCells): Area[] {
    const rows = Math.ceil(MAX_DRAW_CELLS / (area.width * cellsEach * 4)) * 4
    return Array.from({ length: Math.ceil(area.height / rows) }, (_, i) => ({
      ...area,
      y: area.y + i * rows,
      height: Math.min(rows, area.height - i * rows),
    }))
  }

  /** Draws each band as a submission of its own. */
  inBands(area: Area, cellsEach: number, draw: (band: Area) => void): void {
    for (const band of this.bands(area, cellsEach)) {
      draw(band)
      if (band.height < area.height) this.context.gl.flush()
    }
  }

  swap(): void {
    ;[this.front, this.back] = [this.back, this.front]
  }

  dispose(): void {
    this.disposed = true
    this.context.delete(
      this.depth,
      ...[this.front, this.back].flatMap(({ texture, targets }) => [texture, ...targets]),
    )
  }

  private squareWithin(bytes: number): string {
    const longest = Math.min(Math.sqrt((bytes * 4) / this.planes), tallestBoard(this.context, this.layers))
    const side = formatCount(2 ** Math.floor(Math.log2(longest)))
    return `${side}×${side}`
  }

  private tooLarge(fitting: string): CapacityError {
    return new CapacityError(
      `A ${formatCount(this.grid.width)}×${formatCount(this.grid.height)} board is too large for this device under this rule. ${fitting} should fit.`,
    )
  }
}
