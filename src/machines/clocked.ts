// Lays out a netlist that has registers, with a clock whose pulse and period are worked out from its delays.
import { addBurst, type Clock, layOutClock } from './clock.ts'
import { type Crossbar, layOutCrossbar, signalLevels } from './crossbar.ts'
import { isAlongRow, NODE_SLOTS, SLOT } from './lattice.ts'
import { Layout, type Port, type Site } from './layout.ts'
import type { Net, Netlist, Register } from './netlist.ts'
import { Arrivals } from './timing.ts'

/** Kept in hand at each deadline. It is more than any tile takes, since a burst is made of whole nodes. */
const MARGIN_SLOTS = 16
/** A period is a multiple of this many slots, so that HashLife meets the same moments in each. */
const PERIOD_UNIT = 512

/** The rows left free between the crossbar and the clock. */
const CLOCK_GAP = 2

export interface ClockedLayout {
  readonly layout: Layout
  readonly crossbar: Crossbar
  readonly clock: Clock
  /** In generations. */
  readonly period: number
  /** When each net changes after the start of a period. */
  readonly arrivals: Arrivals
  /** The level of every signal at the start of a period, given the inputs and the registers' values that are on. */
  levels(on: ReadonlySet<Net>): boolean[]
}

/** `connect` must take care of the crossbar's outputs and other inputs. It gives the layout that has them, which may be another. */
export function layOutClocked(
  netlist: Netlist,
  connect: (layout: Layout, crossbar: Crossbar) => Layout,
): ClockedLayout {
  for (let [padding, slots] = [0, PERIOD_UNIT]; ;) {
    const own = new Layout()
    const crossbar = layOutCrossbar(netlist, own, padding)
    const [first, last] = crossbar.extent
    const clock = layOutClock(
      own,
      crossbar.inputs.get(netlist.clock!)!,
      first.row - CLOCK_GAP,
      Math.max(last.column - first.column, Math.ceil(Math.sqrt(slots))),
      slots,
      netlist.clock!,
    )
    const pulse =
      Math.max(...netlist.registers.map((register) => loopSlots(own, crossbar, register))) + MARGIN_SLOTS
    const layout = connect(own, crossbar)
    const { arrivals, settled, slack } = timeOnePulse(netlist, layout, crossbar, clock, pulse)
    if (slack < 0) padding += Math.ceil(-slack / (2 * NODE_SLOTS))
    const needed = settled + Math.max(0, -slack)
    if (needed > clock.slots) slots = PERIOD_UNIT * Math.ceil(needed / PERIOD_UNIT)
    if (slack < 0 || needed > clock.slots) continue
    addBurst(clock, pulse, crossbar.partials.length)
    const levels = (on: ReadonlySet<Net>): boolean[] => [...signalLevels(crossbar, netlist.levels(on)), true]
    return { layout, crossbar, clock, arrivals, period: SLOT * clock.slots, levels }
  }
}

const startOf = ({ starts }: Crossbar, net: Net): Port => ({ ...starts.get(net)!, way: 'east' })

/** A pulse must last for as long as a register's loop takes to go round. */
function loopSlots(layout: Layout, crossbar: Crossbar, { value, inverse, loop }: Register): number {
  const isElsewhere = ({ way }: Port, { signals }: Site): boolean =>
    crossbar.starts.has(signals[way]!) && ![value, inverse, loop].includes(signals[way]!)
  const halves = [
    [value, loop],
    [loop, value],
  ].map(([from, to]) => {
    const end = layout.at(startOf(crossbar, to))
    const stops = (port: Port, site: Site): boolean =>
      (site === end && isAlongRow(port.way)) || isElsewhere(port, site)
    return new Arrivals(layout, [[startOf(crossbar, from), [0, 0]]], stops).at(end!)[1]
  })
  return halves[0] + halves[1]
}

/**
 * `settled` is the slot by which every stream is steady again. A register's next value must not change until the pulse has
 * passed it, and `slack` is the time in hand for that.
 */
function timeOnePulse(
  { registers }: Netlist,
  layout: Layout,
  crossbar: Crossbar,
  { tap, loop }: Clock,
  pulse: number,
): { arrivals: Arrivals; settled: number; slack: number } {
  const inClock = new Set<Site | undefined>(loop.slice(0, -1).map((site) => layout.at(site)))
  const until = (...names: (keyof Register)[]): ((port: Port, site: Site) => boolean) => {
    const sites = new Set(
      registers.flatMap((register) => names.map((name) => layout.at(startOf(crossbar, register[name])))),
    )
    return (port, site) => isAlongRow(port.way) && (sites.has(site) || inClock.has(site))
  }
  const ofPulse = new Arrivals(layout, [[tap, [0, 0]]], until('set', 'reset'))
  const arrivals = new Arrivals(layout, [[tap, [0, 0]]], until('next', 'loop'))
  const nexts = registers.map(({ next }) => startOf(crossbar, next))
  const ofNext = new Arrivals(
    layout,
    nexts.map((port) => [port, arrivals.at(port)]),
    until('set', 'reset'),
  )
  const gates = registers.flatMap(({ set, reset }) => [set, reset].map((net) => startOf(crossbar, net)))
  const ends = pulse + 2 * MARGIN_SLOTS
  return {
    arrivals,
    settled: Math.max(arrivals.latest, ofNext.latest, ofPulse.latest + 2 * ends) + MARGIN_SLOTS,
    slack: Math.min(...gates.map((gate) => ofNext.at(gate)[0] - ofPulse.at(gate)[1] - ends)),
  }
}
