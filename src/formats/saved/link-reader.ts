// Reads what a link has packed, each as zlib data in base64url.
import { fromBase64url } from '@exodus/bytes/base64.js'
import { CapacityError, InputError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import type { Pattern } from '../../core/pattern.ts'
import { DEFAULT_SOUP, type SoupChoice, withOptions } from '../../core/settings.ts'
import { patternDocument, patternOf } from '../../document/document.ts'
import type { Timeline } from '../../document/timeline.ts'
import type { Bytes } from '../files/bytes.ts'
import { inflate } from '../files/compression.ts'
import { hashSoupPattern } from '../patterns/hash-soup.ts'
import { parsePattern } from '../patterns/parse.ts'
import { type RuleFiles, rulesWith, withNamedRuleFrom } from '../rules/find.ts'
import { decodeDocument } from './board-reader.ts'
import { FIELDS, type Fields, type Modes, readFields, writeFields } from './fields.ts'
import { migrateB0, migrateRuleText } from './migrate.ts'

/** Only what a link gives is present. */
export interface Link {
  readonly soup: SoupChoice
  readonly fields: Fields
  readonly modes: Modes
  /** The board that the run starts from, which takes the place of the soup. */
  readonly pattern?: Pattern
  readonly edits?: Timeline['edits']
  readonly notes?: Pattern['notes']
  readonly warnings: readonly string[]
}

const MAX_UNPACKED_BYTES = 2 ** 25
/** A few characters can ask for a large splash, so their area is limited too. */
const MAX_SPLASHED_CELLS = 2 ** 28

/** A link with its rule looked up, and with its cells, edits, notes and long fields. */
export async function unpackLink(
  link: Link,
  values: Record<string, string>,
  ruleFiles?: RuleFiles,
): Promise<Link> {
  const { cells, hashsoup, data, v: version = '1' } = values
  const migrate = (text: string): string => (version === '1' ? migrateRuleText(text) : text)
  const textOf = (value: string, subject: string): string => new TextDecoder().decode(unpack(value, subject))
  const table = values.table && textOf(values.table, "The link's rule table")
  const soup = await withNamedRuleFrom(ruleFiles, {
    ...link.soup,
    ...(link.soup.rule && { rule: migrate(link.soup.rule) }),
    ...(table && !cells && { table }),
  })
  let pattern =
    hashsoup === undefined ? undefined : hashSoupPattern(hashsoup, withOptions(DEFAULT_SOUP, soup).rule)
  if (cells && !pattern) {
    pattern = parsePattern(migrate(textOf(cells, "The link's cell data")), { findRule: rulesWith(table) })
    if (version === '1') {
      // Those cells are the board where the twin begins, or else at the link's generation.
      const generation = link.fields.twin?.generation ?? link.fields.generation ?? pattern.generation
      pattern = patternOf(migrateB0(patternDocument({ ...pattern, generation })))
    }
  }
  if (!data) return { ...link, soup, pattern }
  const packed = decodeDocument(unpack(data, "The link's data"))
  const splashed = packed.edits.reduce(
    (sum, { edit }) => sum + (edit.kind === 'splash' ? edit.centres.length * (2 * edit.radius + 1) ** 2 : 0),
    0,
  )
  if (splashed > MAX_SPLASHED_CELLS)
    throw new CapacityError(`The link stirs more than the limit of ${formatCount(MAX_SPLASHED_CELLS)} cells.`)
  const fields = { ...readFields(FIELDS, writeFields(FIELDS, packed, true)), ...link.fields }
  return { ...link, soup, pattern, fields, edits: packed.edits, notes: packed.notes }
}

function unpack(value: string, subject: string): Bytes {
  let packed: Uint8Array
  try {
    packed = fromBase64url(value.replace(/[\s=]/g, '').replaceAll('+', '-').replaceAll('/', '_'))
  } catch {
    throw new InputError(`${subject} is cut short or damaged.`)
  }
  return inflate(packed, MAX_UNPACKED_BYTES, subject)
}
