// Recognises a pattern's format by its content, since extensions are often wrong.
import { InputError } from '../../core/errors.ts'
import type { Pattern } from '../../core/pattern.ts'
import { type Line, lineError, linesOf } from '../files/text.ts'
import { checkFileSize } from '../limits.ts'
import { builtInRule } from '../rules/built-in.ts'
import { rulesWith } from '../rules/find.ts'
import { RULE_HEADING } from '../rules/rule-file.ts'
import { APGCODE_LINE, parseApgcode } from './apgcode.ts'
import { isDblife, parseDblife } from './dblife.ts'
import { Draft, type Reading } from './draft.ts'
import { partTable } from './embedded-table.ts'
import { parseLife105 } from './life-105.ts'
import { parseLife106 } from './life-106.ts'
import { parseMacrocell } from './macrocell.ts'
import { parseMcell } from './mcell.ts'
import { FORMAT_MARK, tidyPaste } from './paste.ts'
import { parsePlaintext } from './plaintext.ts'
import { parseRle } from './rle.ts'
import { asPlaintext } from './symbols.ts'

/** How many lines of other text may come before a pattern that has no header. */
const MAX_TITLE_LINES = 20
/** A line is judged by this much of its start. */
const GLANCE = 2000
/** An RLE header in the middle of a line, as after a forum's label, or when a paste has lost its line breaks. */
const INLINE_HEADER = /x\s*=\s*\d+[\s,]*y\s*=\s*\d+(?:[\s,]*rule\s*=|\s+[\d.A-Xbo]*[$!]|\s+[\dbo]{8})/i

/** Text may hold a stray zero, or be padded with them at its end, but has no run of them inside. */
// oxlint-disable-next-line no-control-regex
const BINARY = /\0\0[^\0]/

