// The layout of one metapixel: a register, the rule as gates, a clock, a wire to each neighbour, and lanes that show its state.
// It is laid out on a torus, so that its copies fit side by side.
import type { LifeLikeRule } from '../core/rules/life-like.ts'
import { Circuit } from '../engines/logic/circuit.ts'
import { ruleLogic } from '../engines/logic/rule-logic.ts'
import { type ClockedLayout, layOutClocked } from './clocked.ts'
import type { Crossbar } from './crossbar.ts'
import { isAlongRow, type Node } from './lattice.ts'
import { Layout, type Port, portAfter, type Signal } from './layout.ts'
import { type Net, Netlist, NorPrinter, type Register } from './netlist.ts'
import { route } from './router.ts'

/** The nine cells of a neighbourhood are numbered in reading order. */
export const OWN = 4
export const NEIGHBOURS = [0, 1, 2, 3, 5, 6, 7, 8]
export const offsetOf = (cell: number): [x: number, y: number] => [(cell % 3) - 1, Math.floor(cell / 3) - 1]

/** The signal of a wire is this, plus the number of the cell that it comes from, as seen from the metapixel that it is in. */
export const WIRE: Signal = 2 ** 20
/** The nodes that are left free around the crossbar and the clock, for the wires to get in and out. */
const GAP = 6
/** A shorter lane would add fewer cells than its splitter. */
const MIN_LANE = 8

/** A metapixel's square, in pitches. */
export class Frame {
  constructor(
    readonly x: number,
    readonly y: number,
    readonly side: number,
  ) {}

  /** Where a node is, in sides from the corner. */
  placeOf({ column, row }: Node): [x: number, y: number] {
    return [(column - row - this.x) / this.side, (column + row - this.y) / this.side]
  }

  /** The same place in the metapixel so many across and down. */
  shift<T extends Node>(node: T, x: number, y: number): T {
    return {
      ...node,
      column: node.column + ((x + y) * this.side) / 2,
      row: node.row + ((y - x) * this.side) / 2,
    }
  }

  fold(node: Node): Node {
    const [x, y] = this.placeOf(node)
    return this.shift(node, -Math.floor(x), -Math.floor(y))
  }

  /** Whether a node is at least some pitches inside. */
  holds(node: Node, margin: number): boolean {
    return this.placeOf(node).every((along) => Math.min(along, 1 - along) * this.side >= margin)
  }
}

export interface Metapixel extends ClockedLayout {
  readonly frame: Frame
  readonly register: Register
  /** The net of each of the nine cells. */
  readonly cells: readonly Net[]
  /** The net that says what the cell will be next. */
  readonly decision: Net
  /** Only the cell's own stream flies through this node. */
  readonly probe: Node
}

export function layOutMetapixel(rule: LifeLikeRule): Metapixel {
  const [circuit, netlist] = [new Circuit(), new Netlist()]
  const register = netlist.register()
  const cells = Array.from({ length: 9 }, (_, cell) => (cell === OWN ? register.value : netlist.input()))
  const wires = cells.map((_, cell) => circuit.input(`cell${cell}`))
  const [next] = ruleLogic(rule)(circuit, wires, [], 0)
  const printer = new NorPrinter(circuit, netlist, [next])
  wires.forEach((wire, cell) => printer.bind(wire, cells[cell]))
  const decision = printer.netOf(next, false)
  netlist.load(register, decision)
  netlist.outputs.add(register.value)

  let frame!: Frame
  const clocked = layOutClocked(netlist, (own, crossbar) => {
    for (let side = 32; ; side *= 2) {
      frame = frameAround(own, side)
      const layout = connect(own, crossbar, frame, cells)
      if (layout) return layout
    }
  })
  return {
    ...clocked,
    frame,
    register,
    cells,
    decision,
    probe: clocked.crossbar.outputs.get(register.value)!,
  }
}

/** The splitters for the eight wires, and for one of the two rows of lanes, come after the crossbar. */
const SPLITS = 9

function frameAround(layout: Layout, side: number): Frame {
  const [first, last] = layout.extent()
  const [column, row] = [(first.column + last.column + SPLITS) >> 1, (first.row + last.row) >> 1]
  return new Frame(column - row - side / 2, column + row - side / 2, side)
}

