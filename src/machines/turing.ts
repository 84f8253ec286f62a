// A Turing machine with a register for each cell of its tape, each place of its head and each state.
import { formatCount } from '../core/numbers.ts'
import { Circuit, type Wire, ZERO } from '../engines/logic/circuit.ts'
import { assemble } from './assembler.ts'
import { layOutClocked } from './clocked.ts'
import { type Node, SLOT } from './lattice.ts'
import {
  boxAround,
  endOutputs,
  labelAt,
  lampsFor,
  type Machine,
  machinePattern,
  probesFor,
} from './machine.ts'
import { type Net, Netlist, NorPrinter } from './netlist.ts'
import {
  parseTable,
  parseTape,
  spellTable,
  STATE_NAMES,
  TABLE_COMMENT,
  type Transition,
  type TuringSpec,
  type TuringTable,
} from './turing-table.ts'

const STEPS_A_SECOND = 2

type Configuration = Record<'tape' | 'head' | 'state', Wire[]>

/** One step as gates. A machine that has halted is in no state, so no row of its table applies. */
function stepLogic(
  c: Circuit,
  table: TuringTable,
  { tape, head, state }: Configuration,
): Configuration & { read: Wire; rows: Wire[] } {
  const any = (wires: Wire[]): Wire => wires.reduce((a, b) => c.or(a, b), ZERO)
  const read = any(tape.map((cell, i) => c.and(cell, head[i])))
  const rows = state.flatMap((wire) => [c.and(wire, c.not(read)), c.and(wire, read)])
  const when = (holds: (transition: Transition) => boolean): Wire =>
    any(table.flat().flatMap((transition, i) => (transition && holds(transition) ? rows[i] : [])))
  const [erases, marks] = [0, 1].map((symbol) => when(({ writes }) => writes === symbol))
  const [left, right] = [-1, 1].map((way) => when(({ moves }) => moves === way))
  const last = head.length - 1
  const fallsOff = c.or(c.and(left, head[0]), c.and(right, head[last]))
  const leaves = (i: number): Wire => c.or(i > 0 ? left : ZERO, i < last ? right : ZERO)
  return {
    read,
    rows,
    tape: tape.map((cell, i) => c.or(c.and(cell, c.not(c.and(head[i], erases))), c.and(head[i], marks))),
    head: head.map((here, i) =>
      any([
        c.and(head[i - 1] ?? ZERO, right),
        c.and(head[i + 1] ?? ZERO, left),
        c.and(here, c.not(leaves(i))),
      ]),
    ),
    state: state.map((_, to) =>
      c.and(
        when(({ next }) => next === to),
        c.not(fallsOff),
      ),
    ),
  }
}

export function buildTuring(spec: TuringSpec, name = 'Turing machine'): Machine {
  const [table, { tape, head }] = [parseTable(spec.table), parseTape(spec)]
  const [circuit, netlist] = [new Circuit(), new Netlist()]
  const cells = Array.from(tape, (_, i) => i)
  const names = { tape: cells, head: cells, state: table.map((_, i) => STATE_NAMES[i]) }
  const kinds = ['tape', 'head', 'state'] as const
  const [tapeWires, headWires, stateWires] = kinds.map((kind) =>
    names[kind].map((each) => circuit.input(kind + each)),
  )
  const now = { tape: tapeWires, head: headWires, state: stateWires }
  const next = stepLogic(circuit, table, now)
  const halted = circuit.not(stateWires.reduce((a, b) => circuit.or(a, b)))
  const bits = kinds.flatMap((kind) =>
    names[kind].map((each, i) => ({
      name: kind + each,
      wire: now[kind][i],
      next: next[kind][i],
      register: netlist.register(),
    })),
  )
  const printer = new NorPrinter(circuit, netlist, [
    halted,
    next.read,
    ...next.rows,
    ...bits.map((bit) => bit.next),
  ])
  for (const { wire, register } of bits) printer.bind(wire, register.value)
  for (const bit of bits) netlist.load(bit.register, printer.netOf(bit.next, false))
  const nets = new Map([
    ...bits.map((bit) => [bit.name, bit.register.value] as const),
    ['halted', printer.netOf(halted)],
  ])
  const [readNet, rowNet] = [printer.netOf(next.read), printer.netOf(next.rows[Number(tape[head])])]
  for (const net of nets.values()) netlist.outputs.add(net)

  const built = layOutClocked(netlist, endOutputs)
  const { layout, crossbar, clock, arrivals, period } = built
  const probes = probesFor(crossbar, nets)
  const on = ['stateA', `head${head}`, ...cells.flatMap((i) => (tape[i] === '1' ? `tape${i}` : []))]
  const levels = built.levels(new Set(on.map((each) => nets.get(each)!)))

  const nodeOf = (net: Net | string): Node =>
    crossbar.starts.get(typeof net === 'string' ? nets.get(net)! : net)!
  const changesAt = (each: string): bigint => BigInt(SLOT * (arrivals.at(nodeOf(each))[1] + 24))
  const first = table[0][Number(tape[head])]
  const moved = `head${cells[head + (first?.moves ?? 0)] ?? head}`
  const stops = [
    [
      readNet,
      0n,
      `Read. These gates compare each cell of the tape with the place of the head. It is on a ${tape[head]}.`,
    ],
    [
      rowNet,
      0n,
      `Look up. Each row of the table is a gate, and one is open: state A, reading ${tape[head]}.`,
    ],
    [
      `tape${head}`,
      changesAt(`tape${head}`),
      `Write. The clock’s burst has reached the register for cell ${head}, which now holds ${first?.writes ?? tape[head]}.`,
    ],
    [
      moved,
      changesAt(moved),
      'Move. The same burst passes the head to its next register, and the machine to its next state.',
    ],
  ] as const
  const middle = (kind: keyof typeof names): Node => nodeOf(kind + names[kind][names[kind].length >> 1])
  const comments = [
    TABLE_COMMENT + spellTable(table),
    `It takes a step every ${formatCount(period)} generations. Its tape has ${tape.length} cells, and a move off either end halts it.`,
  ]
  const pattern = machinePattern(name, comments, assemble(layout.sites.values(), levels), {
    labels: [
      labelAt(clock.loop[clock.loop.length >> 1], 'Clock'),
      labelAt(middle('tape'), 'Tape'),
      labelAt(middle('head'), 'Head'),
      labelAt(middle('state'), 'State'),
      labelAt(nodeOf(readNet), 'Read'),
      labelAt(nodeOf(rowNet), 'Table'),
    ],
    lamps: lampsFor(probes),
    stops: [
      ...stops.map(([net, generation, text]) => ({ box: boxAround([nodeOf(net)], 9), generation, text })),
      {
        box: boxAround([...layout.sites.values()], 1),
        generation: BigInt(period),
        text: 'That was one step. The gates have already worked out the next.',
      },
    ],
    delay: period,
    speed: STEPS_A_SECOND * period,
  })
  return { pattern, facts: { readyAt: 0, period, probes } }
}
