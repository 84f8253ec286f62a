// The kinds of field in a saved board's description.
import * as v from 'valibot'
import { limitNotes } from '../notes.ts'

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

const place = { x: integer, y: integer }
const positive = within(Number.MIN_VALUE, Number.MAX_VALUE)
export const box = v.object({ ...place, width: generation, height: generation })

export const NOTES = v.pipe(
  v.object({
    labels: v.array(v.object({ ...place, text: v.string(), zoom: v.optional(positive) })),
    stops: v.array(v.object({ box, generation, text: v.string() })),
    switches: v.array(
      v.object({
        name: v.string(),
        cells: v.array(v.object(place)),
        isOnWhenPlaced: v.boolean(),
        period: whole(1, Number.MAX_SAFE_INTEGER),
        phase: whole(0, Number.MAX_SAFE_INTEGER),
      }),
    ),
    lamps: v.array(v.object({ name: v.string(), box })),
    delay: v.optional(whole(0, Number.MAX_SAFE_INTEGER)),
    camera: v.optional(v.object({ ...place, zoom: positive })),
    speed: v.optional(positive),
    autostart: v.optional(v.boolean()),
    startAt: v.optional(generation),
    pauseAt: v.optional(generation),
    loopAt: v.optional(generation),
  }),
  v.transform((notes) => limitNotes(notes).notes),
)
