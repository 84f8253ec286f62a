// A circuit as NOR gates, which is the one kind that streams make simply: a gun's stream gets through unless another destroys it.
import { type Circuit, ONES, type Wire, ZERO } from '../engines/logic/circuit.ts'

/** A signal, as its index in a netlist. */
export type Net = number

export type Driver =
  /** With no inputs, it is always on. */
  | { readonly kind: 'nor'; readonly inputs: readonly Net[] }
  /** It comes from the west edge. */
  | { readonly kind: 'input' }
  /** It is a later net, brought back. If it `startsWest`, that is to the west edge. */
  | { readonly kind: 'feedback'; readonly startsWest: boolean; source?: Net }

/** A bit that is kept from one pulse of the clock to the next. */
export interface Register {
  readonly value: Net
  /** The rest of its loop: its inverse, and its value brought back. */
  readonly inverse: Net
  readonly loop: Net
  /** The inverse of its next value, and the two gates that let that in. */
  readonly next: Net
  readonly set: Net
  readonly reset: Net
}

export class Netlist {
  readonly drivers: Driver[] = []
  readonly registers: Register[] = []
  /** The input that is on during a pulse. Only a netlist with registers has it. */
  clock: Net | undefined
  /** The nets that run on to the east edge. */
  readonly outputs = new Set<Net>()
  private readonly known = new Map<string, Net>()

  input(): Net {
    return this.drivers.push({ kind: 'input' }) - 1
  }

  nor(...nets: Net[]): Net {
    const inputs = [...new Set(nets)].sort((a, b) => a - b)
    const key = inputs.join()
    if (!this.known.has(key)) this.known.set(key, this.drivers.push({ kind: 'nor', inputs }) - 1)
    return this.known.get(key)!
  }

  /** Two NOR gates that hold each other off. `load` must say later what it takes in. */
  register(): Register {
    const notClock = this.nor((this.clock ??= this.input()))
    const [next, loop] = [true, false].map(
      (startsWest) => this.drivers.push({ kind: 'feedback', startsWest }) - 1,
    )
    const [set, reset] = [this.nor(next, notClock), this.nor(this.nor(next), notClock)]
    const inverse = this.nor(set, loop)
    const value = this.nor(reset, inverse)
    Object.assign(this.drivers[loop], { source: value })
    return this.registers[this.registers.push({ value, inverse, loop, next, set, reset }) - 1]
  }

  load({ next }: Register, inverseOfNext: Net): void {
    Object.assign(this.drivers[next], { source: inverseOfNext })
  }

  /** Every net's level between two pulses of the clock, given the inputs and registers that are on. */
  levels(on: ReadonlySet<Net>): boolean[] {
    const levels = this.drivers.map((_, net) => on.has(net))
    for (const { value, loop } of this.registers) levels[loop] = on.has(value)
    // The first pass finds each next value, and the second takes it round to its register.
    for (let pass = 0; pass < 2; pass++) {
      for (const [net, driver] of this.drivers.entries())
        if (driver.kind === 'nor') levels[net] = !driver.inputs.some((input) => levels[input])
      for (const [net, driver] of this.drivers.entries())
        if (driver.kind === 'feedback') levels[net] = levels[driver.source!]
    }
    return levels
  }
}

/** Prints a `Circuit` of one-bit words as NOR gates. */
export class NorPrinter {
  /** For each wire, the net that is its inverse and the one that is itself, once they are made. */
  private readonly nets = new Map<Wire, [inverse?: Net, own?: Net]>()
  private readonly uses = new Map<Wire, number>()

  /** `outputs` are all the wires that will be asked for. */
  constructor(
    private readonly circuit: Circuit,
    private readonly netlist: Netlist,
    outputs: readonly Wire[],
  ) {
    const operands = circuit.wiresFor(outputs).flatMap((wire) => {
      const gate = circuit.gateOf(wire)
      return [...('a' in gate ? [gate.a] : []), ...('b' in gate ? [gate.b] : [])]
    })
    for (const wire of [...operands, ...outputs]) this.uses.set(wire, (this.uses.get(wire) ?? 0) + 1)
  }

  bind(wire: Wire, net: Net): void {
    this.nets.set(wire, [undefined, net])
  }

  netOf(wire: Wire, isTrue = true): Net {
    const [netlist, gate] = [this.netlist, this.circuit.gateOf(wire)]
    if (wire === ZERO || wire === ONES)
      return (wire === ONES) === isTrue ? netlist.nor() : netlist.nor(netlist.nor())
    if (gate.op === 'not') return this.netOf(gate.a, !isTrue)
    if (!this.nets.has(wire)) this.nets.set(wire, this.print(wire))
    const nets = this.nets.get(wire)!
    return (nets[Number(isTrue)] ??= netlist.nor(nets[Number(!isTrue)]!))
  }

  private print(wire: Wire): [Net?, Net?] {
    const [netlist, gate] = [this.netlist, this.circuit.gateOf(wire)]
    if (gate.op === 'and') return [undefined, netlist.nor(...this.terms(wire, false, true))]
    if (gate.op === 'or') return [netlist.nor(...this.terms(wire, true, true))]
    if (gate.op !== 'xor') throw new Error(`A machine has no gate for ${gate.op}.`)
    // Four gates tell whether two nets are equal, so it does not matter which way up each is.
    const [[a, isA], [b, isB]] = [gate.a, gate.b].map((each) => this.eitherWayUp(each))
    const neither = netlist.nor(a, b)
    const equal = netlist.nor(netlist.nor(a, neither), netlist.nor(b, neither))
    return isA === isB ? [equal] : [undefined, equal]
  }

  /** Nets of which some are on exactly if a wire `isTrue`. Gates that nothing else uses are merged. */
  private terms(wire: Wire, isTrue: boolean, isTop = false): Net[] {
    const gate = this.circuit.gateOf(wire)
    const isOwn = isTop || (this.uses.get(wire) === 1 && !this.nets.has(wire))
    if (gate.op === 'not' && isOwn) return this.terms(gate.a, !isTrue)
    return isOwn && 'b' in gate && gate.op === (isTrue ? 'or' : 'and')
      ? [gate.a, gate.b].flatMap((operand) => this.terms(operand, isTrue))
      : [this.netOf(wire, isTrue)]
  }

  private eitherWayUp(wire: Wire): [Net, isTrue: boolean] {
    const gate = this.circuit.gateOf(wire)
    if (gate.op === 'not') {
      const [net, isTrue] = this.eitherWayUp(gate.a)
      return [net, !isTrue]
    }
    if (!this.nets.has(wire)) this.nets.set(wire, this.print(wire))
    const [inverse, own] = this.nets.get(wire)!
    return own === undefined ? [inverse!, false] : [own, true]
  }
}
