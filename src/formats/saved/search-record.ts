// A soup search as the browser keeps it: JSON. docs/formats.md lists its fields.
import * as v from 'valibot'
import { InputError } from '../../core/errors.ts'
import { generation, integer, whole } from './schemas.ts'
import { migrateRuleText } from './migrate.ts'

const VERSION = 2
const COUNT = whole(0, Number.MAX_SAFE_INTEGER)
const SIGHTING = v.object({
  soup: COUNT,
  generation,
  box: v.object({ x: integer, y: integer, width: generation, height: generation }),
})
const FINDS = v.object({ count: COUNT, sightings: v.array(SIGHTING), specimen: v.optional(v.string()) })

const RECORD = v.object({
  root: v.string(),
  rule: v.string(),
  tally: v.object({
    keeps: COUNT,
    soups: COUNT,
    byCode: v.pipe(
      v.record(v.pipe(v.string(), v.regex(/^(x[spq]|yl)\d+_[\da-z_]+$/)), FINDS),
      v.transform((finds) => new Map(Object.entries(finds))),
    ),
    unsettledCells: COUNT,
    unsettledSoups: COUNT,
    unsettled: v.array(COUNT),
    longest: v.array(v.object({ soup: COUNT, lifespan: COUNT })),
  }),
})

export type SearchRecord = v.InferOutput<typeof RECORD>

export function encodeSearch(record: SearchRecord): string {
  return JSON.stringify({ version: VERSION, ...record }, (_, value) =>
    typeof value === 'bigint' ? String(value) : value instanceof Map ? Object.fromEntries(value) : value,
  )
}

export function decodeSearch(text: string): SearchRecord {
  try {
    const record = JSON.parse(text)
    if (record.version > VERSION)
      throw new InputError('The stored search was made by a newer version of Simmer.')
    return v.parse(RECORD, record.version === 1 ? { ...record, rule: migrateRuleText(record.rule) } : record)
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError('The stored search is damaged.', { cause: error })
  }
}
