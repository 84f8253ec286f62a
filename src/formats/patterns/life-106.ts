// Life 1.06: one `x y` pair for each live cell.
import { quote } from '../../core/errors.ts'
import type { Pattern } from '../../core/pattern.ts'
import { type Draft, parsePair } from './draft.ts'
import { linesOf } from '../files/text.ts'

export function parseLife106(draft: Draft, start: number): Pattern {
  const { text } = draft
  for (const line of linesOf(text, start)) {
    if (line.text === '' || /^#Life\s*1/i.test(line.text)) continue
    if (line.text.startsWith('#')) draft.readHashLine(line)
    else {
      const cell =
        parsePair(line.text) ?? draft.fail(line.offset, `is not a pair of integers: ${quote(line.text)}`)
      // Cells are measured from the first, which may be any distance from the origin.
      const origin = (draft.position ??= cell)
      draft.addRun(Number(cell[0] - origin[0]), Number(cell[1] - origin[1]), 1, 1, line.offset)
    }
  }
  draft.requireCells(start)
  return draft.finish()
}
