// Golly's four ways to put cells on a board.
import { type Cells, measure } from '../../core/cells.ts'
import { without } from '../../core/compare.ts'
import type { Edit } from '../../core/engine.ts'

export const PASTE_MODES = { Or: 'or', Copy: 'copy', Xor: 'xor', And: 'and' } as const
export type PasteMode = (typeof PASTE_MODES)[keyof typeof PASTE_MODES]

/** `under` is what the board has in the cells' box. */
export function pasteEdits(mode: PasteMode, cells: Cells, under: Cells): Edit[] {
  const edits: Record<PasteMode, () => Edit[]> = {
    or: () => [{ kind: 'paint', cells }],
    copy: () => [
      { kind: 'clear', rect: measure(cells).bounds! },
      { kind: 'paint', cells },
    ],
    xor: () => [
      { kind: 'erase', cells },
      { kind: 'paint', cells: without(cells, under) },
    ],
    and: () => [{ kind: 'erase', cells: without(under, cells) }],
  }
  return edits[mode]()
}
