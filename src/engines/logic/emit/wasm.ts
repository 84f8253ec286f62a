// Prints a circuit as WebAssembly SIMD. A wire is a vector of 128 cells, in words of 32 or 64.
import type { Wire } from '../circuit.ts'
import { SlidingCircuit } from '../sliding-circuit.ts'
import { type Code, i32, i32x4, type i64x2, v128, type Variable, type WasmFunction } from './assembler.ts'

/** Each gate is computed where it is first asked for, so the pieces of code must run in the order they were made. */
export class WasmPrinter {
  readonly circuit = new SlidingCircuit((upper, lower, by) =>
    this.input(() => i32x4.shuffle(this.value(upper), [by, by + 1, by + 2, by + 3], this.value(lower))),
  )
  private readonly inputs = new Map<string, Code | (() => Code)>()
  private readonly computed = new Map<Wire, Variable>()

  /** `words` is `i32x4` or `i64x2`, and decides where a shift stops. */
  constructor(
    private readonly func: WasmFunction,
    private readonly words: typeof i64x2,
  ) {}

  /** A new wire, for the vector that `code` gives. */
  input(code: Code | (() => Code)): Wire {
    const name = String(this.inputs.size)
    this.inputs.set(name, code)
    return this.circuit.input(name)
  }

  /** Code that gives a wire's value. */
  value(wire: Wire): Code {
    const known = this.computed.get(wire)
    if (known) return known.get
    const variable = this.func.local('v128')
    this.computed.set(wire, variable)
    return variable.tee(this.compute(wire))
  }

  /** Code that computes some wires here, for later use. */
  hold(wires: readonly Wire[]): Code {
    const DROP = 0x1a
    return wires.map((wire) => [this.value(wire), DROP])
  }

  private compute(wire: Wire): Code {
    const gate = this.circuit.gateOf(wire)
    switch (gate.op) {
      case 'constant':
        return v128.const(gate.bits)
      case 'input': {
        const code = this.inputs.get(gate.name)!
        return typeof code === 'function' ? code() : code
      }
      case 'not':
        return v128.not(this.value(gate.a))
      case 'and':
        return this.andNot(gate.a, gate.b) ?? this.andNot(gate.b, gate.a) ?? this.both(v128.and, gate)
      case 'or':
      case 'xor':
        return this.both(v128[gate.op], gate)
      case 'shiftLeft':
        // Processors have more adders than shifters.
        if (gate.by === 1) return this.both(this.words.add, { a: gate.a, b: gate.a })
        return this.words.shl(this.value(gate.a), i32.const(gate.by))
      case 'shiftRight':
        return this.words.shrU(this.value(gate.a), i32.const(gate.by))
    }
  }

  private both(instruction: typeof v128.and, { a, b }: { a: Wire; b: Wire }): Code {
    return instruction(this.value(a), this.value(b))
  }

  /** Two gates in one instruction, if `b` is a negation. */
  private andNot(a: Wire, b: Wire): Code | null {
    const gate = this.circuit.gateOf(b)
    return gate.op === 'not' ? this.both(v128.andNot, { a, b: gate.a }) : null
  }
}
