// The kinds of field in a saved board's description.
import * as v from 'valibot'

export const integer = v.pipe(
  v.string(),
  v.regex(/^-?\d{1,400}$/),
  v.transform((digits) => BigInt(digits)),
)
export const generation = v.pipe(integer, v.minValue(0n))
export const within = (low: number, high: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(low), v.maxValue(high))
export const whole = (low: number, high = 2 ** 32): v.GenericSchema<number> =>
  v.pipe(within(low, high), v.integer())
