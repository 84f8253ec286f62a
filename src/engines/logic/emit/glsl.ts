// Prints a circuit as GLSL. A word is a `uint`, and an input's name is the expression that reads it.
import type { Circuit, Gate, Wire } from '../circuit.ts'

const OPERATORS = { and: '&', or: '|', xor: '^' }

/** The variable that holds a wire in the statements from `printGlsl`. */
export function glslName(wire: Wire): string {
  return `w${wire}`
}

/** The statements that compute `outputs`. Calls for one scope share `declared`, so that no gate is printed twice. */
export function printGlsl(circuit: Circuit, outputs: readonly Wire[], declared = new Set<Wire>()): string[] {
  const wires = circuit.wiresFor(outputs).filter((wire) => !declared.has(wire))
  for (const wire of wires) declared.add(wire)
  return wires.map((wire) => `uint ${glslName(wire)} = ${expression(circuit.gateOf(wire))};`)
}

function expression(gate: Gate): string {
  if (gate.op === 'constant') return `0x${gate.bits.toString(16)}u`
  if (gate.op === 'input') return gate.name
  const a = glslName(gate.a)
  switch (gate.op) {
    case 'not':
      return `~${a}`
    case 'shiftLeft':
      // SwiftShader adds much faster than it shifts.
      return gate.by === 1 ? `${a} + ${a}` : `${a} << ${gate.by}`
    case 'shiftRight':
      return `${a} >> ${gate.by}`
    default:
      return `${a} ${OPERATORS[gate.op]} ${glslName(gate.b)}`
  }
}
