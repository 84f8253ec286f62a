// A formula as a circuit with a switch for each input and a lamp for each output, and a counter.
import { arrivalAt } from '../analysis/aim/gliders.ts'
import { mod } from '../core/bits.ts'
import { InputError, quote } from '../core/errors.ts'
import type { Stop, Switch } from '../core/notes.ts'
import { Circuit, ONES } from '../engines/logic/circuit.ts'
import { assemble } from './assembler.ts'
import { layOutClocked } from './clocked.ts'
import { layOutCrossbar, signalLevels } from './crossbar.ts'
import { parseFormula } from './formula.ts'
import { centreOf, type Node, SLOT } from './lattice.ts'
import { Layout, portAfter } from './layout.ts'
import {
  boxAround,
  endOutputs,
  labelAt,
  lampsFor,
  type Machine,
  machinePattern,
  probesFor,
} from './machine.ts'
import { Netlist, NorPrinter } from './netlist.ts'
import { pointsOf } from './parts.ts'
import { LANES, TILES } from './tiles.ts'
import { Arrivals } from './timing.ts'

/** A circuit is first played at a speed that gives an answer in this long. */
const ANSWER_SECONDS = 4

/** An eater that holds an input off. It comes and goes when the nearest gliders are half a slot away. */
function switchAt(node: Node, name: string): Switch {
  const [{ x, y }, points] = [centreOf(node), TILES['eater east']!.parts.flatMap(pointsOf)]
  const cells = Array.from({ length: points.length / 2 }, (_, i) => ({
    x: BigInt(x + points[2 * i]),
    y: BigInt(y + points[2 * i + 1]),
  }))
  const phase = mod(Math.round(arrivalAt(LANES.east, { x: points[0], y: points[1] })) + SLOT / 2, SLOT)
  return { name, cells, isOnWhenPlaced: false, period: SLOT, phase }
}

/** `settings` says which inputs are on. The streams are all in place from the start, so the lamps are right at once. */
export function buildLogic(
  text: string,
  settings: ReadonlyMap<string, boolean> = new Map(),
  name = 'Logic circuit',
): Machine {
  const { circuit, inputs, outputs } = parseFormula(text)
  const unknown = [...settings.keys()].find((each) => !inputs.has(each))
  if (unknown !== undefined)
    throw new InputError(
      `${quote(unknown)} cannot be set, because it is not an input. The inputs are: ${[...inputs.keys()].join(', ') || 'none'}.`,
    )
  const netlist = new Netlist()
  const printer = new NorPrinter(circuit, netlist, [...outputs.values()])
  const inputNets = [...inputs].map(([each, wire]) => {
    const net = netlist.input()
    printer.bind(wire, net)
    return [each, net] as const
  })
  const outputNets = [...outputs].map(([each, wire]) => [each, printer.netOf(wire)] as const)
  for (const [, net] of outputNets) netlist.outputs.add(net)

  const layout = new Layout()
  const crossbar = layOutCrossbar(netlist, layout)
  endOutputs(layout, crossbar)
  const levels = signalLevels(
    crossbar,
    netlist.levels(new Set(inputNets.flatMap(([each, net]) => (settings.get(each) ? net : [])))),
  )
  const always = levels.push(true) - 1
  const ports = inputNets.map(([, net]) => portAfter(crossbar.inputs.get(net)!, 'east', -1))
  const delay =
    new Arrivals(
      layout,
      [...crossbar.inputs.values()].map((port) => [port, [0, 0]]),
    ).latest + 16
  for (const [i, port] of ports.entries()) {
    layout.place(portAfter(port, 'east', -1), 'gun east')
    if (levels[inputNets[i][1]]) layout.run(port, 1, always)
    else layout.end(port, always)
  }

  const probes = probesFor(crossbar, outputNets)
  const sites = [...layout.sites.values()]
  const [gate, whole] = [sites.find(({ tile }) => tile?.startsWith('gate')), boxAround(sites, 1)]
  const stop = (nodes: Node[], margin: number, words: string): Stop[] =>
    nodes.length > 0 ? [{ box: boxAround(nodes, margin), generation: 0n, text: words }] : []
  const stops = [
    ...stop(ports, 2, 'Each input is a gun. While its switch is off, an eater takes its gliders.'),
    ...stop(
      gate ? [gate] : [],
      1,
      'This is a gate. It copies each glider that comes from the upper left, and the copy destroys one of the stream that crosses.',
    ),
    {
      box: whole,
      generation: 0n,
      text: 'A stream that gets through its gates means “none of these”. That is enough to work out anything.',
    },
  ]
  const pattern = machinePattern(
    name,
    ['Flip the switches, and watch the lamps.', ...text.trim().split(/\s*[\r\n]\s*/)],
    assemble(sites, levels),
    {
      switches: inputNets.map(([each], i) => switchAt(ports[i], each)),
      lamps: lampsFor(probes),
      stops,
      delay: SLOT * delay,
      speed: (SLOT * delay) / ANSWER_SECONDS,
    },
  )
  return { pattern, facts: { readyAt: 0, probes } }
}

/** It goes up by one in each period. Its probes are named for their bits' values. */
export function buildCounter(bits: number): Machine {
  const [circuit, netlist] = [new Circuit(), new Netlist()]
  const registers = Array.from({ length: bits }, () => netlist.register())
  const wires = registers.map((_, i) => circuit.input(`bit${i}`))
  const nexts = wires.map((wire, i) =>
    circuit.xor(
      wire,
      wires.slice(0, i).reduce((a, b) => circuit.and(a, b), ONES),
    ),
  )
  const printer = new NorPrinter(circuit, netlist, nexts)
  registers.forEach(({ value }, i) => (printer.bind(wires[i], value), netlist.outputs.add(value)))
  registers.forEach((register, i) => netlist.load(register, printer.netOf(nexts[i], false)))
  const built = layOutClocked(netlist, endOutputs)
  const { layout, crossbar, clock, period } = built
  const probes = probesFor(
    crossbar,
    registers.map(({ value }, i) => [`${2 ** i}s`, value] as const).reverse(),
  )
  const loops = registers.map(({ value }) => crossbar.starts.get(value)!)
  const pattern = machinePattern(
    'Counter',
    [`It counts in binary, by one every ${period} generations.`],
    assemble(layout.sites.values(), built.levels(new Set())),
    {
      labels: [
        labelAt(clock.loop[clock.loop.length >> 1], 'Clock'),
        ...loops.map((node, i) => labelAt(node, `Register for the ${2 ** i}s`)),
      ],
      lamps: lampsFor(probes),
      stops: [
        {
          box: boxAround(clock.loop, 1),
          generation: 0n,
          text: 'The clock is one long loop, with a short burst of gliders in it.',
        },
        {
          box: boxAround(loops, 5),
          generation: BigInt(period / 4),
          text: 'Each register is two streams that hold each other off. A burst from the clock lets a new value in.',
        },
        {
          box: boxAround([...layout.sites.values()], 1),
          generation: BigInt(period),
          text: 'Gates work out the next number, and bring it back before the next burst.',
        },
      ],
      speed: period,
    },
  )
  return { pattern, facts: { readyAt: 0, period, probes } }
}
