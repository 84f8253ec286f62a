// Writes saved boards. Autosave needs it at once, so it is apart from the reader, which brings rule tables along.
import type { Cells } from '../../core/cells.ts'
import { isSoup } from '../../core/engine.ts'
import { sourceOf, spellWorld } from '../../core/rule.ts'
import { soupOptions } from '../../core/settings.ts'
import { cellsIn, type Document } from '../../document/document.ts'
import { type Bytes, concat, crc32, utf8, viewOf } from '../files/bytes.ts'
import { FIELDS, writeFields } from './fields.ts'
import { describeTree, packTrees } from './trees.ts'

export const SIGNATURE = 'SIMMER'
export const VERSION = 4
/** The signature, the version in 16 bits, then the checksum and the description's length in 32 bits each. */
export const [VERSION_AT, CHECKSUM_AT, LENGTH_AT, HEADER_BYTES] = [6, 8, 12, 16]

export function encodeDocument(doc: Document): Bytes {
  const description = utf8(
    JSON.stringify(describe(doc), (_, value) => (typeof value === 'bigint' ? String(value) : value)),
  )
  const bytes = concat([new Uint8Array(HEADER_BYTES), description, ...packTrees(cellsIn(doc))])
  const view = viewOf(bytes)

  bytes.set(utf8(SIGNATURE))
  view.setUint16(VERSION_AT, VERSION, true)
  view.setUint32(LENGTH_AT, description.length, true)
  view.setUint32(CHECKSUM_AT, crc32(bytes.subarray(LENGTH_AT)), true)
  return bytes
}

function describe(doc: Document): object {
  const {
    origin: { world, start, soup },
    edits,
    checkpoint,
    counts,
  } = doc
  const withTree = <T extends object>(part: T): object =>
    'cells' in part ? { ...part, cells: undefined, tree: describeTree(part.cells as Cells) } : part
  const history = {
    soup: soup && soupOptions(soup),
    pattern: isSoup(start) ? undefined : withTree({ rule: spellWorld(world), ...start }),
    edits: edits.map(({ generation, edit: { isStir, ...edit } }) =>
      withTree({ generation, ...edit, casual: isStir }),
    ),
    checkpoint:
      checkpoint &&
      withTree({ generation: checkpoint.generation, applied: checkpoint.applied, cells: checkpoint.cells }),
    counts: counts?.generations
      .map((at, i) => [at, counts.populations[i]])
      .filter((count) => count.every(Number.isFinite)),
  }
  return { history, table: sourceOf(world.rule), notes: doc.notes, fields: writeFields(FIELDS, doc) }
}
