// The WebAssembly instructions that treat a vector as small numbers side by side.
import { type Code, v128, vector } from './assembler.ts'

const bytesFrom = (sourceOf: (byte: number) => number): ReturnType<typeof vector> =>
  vector(0x0d, ...Array.from({ length: 16 }, (_, byte) => sourceOf(byte)))

export const i8x16 = {
  splat: (value: number): Code => v128.const((value & 0xff) * 0x01010101),
  eq: vector(0x23),
  add: vector(0x6e),
  /** The first operand where the third has ones, and otherwise the second. */
  select: vector(0x52),
  /** Moves the bytes to higher places, and brings in zeros. */
  shiftUp: (operand: Code, by: number): Code => bytesFrom((byte) => 16 + byte - by)(v128.const(0), operand),
  /** The last `length` bytes, over and over. */
  repeatEnd: (operand: Code, length: number): Code =>
    bytesFrom((byte) => 16 - length + (byte % length))(operand, operand),
}

/** Numbers of `bytes` bytes each. As many vectors hold 16 of them. Operands may be computed more than once. */
export interface Lanes {
  readonly bytes: number
  splat(value: number): Code
  readonly add: (a: Code, b: Code) => Code
  readonly sub: (a: Code, b: Code) => Code
  /** Signed. It gives all ones or all zeros. */
  readonly greater: (a: Code, b: Code) => Code
  /** From a vector of bytes, and back. Narrowing is signed, so it keeps the result of a comparison. */
  widen(bytes: Code): Code[]
  narrow(parts: Code[]): Code
}

const i16x8: Lanes = {
  bytes: 2,
  splat: (value) => v128.const((value & 0xffff) * 0x10001),
  add: vector(0x8e),
  sub: vector(0x91),
  greater: vector(0x31),
  widen: (bytes) => [vector(0x89)(bytes), vector(0x8a)(bytes)],
  narrow: (parts) => vector(0x65)(...parts),
}

const i32x4: Lanes = {
  bytes: 4,
  splat: (value) => v128.const(value),
  add: vector(0xae),
  sub: vector(0xb1),
  greater: vector(0x3b),
  widen: (bytes) => i16x8.widen(bytes).flatMap((half) => [vector(0xa9)(half), vector(0xaa)(half)]),
  narrow: ([a, b, c, d]) => i16x8.narrow([vector(0x85)(a, b), vector(0x85)(c, d)]),
}

export const LANES = { 2: i16x8, 4: i32x4 }
