// The few WebAssembly instructions that the kernels use, as bytes. The encodings are those of the core
// specification, version 2: https://webassembly.github.io/spec/core/binary/

/** Bytes, nested in any way. An instruction takes the code of its operands, as in the folded text format. */
export type Code = number | readonly Code[]

const TYPES = { i32: 0x7f, v128: 0x7b }
const END = 0x0b
const NO_RESULT = 0x40
/** 4 GiB, the most that 32-bit addresses reach. */
const MAX_PAGES = 65_536

/** Signed LEB128. An unsigned field reads it as the same number, so it serves for those too. */
function leb(value: number): Code {
  return value >= -64 && value < 64 ? value & 0x7f : [(value & 0x7f) | 0x80, leb(value >> 7)]
}

type Instruction = (...operands: Code[]) => Code
const scalar =
  (...opcode: number[]): Instruction =>
  (...operands) => [operands, opcode]
export const vector =
  (opcode: number, ...immediates: number[]): Instruction =>
  (...operands) => [operands, 0xfd, leb(opcode), immediates]

/** Loads and stores promise no alignment, and add `offset` bytes to the address. */
export const i32 = {
  const: (value: number): Code => [0x41, leb(value)],
  load: (address: Code, offset = 0): Code => [address, 0x28, 0, leb(offset)],
  load8: (address: Code, offset = 0): Code => [address, 0x2d, 0, leb(offset)],
  load16: (address: Code): Code => [address, 0x2f, 0, 0],
  store8: (address: Code, value: Code, offset = 0): Code => [address, value, 0x3a, 0, leb(offset)],
  eqz: scalar(0x45),
  eq: scalar(0x46),
  ne: scalar(0x47),
  rotl: scalar(0x77),
  popcnt: scalar(0x69),
  add: scalar(0x6a),
  sub: scalar(0x6b),
  mul: scalar(0x6c),
  and: scalar(0x71),
  or: scalar(0x72),
  xor: scalar(0x73),
  shl: scalar(0x74),
  shrU: scalar(0x76),
}

export const v128 = {
  /** Four words, or the same one in each quarter. */
  const: (...words: number[]): Code =>
    vector(
      0x0c,
      ...Array.from({ length: 16 }, (_, i) => (words[(i >> 2) % words.length] >>> (8 * (i % 4))) & 0xff),
    )(),
  load: (address: Code, offset = 0): Code => [vector(0x00, 0)(address), leb(offset)],
  store: (address: Code, value: Code, offset = 0): Code => [vector(0x0b, 0)(address, value), leb(offset)],
  not: vector(0x4d),
  and: vector(0x4e),
  andNot: vector(0x4f),
  or: vector(0x50),
  xor: vector(0x51),
  anyTrue: vector(0x53),
}

export const i32x4 = {
  /** Lane i of the result is lane `lanes[i]` of the operand. Lanes 4 to 7 are those of `second`. */
  shuffle: (operand: Code, lanes: readonly number[], second = operand): Code =>
    vector(0x0d, ...lanes.flatMap((lane) => [0, 1, 2, 3].map((byte) => 4 * lane + byte)))(operand, second),

  extractLane: (operand: Code, lane: number): Code => vector(0x1b, lane)(operand),
  shl: vector(0xab),
  shrU: vector(0xad),
  add: vector(0xae),
}

export const i8x16 = {
  eq: vector(0x23),
  /** The top bit of each byte, as a number. */
  bitmask: vector(0x64),
  minU: vector(0x77),
  popcnt: vector(0x62),
  add: vector(0x6e),
  /** Adds up the bytes of each 32-bit lane, by two pairwise additions. */
  sumFours: (operand: Code): Code => vector(0x7f)(vector(0x7d)(operand)),
}

export const i64x2 = { shl: vector(0xcb), shrU: vector(0xcd), add: vector(0xce) }

/** Code that `leaveIf` can jump to the end of. */
export const block = (...body: Code[]): Code => [0x02, NO_RESULT, body, END]

/** Leaves the block that it stands in, unless the condition is 0. */
export const leaveIf = (condition: Code): Code => [condition, 0x0d, 0]

/** Runs `body`, counts `counter` down, and repeats until it is 0. It must start above 0. */
export function repeat(counter: Variable, ...body: Code[]): Code {
  return [0x03, NO_RESULT, body, counter.tee(i32.sub(counter.get, i32.const(1))), 0x0d, 0, END]
}

/** A parameter or a local. */
export class Variable {
  readonly get: Code
  private readonly index: Code

  constructor(index: number) {
    this.index = leb(index)
    this.get = [0x20, this.index]
  }

  set(value: Code): Code {
    return [value, 0x21, this.index]
  }

  /** Sets it, and gives the value. */
  tee(value: Code): Code {
    return [value, 0x22, this.index]
  }

  increase(by: Code): Code {
    return this.set(i32.add(this.get, by))
  }
}

/** A function under construction. Its parameters are `i32`s, and its locals start at 0. */
export class WasmFunction {
  readonly parameters: Variable[]
  /** What the body leaves on the stack, if `returns` is set, is its `i32` result. */
  body: Code = []
  private readonly returns: boolean
  private readonly locals: number[] = []

  constructor(parameterCount: number, returns = false) {
    this.parameters = Array.from({ length: parameterCount }, (_, i) => new Variable(i))
    this.returns = returns
  }

  local(type: keyof typeof TYPES): Variable {
    return new Variable(this.parameters.length + this.locals.push(TYPES[type]) - 1)
  }

  get signature(): Code {
    return [0x60, list(this.parameters.map(() => TYPES.i32)), list(this.returns ? [TYPES.i32] : [])]
  }

  get definition(): Code {
    return sized([list(this.locals.map((type) => [1, type])), this.body, END])
  }
}

/** A module that imports `env.memory`, which is shared between threads or not, and exports these functions. */
export function assemble(exports: Record<string, WasmFunction>, shared = false): Uint8Array<ArrayBuffer> {
  const functions = Object.values(exports)
  const section = (id: number, items: Code[]): Code => [id, sized(list(items))]
  const text = (name: string): Code => list([...new TextEncoder().encode(name)])
  const signatures = functions.map((func) => func.signature)
  const definitions = functions.map((func) => func.definition)
  const indices = functions.map((_, i) => leb(i))
  const names = Object.keys(exports).map((name, i) => [text(name), 0x00, indices[i]])
  const memory = [text('env'), text('memory'), 0x02, shared ? [0x03, 0, leb(MAX_PAGES)] : [0x00, 0]]
  return Uint8Array.from(
    flatten([
      [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
      section(1, signatures),
      section(2, [memory]),
      section(3, indices),
      section(7, names),
      section(10, definitions),
    ]),
  )
}

function list(items: Code[]): Code {
  return [leb(items.length), items]
}

function sized(code: Code): Code {
  return list(flatten(code))
}

/** `Array.flat` would take longer than a short run. */
function flatten(code: Code, bytes: number[] = []): number[] {
  if (typeof code === 'number') bytes.push(code)
  else for (const part of code) flatten(part, bytes)
  return bytes
}
