// Pictures drawn with other symbols than plaintext's: # and ., b and o, or 0 and 1 in JSON or CSV.
const [DEAD, LIVE] = ['.-_0b·□░⬜', '#xXoO*1@+■█▓●⬛']
const PLAINTEXT = '.oO*'
/** Longer text is a file that a program wrote in a proper format. */
const MAX_LENGTH = 2 ** 24

const PUNCTUATION = /[\s,;[\]{}()"']|\ufe0f/g
const anyOf = (symbols: string): string => `[${symbols.replace('-', '\\-')}]`
const ROW = new RegExp(`^${anyOf(DEAD + LIVE)}+$`)

/** If the text is a picture in one symbol for live cells and one for dead, the same in plaintext. Otherwise null. */
export function asPlaintext(text: string): string | null {
  if (text.length > MAX_LENGTH || /^[^#!\n]*\$/m.test(text)) return null
  // A matrix may be on one line, or have a line for each number.
  const isMatrix = /^\s*\[\s*\[/.test(text)
  const lines = (isMatrix ? text.replace(/\s/g, '').replaceAll(']', '\n') : text).split('\n')
  const bare = lines.map((line) => line.replace(PUNCTUATION, ''))
  const rows = bare.filter((line) => ROW.test(line))
  const all = rows.join('')
  const [dead, live] = [DEAD, LIVE].map((symbols) =>
    symbols.split('').filter((symbol) => all.includes(symbol)),
  )
  if (
    live.length !== 1 ||
    dead.length > 1 ||
    [...dead, ...live].every((symbol) => PLAINTEXT.includes(symbol))
  )
    return null
  // One row among other text is a divider, and pairs of numbers are more likely coordinates.
  if (rows.length === 1 && (all.length < 3 || bare.some((line) => line !== '' && line !== all))) return null
  if (live[0] === '1' && rows.every((row) => row.length === 2) && /\d[ ,]+\d/.test(text)) return null

  const symbols = new RegExp(anyOf([...dead, ...live].join('')), 'g')
  // A row with a stray symbol is rewritten too, so that it is reported, and not taken for a title.
  const isRow = (line: string): boolean =>
    line.replace(symbols, '').length <= line.length / 2 && !/[a-z]{2}/i.test(line.replace(symbols, '.'))
  return lines
    .map((line, i) =>
      isRow(bare[i]) ? bare[i].replace(symbols, (symbol) => (symbol === live[0] ? 'O' : '.')) : line,
    )
    .join('\n')
}
