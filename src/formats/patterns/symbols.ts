// Pictures drawn with other symbols than plaintext's, such as # and ., and grids from spreadsheets or JSON.
import { dsvFormat } from 'd3-dsv'
import { InputError, quote } from '../../core/errors.ts'

const [DEAD, LIVE] = ['.-_0b·□░⬜', '#xXoO*1@+■█▓●⬛']
const PLAINTEXT = '.oO*'
/** Longer text is a file that a program wrote in a proper format. */
const MAX_LENGTH = 2 ** 24
const PUNCTUATION = /[\s,;[\]{}()"']|\ufe0f/g

const anyOf = (symbols: string): string => `[${symbols.replace('-', '\\-')}]`
const SHEET_ERROR = /^#([A-Z/0]+[!?]|N\/A)$/
const ROW = new RegExp(`^${anyOf(DEAD + LIVE)}+$`)
const SYMBOL = new RegExp(`^${anyOf(DEAD + LIVE)}\ufe0f?$`)

/** If the text is a picture in one symbol for live cells and one for dead, the same in plaintext. Otherwise null. */
export function asPlaintext(text: string): string | null {
  if (text.length > MAX_LENGTH || /^[^#!\n]*\$/m.test(text)) return null
  return fromSheet(text) ?? fromSymbols(text)
}

/** The symbol for live cells, if the others are all one symbol for dead ones. */
function liveSymbolIn(cells: string): string | undefined {
  const [dead, live] = [DEAD, LIVE].map((symbols) =>
    symbols.split('').filter((symbol) => cells.includes(symbol)),
  )
  return live.length === 1 && dead.length <= 1 ? live[0] : undefined
}

/** A spreadsheet's grid has a cell in each field, and a blank one is dead. Titles may stand above it, and notes below. */
function fromSheet(text: string): string | null {
  const delimiter = ['\t', ';', ','].find((each) =>
    text.split('\n', 100).some((line) => isSheetRow(line.split(each))),
  )
  if (!delimiter || /^\s*[[{(]/m.test(text)) return null
  const rows = text.split('\n').map((line) => (dsvFormat(delimiter).parseRows(line)[0] ?? []).map(cellOf))
  const isCells = (row: string[]): boolean =>
    row.some((field) => SYMBOL.test(field)) && (SHEET_ERROR.test(row[0]) || !/^[!#]./.test(row[0]))
  const isHeading = (row: string[]): boolean =>
    row.length > 3 && row.slice(1).every((field, i) => Number(field) === Number(row[1]) + i)
  const [first, last] = [
    rows.findIndex((row) => isCells(row) && !isHeading(row)),
    rows.findLastIndex(isCells),
  ]
  const grid = first < 0 ? [] : rows.slice(first, last + 1)
  const fields = grid.flat().filter(Boolean)
  const symbols = fields.filter((field) => SYMBOL.test(field))
  const live = liveSymbolIn(symbols.join(''))
  // Pairs of numbers are more likely coordinates.
  if (!live || symbols.length < fields.length / 2 || (live === '1' && grid.every((row) => row.length === 2)))
    return null
  const lines = grid.map((row, y) => {
    const stray = row.findIndex((field) => field !== '' && !SYMBOL.test(field))
    if (stray >= 0)
      throw new InputError(
        `Line ${first + y + 1} has ${quote(row[stray])} in column ${stray + 1}, where a cell must be ${live} or dead.`,
      )
    return row.map((field) => (field.startsWith(live) ? 'O' : '.')).join('') || '.'
  })
  return lines.join('\n')
}

function isSheetRow(fields: string[]): boolean {
  const filled = fields.map((field) => cellOf(field.replaceAll('"', ''))).filter(Boolean)
  return fields.length > 1 && filled.length > 0 && filled.every((field) => SYMBOL.test(field))
}

/** Spreadsheets may write a number with decimals, or as a truth value. */
function cellOf(field: string): string {
  return field
    .trim()
    .replace(/^([01])[.,]0+$/, '$1')
    .replace(/^true$/i, '1')
    .replace(/^false$/i, '0')
}

function fromSymbols(text: string): string | null {
  // A matrix may be on one line, or have a line for each number.
  const isMatrix = /^\s*\[\s*\[/.test(text)
  const lines = (isMatrix ? text.replace(/\s/g, '').replaceAll(']', '\n') : text).split('\n')
  const bare = lines.map((line) => line.replace(PUNCTUATION, ''))
  const rows = bare.filter((line) => ROW.test(line))
  const all = rows.join('')
  const live = liveSymbolIn(all)
  const used = (DEAD + LIVE).split('').filter((symbol) => all.includes(symbol))
  const isSpaced = lines.some(
    (line) => /^(\S )+\S$/.test(line.trim()) && line.includes('.') && line.includes(live ?? ''),
  )
  if (!live || (!isSpaced && used.every((symbol) => PLAINTEXT.includes(symbol)))) return null
  // One row among other text is a divider, and pairs of numbers are more likely coordinates.
  if (rows.length === 1 && (all.length < 3 || bare.some((line) => line !== '' && line !== all))) return null
  if (live === '1' && rows.every((row) => row.length === 2) && /\d[ ,]+\d/.test(text)) return null
  const symbols = new RegExp(anyOf(used.join('')), 'g')
  // A row with a stray symbol is rewritten too, so that it is reported, and not taken for a title.
  const isRow = (line: string): boolean =>
    line.replace(symbols, '').length <= line.length / 2 && !/[a-z]{2}/i.test(line.replace(symbols, '.'))
  return lines
    .map((line, i) =>
      isRow(bare[i]) ? bare[i].replace(symbols, (symbol) => (symbol === live ? 'O' : '.')) : line,
    )
    .join('\n')
}
