// Makes a small network of NOR gates smaller, by Muroga's transduction. Each gate in turn is rewired to whichever earlier nets
// give the same output for every setting of the inputs, and gates that nothing reads any more are dropped.
import { mix } from '../core/soup.ts'
import type { Net, Netlist } from './netlist.ts'

/** The inputs of each net. The first nets are the network's own inputs, and the last is its output. */
type Network = Net[][]

/** The passes are as many as this, divided by the square of the gates, so that any rule takes about as long. */
const EFFORT = 300_000

/** Copies the gates behind `output` from a netlist whose first nets stand for `inputs`, and gives its net in the copy. */
export function copyMinimised(from: Netlist, output: Net, to: Netlist, inputs: readonly Net[]): Net {
  if (output < inputs.length) return inputs[output]
  const gates = from.drivers.map((driver) => (driver.kind === 'nor' ? [...driver.inputs] : []))
  const nets = [...inputs]
  for (const gate of new Minimiser(inputs.length).minimise(gates, output).slice(inputs.length))
    nets.push(to.nor(...gate.map((net) => nets[net])))
  return nets.at(-1)!
}

/** A gate takes a column, a gun and a turn, and each of its inputs takes a tile. */
const costOf = (network: Network): number => 3 * network.length + network.flat().length

class Minimiser {
  /** A truth table has a bit for each setting of the inputs. */
  private readonly all: bigint
  private readonly inputTables: bigint[]
  private seed = 0

  constructor(private readonly inputs: number) {
    this.all = (1n << BigInt(2 ** inputs)) - 1n
    this.inputTables = Array.from({ length: inputs }, (_, i) => this.all / ((1n << BigInt(2 ** i)) + 1n))
  }

  minimise(gates: Network, output: Net): Network {
    let best = this.reordered(gates, output)
    for (let [network, effort] = [best, 0]; effort < EFFORT; effort += Math.max(30, network.length) ** 2) {
      network = this.reordered(this.rewired(network), network.length - 1)
      if (costOf(network) < costOf(best)) best = network
    }
    return best
  }

  private shuffled(nets: readonly Net[], biasOf: (net: Net) => number = () => 0): Net[] {
    const keyed = nets.map((net) => [(mix(++this.seed) >>> 0) / 2 ** 32 + biasOf(net), net])
    return keyed.sort(([a], [b]) => a - b).map(([, net]) => net)
  }

  /** The gates that the output needs, each soon after its inputs. */
  private reordered(network: Network, output: Net): Network {
    const result: Network = network.slice(0, this.inputs)
    const places = new Map(result.map((_, net) => [net, net]))
    const visit = (net: Net): Net => {
      if (!places.has(net)) places.set(net, result.push(this.shuffled(network[net]).map(visit)) - 1)
      return places.get(net)!
    }
    visit(output)
    return result
  }

  /** Works out the tables from one net on. */
  private simulate(network: Network, tables: bigint[], from: Net): bigint[] {
    for (let net = from; net < network.length; net++)
      tables[net] = this.all ^ network[net].reduce((any, input) => any | tables[input], 0n)
    return tables
  }

  private rewired(given: Network): Network {
    const [network, last] = [[...given], given.length - 1]
    const tables = this.simulate(network, [...this.inputTables], this.inputs)
    const readers = network.map(() => 0)
    for (const net of network.flat()) readers[net]++
    for (let net = last; net >= this.inputs; net--) {
      // The settings in which the output depends on this gate.
      const matters =
        tables[last] ^ this.simulate(network, tables.with(net, this.all ^ tables[net]), net + 1)[last]
      const [on, off] = [matters & tables[net], matters & ~tables[net]]
      for (const input of network[net]) readers[input]--
      const usable = network.slice(0, net).flatMap((_, input) => (tables[input] & on ? [] : input))
      // Nets that nothing else reads are the first to be left out.
      const order = this.shuffled(usable, (input) => Number(input < this.inputs || readers[input] > 0))
      const rest = [0n]
      for (const input of order.toReversed()) rest.unshift(rest[0] | tables[input])
      let covered = 0n
      network[net] = order.filter((input, i) => {
        const isNeeded = (off & ~(covered | rest[i + 1])) !== 0n
        if (isNeeded) covered |= tables[input]
        return isNeeded
      })
      for (const input of network[net]) readers[input]++
      if (tables[net] !== (this.all ^ covered)) this.simulate(network, tables, net)
    }
    return network
  }
}