/** Golly's scripts, whose pictures and quoted cells could pass for a pattern with no header. */
const GOLLY_SCRIPT = /^[ \t]*(?:local \w+ *= *(?:golly\(|require\b)|(?:import|from) (?:golly|glife)\b)/m

/** Reads a pattern in any text format. Throws an `InputError` that names the fault and its line. */
export function parsePattern(
  pasted: string,
  { findRule = builtInRule, lenient }: Partial<Reading> = {},
): Pattern {
  checkFileSize(pasted.length)
  const opening = pasted.trimStart().slice(0, 100)
  if (opening === '') throw new InputError('The file is empty.')
  if (BINARY.test(pasted.slice(0, GLANCE))) throw new InputError('This is a binary file, not a pattern.')
  if (/^<(?:!doctype|!--|html|head|body|meta|\?xml|svg)/i.test(opening))
    throw new InputError(
      'This is a web page, not a pattern. Download the raw file, or copy the pattern from it.',
    )
  if (opening.startsWith('{\\rtf')) throw new InputError('This is rich text (RTF). Save it as plain text.')

  const whole = tidyPaste(pasted)
  const mark = FORMAT_MARK.exec(whole)
  const { text, table, tableLine } = partTable(whole, mark?.index ?? Infinity)
  const reading = { lenient, findRule: rulesWith(table, findRule, tableLine) }
  if (mark) return parseMarked(new Draft(text, reading), mark[2].toLowerCase(), mark.index + mark[1].length)
  if (isDblife(text)) return parseDblife(new Draft(text, reading))
  return parseUnmarked(new Draft(asPlaintext(text) ?? text, reading))
}

function parseMarked(draft: Draft, mark: string, start: number): Pattern {
  const { text } = draft
  if (mark === '[m2]') return parseMacrocell(draft, start)
  if (mark === '#mcell') return parseMcell(draft, start)
  if (mark.startsWith('x')) return parseRle(draft, start)
  // Some RLE files open with a "#Life" line too.
  for (const line of linesOf(text, start)) {
    if (/^x\s*=/i.test(line.text)) return parseRle(draft, line.offset)
    if (/^[^#]/.test(line.text)) break
  }
  return mark.endsWith('5') ? parseLife105(draft, start) : parseLife106(draft, start)
}

function parseUnmarked(draft: Draft): Pattern {
  const { text } = draft
  if (GOLLY_SCRIPT.test(text))
    throw new InputError('This is a Golly script, not a pattern. Run it in Golly and save the result as RLE.')
  if (RULE_HEADING.test(text))
    throw new InputError('This is a rule table, not a pattern. Keep it beside the patterns that need it.')
  let titles = 0
  let title: Line | undefined
  let firstBlock: number | undefined
  let commentedHeader: number | undefined
  let strayRule: number | undefined
  const parseFrom = (line: Line): Pattern | null => {
    if (APGCODE_LINE.test(line.text)) return parseApgcode(line.text)
    if (looksLikeRle(text, line)) return parseRle(draft, line.offset)
    if (!looksLikeRow(text, line, titles > 0)) return null
    if (firstBlock === undefined)
      return parsePlaintext(draft, (title && isDamagedRow(title, line) ? title : line).offset)
    return parseLife105(draft, titles > 0 ? firstBlock : 0)
  }
  for (const line of linesOf(text)) {
    if (line.text === '') continue
    // A header with no rule shows itself by the cells on the next line.
    const found = INLINE_HEADER.exec(
      text.slice(line.offset, line.offset + line.text.length + (/y *= *\d+$/i.test(line.text) ? 80 : 0)),
    )
    const header = found && found.index < line.text.length ? found : null
    if (/^[#!]/.test(line.text)) {
      if (/^#[PRr](?![a-z])/.test(line.text)) firstBlock ??= line.offset
      if (header && line.text.includes('!', header.index)) commentedHeader ??= line.offset + header.index
      continue
    }
    if (header) return parseRle(draft, line.offset + header.index)
    // After much prose, only a header is enough to go on.
    if (titles > MAX_TITLE_LINES) continue
    const pattern = parseFrom(line)
    // A rule in a title or a damaged header must not be passed over, or the pattern would run as Life.
    if (pattern && strayRule !== undefined)
      throw lineError(
        text,
        strayRule,
        'gives a rule, but is not a header such as "x = 3, y = 3, rule = B3/S23"',
      )
    if (pattern) return pattern
    if (/rule\s*[=:(]/i.test(line.text)) strayRule ??= line.offset
    title = line
    titles++
  }
  if (commentedHeader !== undefined) return parseRle(draft, commentedHeader)
  throw new InputError(
    titles === 0
      ? 'This is not a pattern: it has comments but no cells.'
      : 'This is not a pattern in any known format. Simmer reads RLE, plaintext, Life 1.05 and 1.06, dblife, macrocell, MCell and apgcodes.',
  )
}

/** Whether most of `text` is `symbols`. A damaged row must reach its reader and be reported, not pass for a title. */
function isMostly(text: string, symbols: RegExp, share: number): boolean {
  const compact = text.slice(0, GLANCE).replace(/\s/g, '')
  return compact !== '' && (compact.match(symbols)?.length ?? 0) >= share * compact.length
}

function looksLikeRle(text: string, line: Line): boolean {
  const [body] = line.text.slice(0, GLANCE).split('!', 1)
  if (body.includes('$') && /^[\d.A-Xbo-z$]+$/.test(body) && /[A-Xboxyz]|\$$/.test(body)) return true
  if (!/[bo]/.test(body) || /[.*]/.test(body) || !isMostly(body, /[\dbo$]/g, 0.75)) return false
  return /\d[bo]|[$!]/.test(line.text) || text.includes('$', line.offset)
}

/** Whether what passed for a title has the shape of the row below it. */
function isDamagedRow(title: Line, row: Line): boolean {
  return (
    title.text.length === row.text.length && !/\s/.test(title.text) && isMostly(title.text, /[.O*]/g, 0.3)
  )
}

/** After a title, one row alone is more likely a rule or an ellipsis in prose. */
function looksLikeRow(text: string, line: Line, needsSecond: boolean): boolean {
  const isRow = (row: string): boolean => /[.…O*]|^o+$/.test(row) && isMostly(row, /[.…O*o]/g, 0.6)
  if (!isRow(line.text)) return false
  if (!needsSecond) return true
  for (const next of linesOf(text, line.offset + line.text.length)) {
    if (next.text !== '') return isRow(next.text)
  }
  return false
}
