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

/** A part of a metapixel. Most depend on few of the cells, so they are made once and shared. */
interface Part<Made> {
  readonly dependsOn: Neighbourhood
  make(neighbourhood: Neighbourhood): Made
}

function remembering<Made>(parts: readonly Part<unknown>[], make: Part<Made>['make']): Part<Made> {
  const dependsOn = parts.reduce((bits, part) => bits | part.dependsOn, 0)
  const made: Record<Neighbourhood, Made> = {}
  return { dependsOn, make: (neighbourhood) => (made[neighbourhood & dependsOn] ??= make(neighbourhood)) }
}

export class MetapixelBuilder {
  readonly metapixel: Metapixel
  readonly side: number
  private readonly tree = new Tree()
  private readonly whole: Part<Square>
  /** Where the wires come in. */
  private readonly ends: Set<Site | undefined>
  private readonly levels: Record<Neighbourhood, boolean[]> = {}
  /** Parts that are alike, such as all the stretches of a lane, are one. */
  private readonly parts = new Map<string, Part<unknown> & { id: number }>()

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
        squares.push([this.whole.make(neighbourhood), x + 1, y + 1])
      }
    }
    const corner = BigInt(-this.side)
    return this.tree.cells(...this.tree.sparse(squares, Math.log2(this.side)), corner, corner)
  }

  private shared<Made>(key: string, create: () => Part<Made>): Part<Made> & { id: number } {
    if (!this.parts.has(key)) this.parts.set(key, { ...create(), id: this.parts.size })
    return this.parts.get(key) as Part<Made> & { id: number }
  }

  private square(level: number, x: number, y: number): Part<Square> & { id: number } {
    const { tree, metapixel } = this
    if (level === PITCH_LEVEL) {
      const [upper, lower, isOdd] = cornersOf(metapixel.frame.x + x, metapixel.frame.y + y)
      const [a, b] = [this.state(upper), this.state(lower)]
      return this.shared(`${a.id} ${b.id} ${isOdd}`, () =>
        remembering([a, b], (cells) => tree.between(a.make(cells), b.make(cells), isOdd)),
      )
    }
    const quarters = [0, 1, 2, 3].map((i) => this.square(level - 1, 2 * x + (i & 1), 2 * y + (i >> 1)))
    const [nw, ne, sw, se] = quarters
    return this.shared(quarters.map(({ id }) => id).join(), () =>
      remembering(quarters, (cells) =>
        tree.join(level, nw.make(cells), ne.make(cells), sw.make(cells), se.make(cells)),
      ),
    )
  }

  private state(node: Node): Part<string> & { id: number } {
    const { layout, frame, cells } = this.metapixel
    const site = layout.at(node)
    if (!site) return this.shared('', () => ({ dependsOn: 0, make: () => '' }))
    // A node on the far edge is the next metapixel's, which numbers the cells from its own.
    const [x, y] = frame.placeOf(node).map(Math.floor)
    const cellOf = (signal: Signal): number | undefined =>
      signal >= WIRE ? signal - WIRE + x + 3 * y : signal === cells[OWN] ? OWN : undefined
    const isEnd = this.ends.has(site)
    return this.shared(JSON.stringify([site.tile, site.signals, x, y, isEnd]), () => ({
      dependsOn: Object.values(site.signals)
        .map(cellOf)
        .reduce((bits: number, cell) => bits | (cell === undefined ? RIM - 1 : 1 << cell), RIM),
      make: (neighbourhood) =>
        stateOf(neighbourhood & RIM ? inRim(site, isEnd) : site, (signal) => {
          const cell = cellOf(signal)
          return cell === undefined
            ? this.levelsFor(neighbourhood)[signal]
            : ((neighbourhood >> cell) & 1) === 1
        }),
    }))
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
