// Reads what comes before the cells of an RLE file: its `#` lines and its header.
import { quote } from '../../core/errors.ts'
import { type Draft, parsePair } from './draft.ts'
import { type Line, lineEnd, linesOf } from '../files/text.ts'

const SIZE = /x\s*=\s*(-?\d{1,300})[\s,;]*y\s*=\s*(-?\d{1,300})/iy
const FIELD = /[\s,;]*([a-z]{1,20})(?:\s*=|(?<=rule) *:)[^\S\r\n]*/iy
/** What follows a value on the header's line: another field, a comment (but `,N#` is a neighbourhood), or a body whose line breaks were lost. */
const VALUE_END =
  /[,;]\s*[a-zA-Z]+\s*=|(?<!, ?[Nn])#|\s(?:[\d.A-Xb-z]*[$!]|[\d.A-Xbo-y]{20}|\d*[bo][\dbo]*\s|\d+\s+\d*[bo][\dbo$!])/
const MAX_VALUE_LENGTH = 600
/** The value of a `rule =` that ended its line: a word on the next line that is not a run of cells. */
const WRAPPED_RULE = /\s+(?![\d.A-Xbo]+\s)[^\s$!#]{1,400}(?=\s)/y
/** A line above the header that gives the rule and nothing else. */
const RULE_TITLE = /^rule\s*[=:]\s*(\S+?),?$/i

export interface Header {
  /** The width and height that it states, or null if there is no header. */
  readonly size: readonly [number, number] | null
  /** The offset at which the cells start. */
  readonly end: number
}

/** Reads the header at `start`, if there is one, and the `#` lines on either side of it. */
export function readHeader(draft: Draft, start: number): Header {
  for (const line of linesOf(draft.text, 0, start)) readNotes(draft, line, start)
  const { size, end } = readFields(draft, start)
  for (const line of linesOf(draft.text, end)) {
    if (line.text.startsWith('#')) readNote(draft, line)
    else if (line.text !== '') return { size, end: line.offset }
  }
  return { size, end }
}

/** Notes that share the header's line were on lines of their own before they were pasted. */
function readNotes(draft: Draft, line: Line, start: number): void {
  const rule = RULE_TITLE.exec(line.text)?.[1]
  if (rule) return draft.setRule(rule, line.offset)
  const joined = lineEnd(draft.text, line.offset) >= start
  for (const text of joined ? line.text.split(/\s(?=#[A-Zcr])/, 1000) : [line.text]) {
    if (text.startsWith('#')) readNote(draft, { ...line, text })
  }
}

function readNote(draft: Draft, line: Line): void {
  const corner = /^#[PR]/.test(line.text) && parsePair(line.text.slice(2).trim())
  if (/^#CXRLE/i.test(line.text)) draft.setPlace(line)
  else if (corner) draft.position ??= corner
  else draft.readHashLine(line)
}

function readFields(draft: Draft, start: number): Header {
  const { text } = draft
  const matchAt = (expression: RegExp, offset: number): RegExpExecArray | null => {
    expression.lastIndex = offset
    return expression.exec(text)
  }
  const size = matchAt(SIZE, start)
  if (!size && /^x\s*=/i.test(text.slice(start, start + 20)))
    draft.fail(start, 'is not a header such as "x = 3, y = 3, rule = B3/S23"')
  if (!size) return { size: null, end: start }
  let end = start + size[0].length
  for (let field; (field = matchAt(FIELD, end));) {
    end += field[0].length
    const [rest] = text.slice(end, end + MAX_VALUE_LENGTH).split(/[\r\n]/, 1)
    const value = rest.slice(0, VALUE_END.exec(rest)?.index) || (matchAt(WRAPPED_RULE, end)?.[0] ?? '')
    const rule = value.trim().replace(/^["']|["',;\s]+$/g, '')
    if (/^rules?$/i.test(field[1])) {
      if (rule) draft.setRule(rule, end)
    } else if (!/^-?\d+$/.test(rule)) draft.fail(end, `has the unknown header field ${quote(field[1])}`)
    end += value.length
  }
  return { size: [Number(size[1]), Number(size[2])], end: end + (/[,;]/.test(text.charAt(end)) ? 1 : 0) }
}
