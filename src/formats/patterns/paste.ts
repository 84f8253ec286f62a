// Undoes what forums, mail and web pages do to a pattern. Every line keeps its number, for messages,
// unless markup stood for its line break.
import { decodeHTMLStrict } from 'entities/decode'
import { lineNumber } from '../files/text.ts'

/** Longer text is a file that a program wrote, and is not worth several more copies. */
const MAX_PASTE_LENGTH = 2 ** 22
/** How many opening tags and backticks are tried as the start of the pattern. */
const MAX_TAGS = 200

/** What follows the `x =` of a sentence such as "x = 5, y = 9 is where it starts". */
const SENTENCE = String.raw`-?\d+(?:,? *y *= *-?\d+)?[,.]? (?!rule|[bo]+ )[a-z]{2,} [a-z]`

/** The line that opens a pattern, in the formats that have one: its indent, then the mark. */
export const FORMAT_MARK = new RegExp(
  String.raw`^([^\S\r\n\u2028\u2029]*)(\[M2\]|#Life\s*1\.0[56]|#MCell|x[^\S\r\n]*=\s*(?!${SENTENCE})[-\d])`,
  'im',
)

const ENTITY = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z]{2,32});/i
const LINE_TAG = /<(?:br *\/?|\/p|\/div)>\n?/gi
const OTHER_TAG = /<(?:(?:p|div|span)(?: [^<>\n]{0,200})?|\/span)>/gi
const COMMENT_LINE = /^ *[#!].*/gm

const BLOCK_START =
  /\[(?:code|pre)(?:=[^\]\n]{0,40})?\]|<(?:code|pre)(?: [^<>\n]{0,200})?>|(?:```|~~~)(?:[`~]{0,80}[a-z]{0,20} {0,80}$)?|`/gim
const BLOCK_END = /\[\/(?:code|pre)\]|<\/(?:code|pre)>|~~~|`{3}|`(?<=[\w!.*\n]`)(?![\w`])(?<!^#.{0,80})/gim

/** What a block of cells with no header has, and a word that is set as code in prose does not. */
const CELLS = /[\w.][$!]|[\w.*#\]].*\n.*[\w.*#]|^\s*[.O*]{2,}\s*$|x[spq]\d+_/

export function tidyPaste(pasted: string): string {
  if (pasted.length > MAX_PASTE_LENGTH) return pasted
  const text = pasted
    .replaceAll('\0', '')
    .replace(/\r\r\n|\r\n?|[\u0085\u2028\u2029]/g, '\n')
    // Soft hyphens, zero-width spaces, direction marks and byte-order marks, then DOS's end-of-file mark.
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, '')
    .replaceAll('\x1a', '')
  const plain = withoutEscapes(withoutHtml(text)).replace(/^[ \t]{0,8}>[> ]*/gm, '')
  return unquote(codeBlock(plain) ?? plain)
}

/** Decodes a piece of a page's source. Markup in a file's comments alone is just their text. */
function withoutHtml(text: string): string {
  const outsideComments = text.replace(COMMENT_LINE, '')
  const isHtml =
    [ENTITY, LINE_TAG].some((markup) => outsideComments.search(markup) >= 0) ||
    (outsideComments.trim() === '' && text.search(LINE_TAG) >= 0)
  if (!isHtml) return text
  return decodeHTMLStrict(text.replace(LINE_TAG, '\n').replace(OTHER_TAG, '')).replaceAll('\u00a0', ' ')
}

/** Undoes the `\n` of a program's one-line string, and Markdown's backslashes outside comments. */
function withoutEscapes(text: string): string {
  const lines = text.trim().includes('\n') ? text : text.replace(/(?:\\r)?\\n/g, '\n')
  return lines.replace(/(^ *[#!].*)|\\([$!*#])/gm, '$1$2')
}

/** The first code block that holds a pattern, unless a pattern starts before it. */
function codeBlock(text: string): string | null {
  const mark = FORMAT_MARK.exec(text)?.index ?? Infinity
  let first: { start: number; inside: string } | undefined
  let chosen: typeof first
  BLOCK_START.lastIndex = 0
  for (let tags = 0; !chosen && tags < MAX_TAGS; tags++) {
    const open = BLOCK_START.exec(text)
    if (!open || open.index >= mark) break
    if (inComment(text, open.index)) continue
    const start = open.index + open[0].length
    BLOCK_END.lastIndex = start
    const close = BLOCK_END.exec(text)
    const inside = text.slice(start, close?.index).replace(/^<code>/i, '')
    if (CELLS.test(inside)) first ??= { start, inside }
    if (FORMAT_MARK.test(inside)) chosen = { start, inside }
    BLOCK_START.lastIndex = close ? BLOCK_END.lastIndex : text.length
  }
  const block = chosen ?? (mark === Infinity ? first : undefined)
  return block ? '\n'.repeat(lineNumber(text, block.start) - 1) + block.inside : null
}

/** Whether `offset` is on a comment line, or follows the `!` that closes an RLE body. */
function inComment(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - 2100), offset)
  return /(?:^|\n) *[#!][^\n]*$|[\d$bo][bo]!/.test(before)
}

/** Drops the quotation marks of a pattern copied from a program or a spreadsheet. */
function unquote(text: string): string {
  const trimmed = text.trim()
  return /^["“]/.test(trimmed) && /["”]$/.test(trimmed) && !/^"[^"\n]*"[,;\t]/.test(trimmed)
    ? text.replace(/["“]/, '').trimEnd().slice(0, -1)
    : text
}
