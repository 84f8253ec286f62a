// A rule table inside a pattern file. RLE has it after the cells, where Golly and LifeViewer look for one. The other
// formats have it in comments. Either way it ends with a mark, and a comment at the top says so, so that a cut is noticed.
import { InputError } from '../../core/errors.ts'
import { type Rule, sourceOf } from '../../core/rule.ts'
import { lineNumber } from '../files/text.ts'

const END = '@END'
export const TABLE_NOTICE = `This file holds its rule table, up to the line ${END}.`

/** The comment for the top of a file, and the table's lines. Both are empty if the rule needs no table. */
export function embedTable(
  rule: Rule,
  commentMark: string,
  tableMark = commentMark,
): [notice: string, table: string] {
  const lines = sourceOf(rule)?.trimEnd().split('\n')
  if (!lines) return ['', '']
  return [`${commentMark}${TABLE_NOTICE}\n`, [...lines, END].map((line) => `${tableMark}${line}\n`).join('')]
}

export interface Parted {
  /** The file without its table. Every line keeps its number. */
  readonly text: string
  readonly table?: string
  readonly tableLine?: number
}

/** `patternAt` is where the pattern starts. A table that comes before it has a pattern among its notes, or was pasted first. */
export function partTable(whole: string, patternAt: number): Parted {
  const heading = whole.includes('@RULE') ? /^[^\S\r\n]*((?:#C|!) )?@RULE\b/m.exec(whole) : null
  const isPromised = whole.slice(0, 2 ** 23).includes(TABLE_NOTICE)
  const [start, mark] = [heading?.index ?? whole.length, heading?.[1]]
  const end = whole.indexOf(END, start)
  if (isPromised && end < 0)
    throw new InputError(`The file is cut short: its rule table should end with the line ${END}.`)
  if (!heading || (mark && !isPromised)) return { text: whole }
  const tableLine = lineNumber(whole, start)
  if (!mark && start > patternAt) return { text: whole.slice(0, start), table: whole.slice(start), tableLine }
  if (!mark) return { text: whole, table: whole.slice(start, patternAt), tableLine }
  const table = whole.slice(start, end)
  const text = whole.slice(0, start) + table.replace(/^.+/gm, mark) + whole.slice(end + END.length)
  return { text, table: table.replace(/^[ \t]*(#C|!) /gm, ''), tableLine }
}
