// The layout of one metapixel: a register, the rule as gates, a clock, and the wiring that joins it to its neighbours.
import type { LifeLikeRule } from '../core/rules/life-like.ts'
import { Circuit } from '../engines/logic/circuit.ts'
import { ruleLogic } from '../engines/logic/rule-logic.ts'
import { type ClockedLayout, layOutClocked } from './clocked.ts'
import type { Frame } from './frame.ts'
import type { Node } from './lattice.ts'
import { copyMinimised } from './minimise.ts'
import { type Net, Netlist, NorPrinter, type Register } from './netlist.ts'
import { frameFor, OWN, wireUp } from './wiring.ts'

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

/** The net that is on if the cell will be dead. */
function addRule(netlist: Netlist, rule: LifeLikeRule, cells: readonly Net[]): Net {
  const [circuit, draft] = [new Circuit(), new Netlist()]
  const wires = cells.map((_, cell) => circuit.input(`cell${cell}`))
  const [next] = ruleLogic(rule)(circuit, wires, [], 0)
  const printer = new NorPrinter(circuit, draft, [next])
  for (const wire of wires) printer.bind(wire, draft.input())
  return copyMinimised(draft, printer.netOf(next, false), netlist, cells)
}

export function layOutMetapixel(rule: LifeLikeRule): Metapixel {
  const netlist = new Netlist()
  const register = netlist.register()
  const cells = Array.from({ length: 9 }, (_, cell) => (cell === OWN ? register.value : netlist.input()))
  const decision = addRule(netlist, rule, cells)
  netlist.load(register, decision)
  netlist.outputs.add(register.value)

  let frame!: Frame
  const clocked = layOutClocked(netlist, (own, crossbar) =>
    wireUp(own, crossbar, (frame = frameFor(own)), cells),
  )
  return {
    ...clocked,
    frame,
    register,
    cells,
    decision,
    probe: clocked.crossbar.outputs.get(register.value)!,
  }
}
