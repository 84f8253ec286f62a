// The cells of a board of metapixels. At the start of a period, each one's depend only on its own state and its neighbours'.
import { type Bitmap, getCell } from '../core/bitmap.ts'
import type { Cells } from '../core/cells.ts'
import type { LifeLikeRule } from '../core/rules/life-like.ts'
import { cornersOf, PITCH_LEVEL, type Square, stateOf, Tree } from './assembler.ts'
import { type Node, PITCH } from './lattice.ts'
import type { Signal, Site } from './layout.ts'
import { layOutMetapixel, type Metapixel } from './metapixel.ts'
import { NEIGHBOURS, offsetOf, OWN, WIRE } from './wiring.ts'

/** A bit for each of the nine cells that is alive. */
type Neighbourhood = number
/** This bit is set just outside the board, where there are only the wires that leave it, and their eaters. */
const RIM = 512

/** A part of a metapixel. It has few variants, which are made when they are first needed. */
class Part<Variant> {
  private readonly variants: Variant[] = []
  /** Each is one more than an index into `variants`. */
  private readonly byNeighbourhood = new Uint16Array(2 * RIM)
  private readonly byKey = new Map<number, number>()

  /** Neighbourhoods that agree in the bits of `dependsOn`, or that have the same key, have the same variant. */
  constructor(
    readonly id: number,
    readonly dependsOn: Neighbourhood,
    private readonly keyFor: (neighbourhood: Neighbourhood) => number,
    private readonly make: (neighbourhood: Neighbourhood) => Variant,
  ) {}

  static of<Variant>(
    id: number,
    parts: readonly Part<unknown>[],
    make: (neighbourhood: Neighbourhood) => Variant,
  ): Part<Variant> {
    const keyFor = (neighbourhood: Neighbourhood): number => {
      let key = 0
      for (const part of parts) key = key * (2 * RIM + 1) + part.numberFor(neighbourhood)
      return key
    }
    return new Part(
      id,
      parts.reduce((bits, part) => bits | part.dependsOn, 0),
      keyFor,
      make,
    )
  }

  variantFor(neighbourhood: Neighbourhood): Variant {
    return this.variants[this.numberFor(neighbourhood) - 1]
  }

  private numberFor(neighbourhood: Neighbourhood): number {
    return (this.byNeighbourhood[neighbourhood & this.dependsOn] ||= this.find(neighbourhood))
  }

  private find(neighbourhood: Neighbourhood): number {
    const key = this.keyFor(neighbourhood)
    if (!this.byKey.has(key)) this.byKey.set(key, this.variants.push(this.make(neighbourhood)))
    return this.byKey.get(key)!
  }
}

export class MetapixelBuilder {
  readonly metapixel: Metapixel
  readonly side: number
  private readonly tree = new Tree()
  private readonly whole: Part<Square>
  /** Where the wires come in. */
  private readonly ends: Set<Site | undefined>
  private readonly levels: boolean[][] = Array(RIM)
  /** Parts that are alike, such as all the stretches of a lane, are one. */
  private readonly parts = new Map<string, Part<unknown>>()

  constructor(rule: LifeLikeRule) {
    const { frame, layout, crossbar, cells } = (this.metapixel = layOutMetapixel(rule))
    this.side = frame.side * PITCH
    this.ends = new Set(NEIGHBOURS.map((cell) => layout.at(crossbar.inputs.get(cells[cell])!)))
    this.whole = this.square(Math.log2(this.side), 0, 0)
  }

