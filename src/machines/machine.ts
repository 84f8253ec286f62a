// What every machine has: plain Life cells, with notes, and probes to read them by.
import type { Cells } from '../core/cells.ts'
import { type Label, NO_NOTES, type Notes } from '../core/notes.ts'
import type { Pattern } from '../core/pattern.ts'
import { type Area, type Rect, rect, union } from '../core/rect.ts'
import { LIFE } from '../core/rule.ts'
import type { Crossbar } from './crossbar.ts'
import { centreOf, type Node, PITCH, squareAround } from './lattice.ts'
import type { Layout } from './layout.ts'
import type { Net } from './netlist.ts'

/** A box of twice this side, on a node that one stream flies through, always holds a glider if that is on. */
const PROBE_REACH = 24

export interface Machine {
  readonly pattern: Pattern
  /** What `simmer build --json` prints. A probe is a box that reads true while it holds a live cell. */
  readonly facts: {
    readonly readyAt: number
    readonly period?: number
    readonly probes?: Readonly<Record<string, Area>>
  }
}

const rectOf = ({ x, y, width, height }: Area): Rect => rect(x, y, width, height)

export const probeAt = (node: Node): Area => squareAround(node, PROBE_REACH)

export function labelAt(node: Node, text: string, zoom?: number): Label {
  const { x, y } = centreOf(node)
  return { x: BigInt(x), y: BigInt(y), text, zoom }
}

/** A box with some nodes in it, and a margin of so many more. */
export function boxAround(nodes: readonly Node[], margin: number): Rect {
  return nodes.map((node) => rectOf(squareAround(node, margin * PITCH))).reduce(union)
}

/** Ends each output in a node for its probe, and an eater. */
export function endOutputs(layout: Layout, { outputs }: Crossbar): Layout {
  for (const [net, port] of outputs) layout.end(layout.run(port, 1, net), net)
  return layout
}

/** The probe of each named output. */
export function probesFor(
  { outputs }: Crossbar,
  named: Iterable<readonly [string, Net]>,
): Record<string, Area> {
  return Object.fromEntries(Array.from(named, ([name, net]) => [name, probeAt(outputs.get(net)!)]))
}

export function machinePattern(
  name: string,
  comments: string[],
  cells: Cells,
  notes: Partial<Notes>,
): Pattern {
  return {
    rule: LIFE,
    grid: null,
    generation: 0n,
    cells,
    name,
    author: 'Simmer',
    comments,
    notes: { ...NO_NOTES, ...notes },
  }
}

export function lampsFor(probes: Readonly<Record<string, Area>>): Notes['lamps'] {
  return Object.entries(probes).map(([name, box]) => ({ name, box: rectOf(box) }))
}
