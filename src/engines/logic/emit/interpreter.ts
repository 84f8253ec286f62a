// Runs a circuit in plain JavaScript, for where WebAssembly is switched off. Each gate is a loop over many words.
import { Circuit, type Gate, type Wire } from '../circuit.ts'

/** Gives each output for the `count` words from `at` on. The results last until the next call. */
export type Interpreter = (words: Int32Array, at: number, count: number) => Int32Array[]

type Loop = (to: Int32Array, count: number, a: Int32Array, b: Int32Array, by: number) => void

const LOOPS: Record<Exclude<Gate['op'], 'constant' | 'input'>, Loop> = {
  not(to, count, a) {
    for (let i = 0; i < count; i++) to[i] = ~a[i]
  },
  and(to, count, a, b) {
    for (let i = 0; i < count; i++) to[i] = a[i] & b[i]
  },
  or(to, count, a, b) {
    for (let i = 0; i < count; i++) to[i] = a[i] | b[i]
  },
  xor(to, count, a, b) {
    for (let i = 0; i < count; i++) to[i] = a[i] ^ b[i]
  },
  shiftLeft(to, count, a, _, by) {
    for (let i = 0; i < count; i++) to[i] = a[i] << by
  },
  shiftRight(to, count, a, _, by) {
    for (let i = 0; i < count; i++) to[i] = a[i] >>> by
  },
}

/** An input's name is the distance from the word being computed to the word that it reads. */
export function interpret(circuit: Circuit, outputs: readonly Wire[], maxCount: number): Interpreter {
  const gates = circuit.wiresFor(outputs).map((wire) => [wire, circuit.gateOf(wire)] as const)
  const values: Int32Array[] = []
  for (const [wire, gate] of gates)
    values[wire] = new Int32Array(maxCount).fill(gate.op === 'constant' ? gate.bits : 0)
  return (words, at, count) => {
    for (const [wire, gate] of gates) {
      if (gate.op === 'input') values[wire] = words.subarray(at + Number(gate.name))
      else if (gate.op !== 'constant')
        LOOPS[gate.op](
          values[wire],
          count,
          values[gate.a],
          values['b' in gate ? gate.b : gate.a],
          'by' in gate ? gate.by : 0,
        )
    }
    return outputs.map((wire) => values[wire])
  }
}
