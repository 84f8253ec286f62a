// Plaintext (.cells). It has no field for a rule or a position, so Simmer keeps those in comments.
import { forEachCell, measure } from '../../core/cells.ts'
import type { Pattern } from '../../core/pattern.ts'
import { centredRect, rect } from '../../core/rect.ts'
import { boardAround, LIFE, spellWorld } from '../../core/rule.ts'
import { type Bytes, utf8 } from '../files/bytes.ts'
import { type Line, linesOf, nameSymbol } from '../files/text.ts'
import { ruleNamed } from '../rules/names.ts'
import { CAVEATS } from './caveats.ts'
import type { Draft } from './draft.ts'
import { embedTable } from './embedded-table.ts'
import { checkOutputSize, noteLines } from './output.ts'

const [DOT, STAR, UPPER_O, LOWER_O, ELLIPSIS, LF] = Array.from('.*Oo…\n', (symbol) => symbol.charCodeAt(0))

/** Reads the picture whose first row starts at `start`. Before it, only comments count. */
export function parsePlaintext(draft: Draft, start: number): Pattern {
  const { text } = draft
  draft.hasRows = true
  let first: Line | undefined
  let unevenAt = -1
  let hasDots = false
  let [width, y] = [0, 0]
  let previous = ''
  for (const line of linesOf(text)) {
    const isApart = previous === '' || line.indent !== first?.indent
    if (first && draft.name && /^!name:/i.test(line.text)) {
      draft.warn(CAVEATS.firstOnly)
      break
    }
    // A row of cells that starts with # is no comment.
    if (/^[!#]/.test(line.text) && !(first && /^#[#O*]*\.[#.O*]*$/.test(line.text))) readComment(draft, line)
    else if (line.text === '') y += first ? 1 : 0
    else if (first && (isApart || line.text === '--') && isSignOff(text, line)) break
    else if (line.offset >= start) {
      first ??= line
      if (line.indent !== first.indent && unevenAt < 0) unevenAt = line.offset
      hasDots ||= /[.…]/.test(line.text)
      for (const row of line === first ? splitJoinedRows(text, line) : [line])
        width = Math.max(width, addRow(draft, row, 0, y++))
    }
    previous = line.text
  }
  if (unevenAt >= 0 && !hasDots)
    draft.fail(unevenAt, 'seems to use spaces for dead cells, where plaintext has "."')
  const board = boardAround(draft.world, rect(0, 0, width, y))
  if (board && !draft.position) {
    const { x, y: top } = centredRect(Math.min(width, Number(board.width)), Math.min(y, Number(board.height)))
    draft.position = [x, top]
  }
  return draft.finish()
}

/** Whether a line starts the words that close a message. With rows still to come, it is a damaged row. */
function isSignOff(text: string, line: Line): boolean {
  return (
    /^--$|^[^.*]*[a-np-wyz]{2}/i.test(line.text) && !/^[ \t]*[.O*]+[ \t]*$/m.test(text.slice(line.offset))
  )
}

/** A picture on one line, with spaces between runs of cells, lost its line breaks in a paste. */
function splitJoinedRows(text: string, line: Line): Line[] {
  const isJoined = /\S\S +\S\S/.test(line.text) && text.slice(line.offset).trimEnd() === line.text
  if (!isJoined) return [line]
  return Array.from(line.text.matchAll(/\S+/g), (row) => ({
    ...line,
    text: row[0],
    offset: line.offset + row.index,
  }))
}

function readComment(draft: Draft, line: Line): void {
  const [, field = '', value = ''] = /^!(name|author|rule) *[:=]\s*(.*)/i.exec(line.text) ?? []
  // One word must be a rule. Several may be a rule's name, or only a remark.
  const rule = /rule/i.test(field) ? value.replace(/\(.*/, '').trim() : ''
  if (/name/i.test(field) && !draft.name) draft.name = value
  else if (/author/i.test(field) && !draft.author) draft.author = value
  else if (/^\S+$/.test(rule) || (rule && ruleNamed(rule))) draft.setRule(rule, line.offset)
  else if (line.text.startsWith('!CXRLE')) draft.setPlace(line)
  else if (line.text.startsWith('#')) draft.addHashLine(line.text)
  else draft.addComment(line.text.slice(1))
}

/** Adds a row of `.` and `O` or `*` whose first cell is (left, y), and returns its width. */
export function addRow(draft: Draft, { text, offset }: Line, left: number, y: number): number {
  let x = left
  let run = 0
  for (let i = 0; i <= text.length; i++) {
    const code = i < text.length ? text.charCodeAt(i) : DOT
    if (code === UPPER_O || code === STAR || code === LOWER_O) {
      run++
      continue
    }
    if (code !== DOT && code !== ELLIPSIS)
      draft.fail(offset, `has ${nameSymbol(text, i)} in a row of cells, which may hold only ".", "O" and "*"`)
    if (run > 0) draft.addRun(x, y, run, 1, offset)
    // Word processors turn three dots into an ellipsis.
    x += run + (code === DOT ? 1 : 3)
    run = 0
  }
  return x - left - 1
}

export function writePlaintext(pattern: Pattern): Bytes {
  const { cells, rule, generation } = pattern
  const bounds = measure(cells).bounds ?? rect(0, 0, 1, 1)
  const world = spellWorld(pattern)
  const isPlaced =
    (pattern.grid ?? pattern.strip ?? null) !== null ||
    bounds.x !== 0n ||
    bounds.y !== 0n ||
    generation !== 0n
  const header = utf8(
    noteLines(pattern, { name: '!Name: ', author: '!Author: ', comment: '! ' }) +
      embedTable(rule, '! ').join('') +
      (world === LIFE.name ? '' : `!Rule: ${world}\n`) +
      (isPlaced ? `!CXRLE Pos=${bounds.x},${bounds.y} Gen=${generation}\n` : ''),
  )
  const stride = Number(bounds.width) + 1
  const size = header.length + stride * Number(bounds.height)
  checkOutputSize('plaintext', size)
  const bytes = new Uint8Array(size).fill(DOT)
  bytes.set(header)
  for (let at = header.length + stride - 1; at < size; at += stride) bytes[at] = LF
  forEachCell(cells, bounds, (x, y) => {
    bytes[header.length + y * stride + x] = UPPER_O
  })
  return bytes
}