/** A crossbar and its clock with all that joins them to their neighbours, or null if the frame is too small. */
function connect(
  own: Layout,
  { inputs, outputs }: Crossbar,
  frame: Frame,
  cells: readonly Net[],
): Layout | null {
  const [first, last] = own.extent()
  const corners = [first.column - GAP, last.column + SPLITS + GAP].flatMap((column) =>
    [first.row, last.row].map((row) => ({ column, row })),
  )
  if (!corners.every((corner) => frame.holds(corner, 2))) return null
  const layout = new Layout((node) => frame.fold(node))
  for (const [key, site] of own.sites) layout.sites.set(key, site)

  const [value, probe] = [cells[OWN], outputs.get(cells[OWN])!]
  let port = layout.run(probe, 1, value)
  const branches = Array.from({ length: SPLITS }, (_, i) => {
    const [onward, branch] = layout.place(port, `split east ${i % 2 ? 'south' : 'north'}`, value)
    port = onward
    return branch
  })
  const spines = (['north', 'south'] as const).map((way) =>
    laySpine(layout, frame, way === 'north' ? first.row - GAP : last.row + GAP, way, value),
  )
  const wires = NEIGHBOURS.map((cell, i): [Port, Port] => {
    const [x, y] = offsetOf(cell)
    return [branches[i], frame.shift(inputs.get(cells[cell])!, -x, -y)]
  })
  const feeds = [branches[8], port].map((from, i): [Port, Port] => [from, spines[i].start])

  // Each stream's first and last few nodes are kept for it, so that those laid before it cannot shut it in.
  const kept = new Map<string, [Port, Port]>()
  const keyOf = (node: Node): string =>
    Object.values(frame.fold({ column: node.column, row: node.row })).join()
  for (const ends of [...wires, ...feeds])
    for (let i = 0; i < 3; i++)
      for (const at of [portAfter(ends[0], ends[0].way, i), portAfter(ends[1], ends[1].way, -1 - i)])
        kept.set(keyOf(at), ends)
  const isFree = (node: Node, ends: [Port, Port]): boolean =>
    (kept.get(keyOf(node)) ?? ends) === ends && keyOf(node) !== keyOf(probe)
  const isNear = (node: Node): boolean => frame.placeOf(node).every((along) => along > -1 && along < 2)
  const wireAt = (node: Node): Signal => {
    const [x, y] = frame.placeOf(node).map(Math.floor)
    return WIRE + OWN - x - 3 * y
  }
  const isLaid =
    feeds.every((ends) =>
      route(
        layout,
        ends,
        (at) => frame.holds(at, 1) && isFree(at, ends),
        () => value,
      ),
    ) && wires.every((ends) => route(layout, ends, (at) => isNear(at) && isFree(at, ends), wireAt))
  if (!isLaid) return null
  for (const spine of spines) addLanes(layout, frame, spine, value)
  return layout
}

/** A row of the cell's own stream, from which lanes go `way` to the edge of the metapixel. */
interface Spine {
  readonly start: Port
  readonly length: number
  readonly way: 'north' | 'south'
}

function laySpine(layout: Layout, frame: Frame, row: number, way: Spine['way'], signal: Signal): Spine {
  const middle = (frame.x + frame.y + frame.side) / 2
  let reach = 1
  while (frame.holds({ column: middle + reach, row }, MIN_LANE)) reach++
  const start: Port = { column: middle - reach, row, way: 'east' }
  layout.end(layout.run(start, 2 * reach, signal), signal)
  return { start, length: 2 * reach, way }
}

function addLanes(layout: Layout, frame: Frame, { start, length, way }: Spine, signal: Signal): void {
  for (let i = 0; i < length; i++) {
    const node = portAfter(start, 'east', i)
    let end = 0
    for (
      let steps = 1, at = portAfter(node, way);
      frame.holds(at, 2) && layout.isOpen(at);
      at = portAfter(node, way, ++steps)
    )
      if (!layout.at(at)) end = steps
    const isCrossed = Object.keys(layout.at(node)!.signals).some((each) => !isAlongRow(each as Port['way']))
    if (end < MIN_LANE || isCrossed) continue
    layout.clear(node)
    const [, branch] = layout.place(node, `split east ${way}`, signal)
    layout.end(layout.run(branch, end - 1, signal), signal)
  }
}
