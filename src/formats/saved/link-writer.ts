// Packs what a link cannot say in plain parameters. `cells` is its start, as RLE or macrocell, whichever comes out shorter. `table` is a
// rule file, and `data` is a saved board that holds only the edits, the notes and the long fields.
import { toBase64url } from '@exodus/bytes/base64.js'
import { byteSize, type Cells, measure } from '../../core/cells.ts'
import { snapshotOf } from '../../core/engine.ts'
import type { Pattern } from '../../core/pattern.ts'
import { maxBig } from '../../core/rect.ts'
import { LIFE, sourceOf } from '../../core/rule.ts'
import { compacted } from '../../document/compact.ts'
import { blankDocument, type Document } from '../../document/document.ts'
import { utf8 } from '../files/bytes.ts'
import { deflate } from '../files/compression.ts'
import { MAX_RLE_SIDE } from '../limits.ts'
import type { PatternFormat } from '../patterns/offered.ts'
import { checkDigits } from '../patterns/output.ts'
import { WRITERS } from '../patterns/write.ts'
import { encodeDocument } from './board-writer.ts'
import { FIELDS, readFields, writeFields } from './fields.ts'
import { mayFitLink } from './link.ts'

/** The most that is packed, in characters. */
const MAX_LINK_LENGTH = 16_000
/** Cells past these sizes are not even tried, so that refusing them takes no time. */
const MAX_RLE_TREE_BYTES = 2 ** 20
const MAX_RLE_POPULATION = 200_000n
const MAX_MACROCELL_TREE_BYTES = 2 ** 17

/** A document's packed parameters, or null if they would be too long. */
export async function packLink(source: Document): Promise<Record<string, string | undefined> | null> {
  if (!mayFitLink(source)) return null
  const doc = compacted(source)
  const { world, start, soup } = doc.origin
  const cells = soup ? undefined : await packCells({ ...world, ...snapshotOf(start) })
  if (cells === null) return null
  const [table, fields] = [sourceOf(world.rule), writeFields(FIELDS, doc, true)]
  const data = {
    ...blankDocument({ rule: LIFE, grid: null }),
    ...readFields(FIELDS, fields),
    twin: undefined,
    edits: doc.edits,
    notes: doc.notes,
  }
  const packed = {
    cells,
    table: table && (await pack(utf8(table))),
    data:
      doc.notes || doc.edits.length + Object.keys(fields).length > 0
        ? await pack(encodeDocument(data))
        : undefined,
  }
  return Object.values(packed).join('').length <= MAX_LINK_LENGTH ? packed : null
}

const pack = async (file: Uint8Array): Promise<string> => toBase64url(await deflate([file]))

async function packCells(pattern: Pattern): Promise<string | null> {
  const { cells } = pattern
  const formats: PatternFormat[] = []
  if (suitsRle(cells)) formats.push('rle')
  if (byteSize(cells) <= MAX_MACROCELL_TREE_BYTES) formats.push('mc')
  if (formats.length === 0) return null
  // The table has a parameter of its own.
  const bare = {
    ...pattern,
    rule: pattern.rule.family === 'table' ? { ...pattern.rule, source: undefined } : pattern.rule,
  }
  checkDigits(bare)
  const candidates = await Promise.all(formats.map((format) => pack(WRITERS[format](bare))))
  return candidates.reduce((a, b) => (b.length < a.length ? b : a))
}

function suitsRle(cells: Cells): boolean {
  if (byteSize(cells) > MAX_RLE_TREE_BYTES) return false
  const { population, bounds } = measure(cells)
  return !bounds || (population <= MAX_RLE_POPULATION && maxBig(bounds.width, bounds.height) <= MAX_RLE_SIDE)
}
