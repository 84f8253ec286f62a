// Generators of rules and grids, as the text that users would write.
import fc from 'fast-check'
import { lettersFor } from '../../src/core/rules/neighbourhood.ts'

const digits = (from, to) =>
  fc.subarray(Array.from({ length: to - from + 1 }, (_, i) => from + i)).map((d) => d.join(''))

const henselList = (from) =>
  fc
    .tuple(
      ...[1, 2, 3, 4, 5, 6, 7]
        .filter((n) => n >= from)
        .map((n) => fc.subarray(lettersFor(n)).map((l) => (l.length ? n + l.join('') : ''))),
    )
    .map((parts) => parts.join(''))

/** A MAP rule with no B0. */
const map = (bytes) =>
  fc
    .uint8Array({ minLength: bytes, maxLength: bytes })
    .map((bits) => `MAP${btoa(String.fromCharCode(bits[0] & 127, ...bits.slice(1))).replace(/=/g, '')}`)

export const RULE_FAMILIES = {
  life: fc.constant('B3/S23'),
  lifeLike: fc.tuple(digits(1, 8), digits(0, 8)).map(([b, s]) => `B${b}/S${s}`),
  b0: fc.tuple(digits(1, 8), digits(0, 8)).map(([b, s]) => `B0${b}/S${s}`),
  vonNeumann: fc.tuple(digits(1, 4), digits(0, 4)).map(([b, s]) => `B${b}/S${s}V`),
  hexagonal: fc.tuple(digits(1, 6), digits(0, 6)).map(([b, s]) => `B${b}/S${s}H`),
  hensel: fc.tuple(henselList(2), henselList(1)).map(([b, s]) => `B${b}/S${s}`),
  map: fc.oneof(map(64), map(16), map(4)),
  generations: fc
    .tuple(digits(0, 8), digits(1, 8), fc.constantFrom(3, 4, 5, 6, 9, 18, 40, 256))
    .map(([s, b, states]) => `${s}/${b}/${states}`),
}

const anySide = fc.oneof(
  fc.constantFrom(1, 2, 31, 32, 33, 64, 96, 127, 129),
  fc.integer({ min: 1, max: 140 }),
)

export const gridKinds = (side = anySide) => {
  const sized = (suffix) =>
    fc.tuple(side, side, fc.integer({ min: 1, max: 40 })).map(([w, h, s]) => suffix(w, h, s))
  return {
    torus: sized((w, h) => `:T${w},${h}`),
    dead: sized((w, h) => `:P${w},${h}`),
    shiftedTorus: fc.oneof(
      sized((w, h, s) => `:T${w}+${s},${h}`),
      sized((w, h, s) => `:T${w},${h}-${s}`),
    ),
    klein: fc.oneof(
      sized((w, h) => `:K${w}*,${h}`),
      sized((w, h) => `:K${w},${h}*`),
    ),
    shiftedKlein: fc.oneof(
      sized((w, h) => `:K${w + (w % 2)}*+1,${h}`),
      sized((w, h) => `:K${w},${h + (h % 2)}*+1`),
    ),
    cross: sized((w, h) => `:C${w},${h}`),
    sphere: sized((w) => `:S${w}`),
  }
}
