/** A word of cells in a circuit: the index of the gate that makes it. */
export type Wire = number

export const ZERO: Wire = 0
export const ONES: Wire = 1

/** An operation on words. Shifts bring in zeros, and a left shift moves cells towards the high bit. */
export type Gate =
  | { readonly op: 'constant'; readonly bits: number }
  | { readonly op: 'input'; readonly name: string }
  | { readonly op: 'not'; readonly a: Wire }
  | { readonly op: 'and' | 'or' | 'xor'; readonly a: Wire; readonly b: Wire }
  | { readonly op: 'shiftLeft' | 'shiftRight'; readonly a: Wire; readonly by: number }

/**
 * Bitwise logic under construction, in no particular language: `emit/` prints it. Asking twice for the same gate
 * gives the same wire, and that is how neighbouring rows come to share their sums. Constants are folded.
 */
export class Circuit {
  private readonly gates: Gate[] = []
  private readonly known = new Map<string, Wire>()

  constructor() {
    this.constant(0)
    this.constant(-1)
  }

  /** A value from outside. The back end gives its name a meaning. */
  input(name: string): Wire {
    return this.add({ op: 'input', name })
  }

  /** 32 bits, repeated if the back end's words are wider. */
  constant(bits: number): Wire {
    return this.add({ op: 'constant', bits: bits >>> 0 })
  }

  not(a: Wire): Wire {
    if (a <= ONES) return ONES - a
    const gate = this.gates[a]
    return gate.op === 'not' ? gate.a : this.add({ op: 'not', a })
  }

  and(a: Wire, b: Wire): Wire {
    if (a > b) return this.and(b, a)
    return a === ZERO ? ZERO : a === ONES || a === b ? b : this.add({ op: 'and', a, b })
  }

  or(a: Wire, b: Wire): Wire {
    if (a > b) return this.or(b, a)
    return a === ONES ? ONES : a === ZERO || a === b ? b : this.add({ op: 'or', a, b })
  }

  xor(a: Wire, b: Wire): Wire {
    if (a > b) return this.xor(b, a)
    return a === b ? ZERO : a === ZERO ? b : a === ONES ? this.not(b) : this.add({ op: 'xor', a, b })
  }

  shiftLeft(a: Wire, by: number): Wire {
    return a === ZERO || by === 0 ? a : this.add({ op: 'shiftLeft', a, by })
  }

  shiftRight(a: Wire, by: number): Wire {
    return a === ZERO || by === 0 ? a : this.add({ op: 'shiftRight', a, by })
  }

  gateOf(wire: Wire): Gate {
    return this.gates[wire]
  }

  /** `outputs` and every wire that they depend on, in the order they were made. */
  wiresFor(outputs: readonly Wire[]): Wire[] {
    const needed = new Set(outputs)
    for (const wire of needed) {
      const gate = this.gates[wire]
      if ('a' in gate) needed.add(gate.a)
      if ('b' in gate) needed.add(gate.b)
    }
    return [...needed].sort((a, b) => a - b)
  }

  private add(gate: Gate): Wire {
    const key = Object.values(gate).join()
    let wire = this.known.get(key)
    if (wire === undefined) this.known.set(key, (wire = this.gates.push(gate) - 1))
    return wire
  }
}
