// A board of metapixels. At the start of a period, a metapixel's cells depend only on its own state and its neighbours'.
import { mod } from '../core/bits.ts'
import type { Cells } from '../core/cells.ts'
import { CapacityError, InputError } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import { rect } from '../core/rect.ts'
import type { Rule } from '../core/rule.ts'
import type { LifeLikeRule } from '../core/rules/life-like.ts'
import { PITCH_LEVEL, type Square, squareAt, stateOf, Tree } from './assembler.ts'
import { centreOf, type Node, PITCH } from './lattice.ts'
import type { Site } from './layout.ts'
import { boxAround, type Machine, machinePattern, probeAt } from './machine.ts'
import { layOutMetapixel, type Metapixel } from './metapixel.ts'
import { NEIGHBOURS, offsetOf, WIRE } from './wiring.ts'

export const MAX_META_CELLS = 2 ** 16
const GENERATIONS_A_SECOND = 2

/** Cells in rows, each 0 or 1. */
export interface MetaBoard {
  readonly width: number
  readonly height: number
  readonly cells: Uint8Array
}

export function checkMetaRule(rule: Rule): asserts rule is LifeLikeRule {
  if (rule.family !== 'life-like' || rule.states > 2)
    throw new InputError(`A metapixel has two states and eight neighbours, so it cannot follow ${rule.name}.`)
  if (rule.table[0])
    throw new InputError(
      `A metapixel cannot follow ${rule.name}, in which cells are born with no neighbours.`,
    )
}

export function checkMetaSize(width: number, height: number): void {
  if (width * height > MAX_META_CELLS)
    throw new CapacityError(
      `${formatCount(width)}×${formatCount(height)} cells are too many to make into metapixels: the limit is ${formatCount(MAX_META_CELLS)}.`,
    )
}

/** Makes the cells of metapixels for one rule, and keeps those of each neighbourhood that it has met. */
export class MetapixelBuilder {
  readonly metapixel: Metapixel
  readonly side: number
  private readonly level: number
  private readonly tree = new Tree()
  private readonly blocks = new Map<number, Square>()

  constructor(rule: LifeLikeRule) {
    this.metapixel = layOutMetapixel(rule)
    this.side = this.metapixel.frame.side * PITCH
    this.level = Math.log2(this.side)
  }

  /** The corner of the first metapixel is at the origin. One more all round has only the wires that leave the board, and their eaters. */
  cellsOf({ width, height, cells }: MetaBoard): Cells {
    const isInside = (x: number, y: number): boolean => x >= 0 && x < width && y >= 0 && y < height
    const squares: [Square, number, number][] = []
    for (let y = -1; y <= height; y++) {
      for (let x = -1; x <= width; x++) {
        const around = Array.from({ length: 9 }, (_, cell) => {
          const [dx, dy] = offsetOf(cell)
          return isInside(x + dx, y + dy) && cells[(y + dy) * width + x + dx] > 0
        })
        squares.push([this.block(around, !isInside(x, y)), x + 1, y + 1])
      }
    }
    return this.tree.cells(...this.tree.sparse(squares, this.level), BigInt(-this.side), BigInt(-this.side))
  }

  private block(around: readonly boolean[], isRim: boolean): Square {
    const key = around.reduce((bits, isAlive) => 2 * bits + Number(isAlive), Number(isRim))
    if (this.blocks.has(key)) return this.blocks.get(key)!
    const { layout, frame, cells, crossbar } = this.metapixel
    const levels = this.metapixel.levels(new Set(cells.filter((_, cell) => around[cell])))
    const ends = new Set(NEIGHBOURS.map((cell) => layout.at(crossbar.inputs.get(cells[cell])!)))
    const stateAt = (column: number, row: number): string => {
      const site = layout.at({ column, row })
      if (!site) return ''
      // A node on the far edge is the next metapixel's, which numbers the cells from its own.
      const [x, y] = frame.placeOf({ column, row }).map(Math.floor)
      const isOn = (signal: number): boolean =>
        signal >= WIRE ? around[signal - WIRE + x + 3 * y] : levels[signal]
      return stateOf(isRim ? inRim(site, ends.has(site)) : site, isOn)
    }
    const squareOf = (x: number, y: number): Square => squareAt(this.tree, frame.x + x, frame.y + y, stateAt)
    return this.blocks.set(key, this.tree.grid(this.level, PITCH_LEVEL, squareOf)).get(key)!
  }
}

