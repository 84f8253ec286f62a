// Life 1.05: blocks of `.` and `*` rows, each placed by a `#P` line.
import type { Pattern } from '../../core/pattern.ts'
import { type Draft, parsePair } from './draft.ts'
import { addRow } from './plaintext.ts'
import { linesOf } from '../files/text.ts'

export function parseLife105(draft: Draft, start: number): Pattern {
  const { text } = draft
  let [left, y] = [0, 0]
  let hasRows = false
  for (const line of linesOf(text, start)) {
    if (/^#P(?![a-z])|^#p\s*-?\d/.test(line.text)) {
      const corner =
        parsePair(line.text.slice(2).trim() || '0 0') ??
        draft.fail(line.offset, 'needs a pair of integers after #P')
      // Blocks are measured from the first, which may be any distance from the origin.
      const origin = (draft.position ??= hasRows ? [0n, 0n] : corner)
      left = Number(corner[0] - origin[0])
      y = Number(corner[1] - origin[1])
    } else if (line.text.startsWith('#')) {
      if (!/^#Life\s*1/i.test(line.text)) draft.readHashLine(line)
    } else if (line.text !== '') {
      addRow(draft, line, left, y++)
      hasRows = true
    }
  }
  draft.requireCells(start)
  return draft.finish()
}
