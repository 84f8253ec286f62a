// Reads run-length encoded patterns. rle-writer.ts writes them.
import type { Cells } from '../../core/cells.ts'
import { gridRect, stripRect } from '../../core/grid.ts'
import type { Pattern } from '../../core/pattern.ts'
import { centredRect } from '../../core/rect.ts'
import { lineEnd, lineNumber, linesOf, nameSymbol } from '../files/text.ts'
import { MAX_RLE_SIDE } from '../limits.ts'
import { CAVEATS } from './caveats.ts'
import type { Draft } from './draft.ts'
import { type Header, readHeader } from './rle-header.ts'

const SECOND_HEADER = /^[ \t]*x *= *\d+[ ,]*y *=/im

const [ZERO, NINE, DOT, HASH, BANG, DOLLAR, SPACE, A, X, LOWER_A, B, O, P, LOWER_X, Y, Z] = Array.from(
  '09.#!$ AXabopxyz',
  (symbol) => symbol.charCodeAt(0),
)
/** The states that the letters A to X stand for, and that each prefix from p to y adds. */
export const STATE_LETTERS = 24

/** Reads the RLE whose header, or else body, starts at `start`. Before it, titles are passed over. */
export function parseRle(draft: Draft, start: number): Pattern {
  const header = readHeader(draft, start)
  draft.hasRows = true
  readCommentary(draft, readBody(draft, header))
  const { size } = header
  if (!size) draft.requireCells(start)
  const { grid, strip } = draft.world
  if (strip && !draft.position) {
    const fits = size?.every((side) => side > 0) && size[strip.along === 'x' ? 1 : 0] <= strip.size
    const { x, y } = size && fits ? centredRect(size[0], size[1]) : stripRect(strip, centredRect(0, 0))
    draft.position = [x, y]
  }
  if (grid && !draft.position) {
    // Golly centres the size that the header states, if it fits.
    const fits = size?.every((side, i) => side > 0 && side <= [grid.width, grid.height][i])
    const { x, y } = size && fits ? centredRect(size[0], size[1]) : gridRect(grid)
    draft.position = [x, y]
  }
  return draft.finish(undefined, (cells) => readSnippet(draft, cells))
}

/** The cells of some RLE with no header, under the rule of the pattern whose script has them. */
function readSnippet(outer: Draft, cells: string): Cells {
  const draft = outer.forSnippet(`${cells}!`)
  readBody(draft, { size: null, end: 0 })
  return draft.buildRuns()
}

/** Keeps what follows the `!` as comments, as far as any second pattern, whose name and author are not this one's. */
function readCommentary(draft: Draft, start: number): void {
  const rest = draft.text.slice(start)
  const second = SECOND_HEADER.exec(rest)
  if (second) draft.warn(CAVEATS.firstOnly)
  for (const { text } of linesOf(rest, 0, second?.index)) {
    if (!text.startsWith('#')) draft.addComment(text)
    else if (!second || !/^#[NO]\s/.test(text)) draft.addHashLine(text)
  }
}

/** Adds the cells and returns the offset after the `!`. This loop sees every character of a large file. */
function readBody(draft: Draft, { size, end: start }: Header): number {
  const { text } = draft
  const oddLetters = new Map<number, number>()
  let x = 0
  let y = 0
  let width = 0
  let count = -1
  let at = start
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code >= ZERO && code <= NINE) {
      count = (count < 0 ? 0 : count * 10) + (code - ZERO)
      if (count > MAX_RLE_SIDE) draft.tooLarge(at, 'a run count is over the limit of 2^48')
      continue
    }
    if (code <= SPACE) continue
    let state = 0
    if (code === O) state = 1
    else if (code !== B && code !== DOT && code !== DOLLAR) {
      if (code === BANG) break
      if (code === HASH) {
        const end = lineEnd(text, at)
        draft.addHashLine(text.slice(at, end))
        at = end
        continue
      }
      if (code >= A && code <= X) state = draft.stateFor(code - A + 1, at)
      else if (code >= LOWER_A && code <= Z) {
        const next = code >= P && code <= Y ? skipSpace(text, at + 1) : at
        const letter = text.charCodeAt(next)
        if (letter >= A && letter <= X) {
          state = draft.stateFor((code - P + 1) * STATE_LETTERS + letter - A + 1, at)
          at = next
        } else {
          state = 1
          if (code < LOWER_X && !oddLetters.has(code)) oddLetters.set(code, at)
        }
      } else if (/\s/.test(text[at])) continue
      else break
    }
    if (count === 0) draft.fail(at, 'has a run count of 0')
    const length = count < 0 ? 1 : count
    count = -1
    if (code === DOLLAR) {
      width = Math.max(width, x)
      x = 0
      y += length
    } else {
      if (state !== 0) draft.addRun(x, y, length, state, at)
      x += length
    }
  }
  // Some files mark live cells with x, y, z or another letter or two. More, or a row that they make too long, is prose.
  const closed = text.charCodeAt(at) === BANG
  const [firstOdd] = oddLetters.values()
  const fits = !size?.[0] || Math.max(width, x) <= size[0]
  const stray = oddLetters.size > (closed && fits ? 2 : 0) ? firstOdd : at
  if (stray < text.length && text.charCodeAt(stray) !== BANG)
    draft.fail(
      stray,
      `has ${nameSymbol(text, stray)} among the cells, where RLE has only b, o, $, ! and counts`,
    )
  if (!closed && count >= 0)
    draft.incomplete(
      `Line ${lineNumber(text, text.trimEnd().length)} ends in a run count: the file is cut short.`,
    )
  if (!closed && x === 0 && y === 0) draft.fail(start, 'has no cells after it: the file is cut short')
  if (!closed && count < 0 && size && y + (x > 0 ? 1 : 0) < size[1])
    draft.incomplete('The file is cut short: it has no closing "!", and fewer rows than its header states.')
  return at + 1
}

function skipSpace(text: string, offset: number): number {
  let at = offset
  while (text.charCodeAt(at) <= SPACE) at++
  return at
}
