// The files that a link carries. `cells` is RLE or macrocell, whichever comes out shorter, and `table` is a rule file.
import { byteSize, type Cells, measure } from '../../core/cells.ts'
import type { Pattern } from '../../core/pattern.ts'
import { maxBig } from '../../core/rect.ts'
import { type Rule, sourceOf, worldIn } from '../../core/rule.ts'
import { DEFAULT_SOUP, withOptions } from '../../core/settings.ts'
import { utf8 } from '../files/bytes.ts'
import { MAX_RLE_SIDE } from '../limits.ts'
import { hashSoupPattern } from '../patterns/hash-soup.ts'
import type { PatternFormat } from '../patterns/offered.ts'
import { checkDigits } from '../patterns/output.ts'
import { parsePattern } from '../patterns/parse.ts'
import { WRITERS } from '../patterns/write.ts'
import { type RuleFiles, rulesWith, withNamedRuleFrom } from '../rules/find.ts'
import { packFile, unpackFile } from './link-packing.ts'
import type { Link } from './link.ts'
import { migrateB0, migrateRuleText } from './migrate.ts'

/** A format is not even tried on a board past its sizes, so that refusing one takes no time. */
const MAX_RLE_TREE_BYTES = 2 ** 20
const MAX_RLE_POPULATION = 200_000n
const MAX_MACROCELL_TREE_BYTES = 2 ** 17

export async function packCells(pattern: Pattern): Promise<string | null> {
  const { cells, generation, name } = pattern
  const formats: PatternFormat[] = []
  if (suitsRle(cells)) formats.push('rle')
  if (byteSize(cells) <= MAX_MACROCELL_TREE_BYTES) formats.push('mc')
  if (formats.length === 0) return null
  // The table has a parameter of its own.
  const rule = pattern.rule.family === 'table' ? { ...pattern.rule, source: undefined } : pattern.rule
  const bare = { ...worldIn(pattern), rule, cells, generation, name }
  checkDigits(bare)
  const candidates = await Promise.all(formats.map((format) => packFile(WRITERS[format](bare))))
  return candidates.reduce((a, b) => (b.length < a.length ? b : a))
}

export async function packTable(rule: Rule): Promise<string> {
  return packFile(utf8(sourceOf(rule)!))
}

/** A link with its rule looked up, and with its cells if it has any. */
export async function unpackFiles(
  link: Link,
  values: ReadonlyMap<string, string>,
  ruleFiles?: RuleFiles,
): Promise<Link> {
  const [packedCells, packedTable, id] = [values.get('cells'), values.get('table'), values.get('hashsoup')]
  const isOld = (values.get('v') ?? '1') === '1'
  const migrate = (text: string): string => (isOld ? migrateRuleText(text) : text)
  const table = packedTable && unpackFile(packedTable, "The link's rule table")
  const soup = await withNamedRuleFrom(ruleFiles, {
    ...link.soup,
    ...(link.soup.rule && { rule: migrate(link.soup.rule) }),
    ...(table && !packedCells && { table }),
  })
  if (id !== undefined)
    return { ...link, soup, pattern: hashSoupPattern(id, withOptions(DEFAULT_SOUP, soup).rule) }
  if (!packedCells) return { ...link, soup }
  const read = parsePattern(migrate(unpackFile(packedCells, "The link's cell data")), {
    findRule: rulesWith(table),
  })
  // A link's cells are the board where its twin branches off, or else at its generation.
  const pattern = { ...read, generation: link.twin?.generation ?? link.generation ?? read.generation }
  return {
    ...link,
    soup,
    pattern: isOld ? migrateB0({ generation: pattern.generation, pattern }).pattern : pattern,
  }
}

function suitsRle(cells: Cells): boolean {
  if (byteSize(cells) > MAX_RLE_TREE_BYTES) return false
  const { population, bounds } = measure(cells)
  return !bounds || (population <= MAX_RLE_POPULATION && maxBig(bounds.width, bounds.height) <= MAX_RLE_SIDE)
}