  /** The corner of the first metapixel is at the origin. */
  cellsOf(board: Bitmap): Cells {
    const { width, height } = board
    const isInside = (x: number, y: number): boolean => x >= 0 && x < width && y >= 0 && y < height
    const squares: [Square, number, number][] = []
    for (let y = -1; y <= height; y++) {
      for (let x = -1; x <= width; x++) {
        let neighbourhood = isInside(x, y) ? 0 : RIM
        for (let cell = 0; cell < 9; cell++) {
          const [dx, dy] = offsetOf(cell)
          if (isInside(x + dx, y + dy) && getCell(board, x + dx, y + dy)) neighbourhood |= 1 << cell
        }
        squares.push([this.whole.variantFor(neighbourhood), x + 1, y + 1])
      }
    }
    const corner = BigInt(-this.side)
    return this.tree.cells(...this.tree.sparse(squares, Math.log2(this.side)), corner, corner)
  }

  private shared<Variant>(key: string, create: (id: number) => Part<Variant>): Part<Variant> {
    if (!this.parts.has(key)) this.parts.set(key, create(this.parts.size))
    return this.parts.get(key) as Part<Variant>
  }

  private square(level: number, x: number, y: number): Part<Square> {
    const { tree, metapixel } = this
    if (level === PITCH_LEVEL) {
      const [upper, lower, isOdd] = cornersOf(metapixel.frame.x + x, metapixel.frame.y + y)
      const [a, b] = [this.state(upper), this.state(lower)]
      return this.shared(`${a.id} ${b.id} ${isOdd}`, (id) =>
        Part.of(id, [a, b], (cells) => tree.between(a.variantFor(cells), b.variantFor(cells), isOdd)),
      )
    }
    const quarters = [0, 1, 2, 3].map((i) => this.square(level - 1, 2 * x + (i & 1), 2 * y + (i >> 1)))
    const join = (cells: Neighbourhood): Square => {
      const [nw, ne, sw, se] = quarters.map((quarter) => quarter.variantFor(cells))
      return tree.join(level, nw, ne, sw, se)
    }
    return this.shared(quarters.map(({ id }) => id).join(), (id) => Part.of(id, quarters, join))
  }

  private state(node: Node): Part<string> {
    const { layout, frame, cells } = this.metapixel
    const site = layout.at(node)
    if (!site) return this.shared('', (id) => Part.of(id, [], () => ''))
    // A node on the far edge is the next metapixel's, which numbers the cells from its own.
    const [x, y] = frame.placeOf(node).map(Math.floor)
    const [isEnd, signals] = [this.ends.has(site), Object.values(site.signals)]
    return this.shared(
      `${site.tile} ${Object.keys(site.signals).join()} ${signals.join()} ${x} ${y} ${isEnd}`,
      (id) => {
        const bitOf = (signal: Signal): number =>
          signal >= WIRE ? 1 << (signal - WIRE + x + 3 * y) : signal === cells[OWN] ? 1 << OWN : 0
        const isOn = (signal: Signal, around: Neighbourhood): boolean =>
          bitOf(signal) ? (around & bitOf(signal)) > 0 : this.levelsFor(around % RIM)[signal]
        return new Part(
          id,
          signals.reduce((bits, signal) => bits | (bitOf(signal) || RIM - 1), RIM),
          (around) => signals.reduce((key, signal) => 2 * key + Number(isOn(signal, around)), around & RIM),
          (around) => stateOf(around & RIM ? inRim(site, isEnd) : site, (signal) => isOn(signal, around)),
        )
      },
    )
  }

  private levelsFor(neighbourhood: Neighbourhood): boolean[] {
    const { metapixel } = this
    return (this.levels[neighbourhood] ??= metapixel.levels(
      new Set(metapixel.cells.filter((_, cell) => (neighbourhood >> cell) & 1)),
    ))
  }
}

function inRim(site: Site, isEnd: boolean): Site {
  if (isEnd) return { ...site, tile: 'eater east', signals: { east: site.signals.east } }
  const wires = Object.entries(site.signals).filter(([, signal]) => signal >= WIRE)
  const isOnWire = wires.length === Object.keys(site.signals).length && wires.length > 0
  return { ...site, tile: isOnWire ? site.tile : undefined, signals: Object.fromEntries(wires) }
}
