import { Circuit, ONES, type Wire, ZERO } from './circuit.ts'

/** Builds a function of some wires into a circuit. */
export type Logic = (circuit: Circuit, inputs: readonly Wire[]) => Wire

/**
 * Turns a truth table into gates. Character i of `table` is the output ('0', '1', or '-' where it cannot
 * matter) for the inputs that spell i in binary, first input highest. The size of the result depends on the
 * order in which the inputs are split on, so the order is improved by swaps until none helps.
 */
export function synthesise(table: string): Logic {
  const count = Math.log2(table.length)
  const logicFor = (order: number[]): Logic => {
    const reordered = Array.from({ length: table.length }, (_, index) => {
      const bits = order.map((input, place) => ((index >> (count - 1 - place)) & 1) << (count - 1 - input))
      return table[bits.reduce((sum, bit) => sum | bit)]
    }).join('')
    return (circuit, inputs) =>
      split(
        circuit,
        reordered,
        order.map((input) => inputs[input]),
        new Map(),
      )
  }
  const sizeOf = (order: number[]): number => {
    const circuit = new Circuit()
    const inputs = order.map((_, i) => circuit.input(`input${i}`))
    return circuit.wiresFor([logicFor(order)(circuit, inputs)]).length
  }
  let best = Array.from({ length: count }, (_, i) => i)
  let bestSize = sizeOf(best)
  for (let improved = true; improved;) {
    improved = false
    for (let i = 0; i < count; i++) {
      for (let j = 0; j < i; j++) {
        const order = best.with(i, best[j]).with(j, best[i])
        const size = sizeOf(order)
        if (size < bestSize) [best, bestSize, improved] = [order, size, true]
      }
    }
  }
  return logicFor(best)
}

const invert = (table: string): string => table.replace(/[01]/g, (bit) => (bit === '0' ? '1' : '0'))

/** A table that satisfies both, or null if they disagree. */
function merge(a: string, b: string): string | null {
  let merged = ''
  for (let i = 0; i < a.length; i++) {
    if (a[i] !== b[i] && a[i] !== '-' && b[i] !== '-') return null
    merged += a[i] === '-' ? b[i] : a[i]
  }
  return merged
}

function split(circuit: Circuit, table: string, inputs: Wire[], known: Map<string, Wire>): Wire {
  if (!table.includes('1')) return ZERO
  if (!table.includes('0')) return ONES
  const found = known.get(table)
  if (found !== undefined) return found
  const [input, ...rest] = inputs
  const [off, on] = [table.slice(0, table.length / 2), table.slice(table.length / 2)]
  const build = (part: string): Wire => split(circuit, part, rest, known)
  const choose = (): Wire => {
    const same = merge(off, on)
    if (same) return build(same)
    if (!off.includes('1')) return circuit.and(input, build(on))
    if (!on.includes('0')) return circuit.or(input, build(off))
    if (!on.includes('1')) return circuit.and(circuit.not(input), build(off))
    if (!off.includes('0')) return circuit.or(circuit.not(input), build(on))
    const opposite = merge(off, invert(on))
    if (opposite) return circuit.xor(input, build(opposite))
    return circuit.xor(build(off), circuit.and(input, circuit.xor(build(off), build(on))))
  }
  const wire = choose()
  known.set(table, wire)
  return wire
}
