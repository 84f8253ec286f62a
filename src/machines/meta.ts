// A pattern made into metapixels.
import { getCell } from '../core/bitmap.ts'
import { measure, toBitmap } from '../core/cells.ts'
import { CapacityError } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import type { Pattern } from '../core/pattern.ts'
import { type Area, expand, type Rect, rect } from '../core/rect.ts'
import { boardAround } from '../core/rule.ts'
import type { Node } from './lattice.ts'
import { boxAround, type Machine, machinePattern, probeAt } from './machine.ts'
import { checkMetaRule } from './meta-rules.ts'
import { MetapixelBuilder } from './metapixel-builder.ts'
import { NEIGHBOURS } from './wiring.ts'

const MAX_CELLS = 2n ** 16n
/** A pattern with no board gets this many cells all round. */
const MARGIN = 3n
const GENERATIONS_A_SECOND = 2

/** The cells that become metapixels. */
function boardFor(pattern: Pattern): Rect {
  const around = expand(measure(pattern.cells).bounds ?? rect(0, 0, 1, 1), MARGIN)
  const board = boardAround(pattern, around) ?? around
  const { width, height } = board
  if (width * height > MAX_CELLS)
    throw new CapacityError(
      `${formatCount(width)}×${formatCount(height)} cells are too many to make into metapixels: the limit is ${formatCount(MAX_CELLS)}.`,
    )
  return board
}

export interface MetaMachine extends Machine {
  readonly facts: Machine['facts'] & {
    period: number
    side: number
    x: number
    y: number
    probe: Area
  }
}

export function buildMeta(source: Pattern, name = 'Metapixels'): MetaMachine {
  const { rule } = source
  checkMetaRule(rule)
  const board = toBitmap(source.cells, boardFor(source))
  const builder = new MetapixelBuilder(rule)
  const { side, metapixel } = builder
  const { frame, period, crossbar, cells, register, decision } = metapixel
  // The tour is of the first live cell.
  let index = 0
  const placeOf = (): [number, number] => [
    index % board.width,
    Math.floor(index / board.width) % board.height,
  ]
  while (index < board.width * board.height && !getCell(board, ...placeOf())) index++
  const [x, y] = placeOf()
  const inBoard = (node: Node): Node => frame.shift(frame.atOrigin(node), x, y)
  const startOf = (net: number): Node => inBoard(crossbar.starts.get(net)!)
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

  const comments = [
    `Each square of ${formatCount(side)} cells is one cell of ${rule.name}, which takes a step every ${formatCount(period)} generations.`,
  ]
  const pattern = machinePattern(name, comments, builder.cellsOf(board), {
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
    facts: { readyAt: 0, period, side, x: 0, y: 0, probe: probeAt(frame.atOrigin(metapixel.probe)) },
  }
}