function inRim(site: Site, isEnd: boolean): Site {
  if (isEnd) return { ...site, tile: 'eater east', signals: { east: site.signals.east } }
  const wires = Object.entries(site.signals).filter(([, signal]) => signal >= WIRE)
  return { ...site, tile: wires.length > 0 ? site.tile : undefined, signals: Object.fromEntries(wires) }
}

export interface MetaMachine extends Machine {
  readonly facts: Machine['facts'] & {
    period: number
    side: number
    x: number
    y: number
    probe: ReturnType<typeof probeAt>
  }
}

export function buildMeta(rule: Rule, board: MetaBoard, name = 'Metapixels'): MetaMachine {
  checkMetaRule(rule)
  checkMetaSize(board.width, board.height)
  const builder = new MetapixelBuilder(rule)
  const { side, metapixel } = builder
  const { frame, period, crossbar, cells, register, decision, clock } = metapixel
  /** A node as it is in the metapixel in a column and row of the board. */
  const inBoard = ({ column, row }: Node, x = 0, y = 0): Node =>
    frame.shift({ column: column - (frame.x + frame.y) / 2, row: row - (frame.y - frame.x) / 2 }, x, y)

  // The tour is of the first live cell.
  const index = Math.max(0, board.cells.indexOf(1))
  const [x, y] = [mod(index, board.width), Math.floor(index / board.width)]
  const startOf = (net: number): Node => inBoard(crossbar.starts.get(net)!, x, y)
  const [inputs, deciding] = [NEIGHBOURS.map((cell) => startOf(cells[cell])), startOf(decision)]
  const adding = { column: (inputs[0].column + deciding.column) >> 1, row: deciding.row }
  const whole = rect(0, 0, board.width * side, board.height * side)
  const stops = [
    [
      rect(x * side, y * side, side, side),
      'This is one metapixel. While it is alive, gliders fill the lanes on both sides of its machinery.',
    ],
    [
      boxAround(inputs, 6),
      'These are the wires from its eight neighbours. Each has gliders in it while that neighbour is alive.',
    ],
    [boxAround([adding], 14), 'These gates are the adder, which takes stock of the neighbours.'],
    [
      boxAround([deciding], 8),
      `The last gates are the rule, ${rule.name}. Their answer goes back to the register.`,
    ],
    [
      boxAround([startOf(register.value)], 8),
      'The register holds the cell’s state, and takes the new one when the clock’s burst comes.',
    ],
  ] as const
  const named = [
    [clock.loop[clock.loop.length >> 1], 'Clock'],
    [crossbar.starts.get(register.value)!, 'Register'],
    [crossbar.starts.get(decision)!, 'Rule'],
  ] as const
  const comments = [
    `Each square of ${formatCount(side)} cells is one cell of ${rule.name}, which takes a step every ${formatCount(period)} generations.`,
  ]
  const pattern = machinePattern(name, comments, builder.cellsOf(board), {
    labels: named.map(([node, text]) => {
      const centre = centreOf(inBoard(node, x, y))
      return { x: BigInt(centre.x), y: BigInt(centre.y), text, zoom: 1 / 16 }
    }),
    stops: [
      ...stops.map(([box, text]) => ({ box, generation: 0n, text })),
      {
        box: whole,
        generation: BigInt(period),
        text: 'Every metapixel has done the same, and that was one generation.',
      },
    ],
    speed: GENERATIONS_A_SECOND * period,
  })
  return {
    pattern,
    facts: { readyAt: 0, period, side, x: 0, y: 0, probe: probeAt(inBoard(metapixel.probe)) },
  }
}
