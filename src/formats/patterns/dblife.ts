// David Bell's dblife: plaintext whose dots and Os may have counts, after a command such as "3k2h@!" that gives its place.
import type { Pattern } from '../../core/pattern.ts'
import { linesOf, nameSymbol } from '../files/text.ts'
import { type Draft } from './draft.ts'

const COMMAND = /^(?:\d{0,15}[hjkl]){0,4}@!?$/

export function isDblife(text: string): boolean {
  let hasCounts = false
  for (const line of linesOf(text)) {
    if (COMMAND.test(line.text)) return true
    if (line.text.startsWith('!')) continue
    if (/[^\d.O]|\d$/.test(line.text)) return false
    hasCounts ||= /\d/.test(line.text)
  }
  return hasCounts && text.includes('O')
}

export function parseDblife(draft: Draft): Pattern {
  const { text } = draft
  let y = 0
  for (const line of linesOf(text)) {
    if (line.text.startsWith('!')) draft.addComment(line.text.slice(1))
    if (line.text.startsWith('!') || COMMAND.test(line.text) || (line.text === '' && y === 0)) continue
    let x = 0
    for (const { 1: count, 2: symbol, index } of line.text.matchAll(/(\d*)(\D|\d$)/g)) {
      if (symbol !== '.' && symbol !== 'O')
        draft.fail(
          line.offset,
          `has ${nameSymbol(line.text, index + count.length)} where dblife has only ".", "O" and counts`,
        )
      const length = Number(count || 1)
      if (symbol === 'O') draft.addRun(x, y, length, 1, line.offset)
      x += length
    }
    y++
  }
  draft.requireCells(0)
  return draft.finish()
}
