// The files that a link carries. `cells` is RLE or macrocell, whichever comes out shorter, and `table` is a rule file.
import { byteSize, type Cells, measure } from '../../core/cells.ts'
import type { Pattern } from '../../core/pattern.ts'
import { maxBig } from '../../core/rect.ts'
import { type Rule, sourceOf, worldIn } from '../../core/rule.ts'
import { DEFAULT_SOUP, type SoupChoice, withOptions } from '../../core/settings.ts'
import { utf8 } from '../files/bytes.ts'
import { MAX_RLE_SIDE } from '../limits.ts'
import { hashSoupPattern } from '../patterns/hash-soup.ts'
import { parsePattern } from '../patterns/parse.ts'
import { type PatternFormat, writePattern } from '../patterns/write.ts'
import { type RuleFiles, tablesWith, withTableFrom } from '../rules/find.ts'
import { packFile, unpackFile } from './link-packing.ts'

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
  const candidates = await Promise.all(
    formats.map((format) =>
      packFile(writePattern({ ...worldIn(pattern), cells, generation, name }, format, false)),
    ),
  )
  return candidates.reduce((a, b) => (b.length < a.length ? b : a))
}

export async function packTable(rule: Rule): Promise<string> {
  return packFile(utf8(sourceOf(rule)!))
}

/** The soup with its rule's table, and the cells if there are any. */
export async function unpackFiles(
  soup: SoupChoice,
  values: ReadonlyMap<string, string>,
  ruleFiles?: RuleFiles,
): Promise<{ soup: SoupChoice; pattern?: Pattern }> {
  const [packedCells, packedTable] = [values.get('cells'), values.get('table')]
  const table = packedTable && unpackFile(packedTable, "The link's rule table")
  const id = values.get('hashsoup')
  if (id !== undefined) {
    const choice = await withTableFrom(ruleFiles, soup)
    return { soup: choice, pattern: hashSoupPattern(id, withOptions(DEFAULT_SOUP, choice).rule) }
  }
  if (!packedCells) return { soup: await withTableFrom(ruleFiles, { ...soup, ...(table && { table }) }) }
  const reading = { findTable: tablesWith(table), keepsHistory: true }
  // Only Simmer writes links, so what Golly would have meant does not matter.
  const { warnings: _, ...pattern } = parsePattern(unpackFile(packedCells, "The link's cell data"), reading)
  return { soup: await withTableFrom(ruleFiles, soup), pattern }
}

function suitsRle(cells: Cells): boolean {
  if (byteSize(cells) > MAX_RLE_TREE_BYTES) return false
  const { population, bounds } = measure(cells)
  return !bounds || (population <= MAX_RLE_POPULATION && maxBig(bounds.width, bounds.height) <= MAX_RLE_SIDE)
}
