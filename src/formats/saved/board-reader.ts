// Reads saved boards, which PNGs carry too. docs/formats.md has the layout.
import * as v from 'valibot'
import type { Cells } from '../../core/cells.ts'
import { CapacityError, InputError, messageOf } from '../../core/errors.ts'
import { clipToGrid } from '../../core/move-to-world.ts'
import { parseWorld } from '../../core/rule.ts'
import { DEFAULT_SOUP, withOptions } from '../../core/settings.ts'
import { MAX_SPARK_RATE } from '../../core/sparks.ts'
import { checkEdits } from '../../document/commands.ts'
import { type Document, patternDocument, revised, soupDocument } from '../../document/document.ts'
import { MAX_SPLASH_RADIUS } from '../../document/splash.ts'
import { crc32, hasSignature, viewOf } from '../files/bytes.ts'
import { cleanNote } from '../files/text.ts'
import { rulesWith, withNamedRule } from '../rules/find.ts'
import { CHECKSUM_AT, HEADER_BYTES, LENGTH_AT, SIGNATURE, VERSION, VERSION_AT } from './board-writer.ts'
import { FIELDS, readFields, withFields } from './fields.ts'
import { migrateB0, migrateDescription, migrateRuleText } from './migrate.ts'
import { box, generation, integer, NOTES, whole, within } from './schemas.ts'
import { TREE, unpackTrees } from './trees.ts'

/** By now, `unpackInPlace` has put the cells where their description was. */
const tree = v.custom<Cells>((value) => value !== undefined)
const casual = v.optional(v.boolean())
const offset = whole(-(2 ** 31), 2 ** 31)

const DESCRIPTION = v.object({
  history: v.object({
    // `withOptions` checks what is inside.
    soup: v.optional(v.record(v.string(), v.unknown())),
    pattern: v.optional(v.object({ rule: v.string(), generation, tree })),
    edits: v.array(
      v.variant('kind', [
        v.object({ generation, casual, kind: v.picklist(['paint', 'erase']), tree }),
        v.object({
          generation,
          casual,
          kind: v.literal('clear'),
          rect: box,
        }),
        v.object({
          generation,
          casual,
          kind: v.literal('splash'),
          x: integer,
          y: integer,
          centres: v.array(v.tuple([offset, offset])),
          radius: whole(0, MAX_SPLASH_RADIUS),
          density: within(0, 1),
          seed: whole(0),
        }),
        v.object({ generation, casual, kind: v.literal('sparks'), rate: within(0, MAX_SPARK_RATE) }),
      ]),
    ),
    checkpoint: v.optional(v.object({ generation, applied: whole(0), tree })),
    counts: v.optional(v.array(v.tuple([within(0, Number.MAX_VALUE), within(0, Number.MAX_VALUE)])), []),
  }),
  table: v.optional(v.string()),
  notes: v.optional(NOTES),
  fields: v.record(v.string(), v.unknown()),
})

export function isSavedBoard(bytes: Uint8Array): boolean {
  // The version's high byte tells a saved board from text that starts with the same word.
  return hasSignature(bytes, SIGNATURE) && !(bytes[VERSION_AT + 1] > 8)
}

export function decodeDocument(bytes: Uint8Array): Document {
  if (!hasSignature(bytes, SIGNATURE) || bytes.length < HEADER_BYTES) throw damaged('its header is missing')
  const view = viewOf(bytes)
  const version = view.getUint16(VERSION_AT, true)
  if (version > VERSION)
    throw new InputError('This board was saved by a newer version of Simmer. Update Simmer to open it.')
  if (version === 0 || view.getUint32(CHECKSUM_AT, true) !== crc32(bytes.subarray(LENGTH_AT)))
    throw damaged('its checksum does not match')
  try {
    const cellsAt = HEADER_BYTES + view.getUint32(LENGTH_AT, true)
    const text = new TextDecoder().decode(bytes.subarray(HEADER_BYTES, cellsAt))
    const json = JSON.parse(version < 4 ? text.replace(/"rule":"[^"]*"/g, migrateRuleText) : text)
    unpackInPlace(
      [json.pattern, json.history?.pattern, ...(json.history?.edits ?? []), json.history?.checkpoint],
      bytes.subarray(cellsAt),
    )
    return version < 4 ? migrateB0(documentFrom(migrateDescription(json))) : documentFrom(json)
  } catch (error) {
    if (error instanceof CapacityError) throw error
    throw damaged(cleanNote(messageOf(error).slice(0, 200)).replace(/\.$/, ''))
  }
}

function unpackInPlace(parts: ({ tree?: unknown } | undefined)[], packed: Uint8Array): void {
  const holders = parts.filter((part) => part?.tree !== undefined)
  const trees = holders.map((part) => v.parse(TREE, part!.tree))
  for (const [i, cells] of unpackTrees(trees, packed).entries()) holders[i]!.tree = cells
}

function documentFrom(json: unknown): Document {
  const {
    history: { soup, pattern, edits, checkpoint, counts },
    table,
    notes,
    fields,
  } = v.parse(DESCRIPTION, json)
  if (!soup && !pattern) throw new Error('it has neither a soup nor cells')
  const world = pattern && parseWorld(pattern.rule, rulesWith(table))
  const start = world
    ? patternDocument({ ...world, generation: pattern.generation, cells: clipToGrid(pattern.tree, world) })
    : soupDocument(withOptions(DEFAULT_SOUP, withNamedRule(soup!, rulesWith(table))))
  const timed = edits.map(({ generation: at, casual: isStir, ...edit }) => ({
    generation: at,
    edit: { ...('tree' in edit ? { kind: edit.kind, cells: edit.tree } : edit), ...(isStir && { isStir }) },
  }))
  const doc = {
    ...start,
    notes,
    edits: revised(timed),
    checkpoint: checkpoint && {
      generation: checkpoint.generation,
      applied: checkpoint.applied,
      cells: checkpoint.tree,
    },
    counts: {
      generations: counts.map(([at]) => at),
      populations: counts.map(([, population]) => population),
    },
  }
  return withFields(checkEdits(doc), readFields(FIELDS, fields))
}

function damaged(reason: string): InputError {
  return new InputError(`The saved board is damaged: ${reason}.`)
}
