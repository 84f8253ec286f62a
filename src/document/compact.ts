import { NO_CELLS } from '../core/cells.ts'
import { either, overlaid, without } from '../core/compare.ts'
import { isSoup } from '../core/engine.ts'
import { clipToGrid } from '../core/move-to-world.ts'
import { filled } from '../core/reshape.ts'
import { type Document, revised } from './document.ts'
import { splashCells } from './splash.ts'
import { hasWork, patternTimeline, type TimedEdit } from './timeline.ts'

/**
 * The same run, with each generation's work joined into one erasure and one painting, and the first generation's made
 * part of the start. That is shorter in a link, and leaves out what was drawn and then erased.
 */
export function compacted(doc: Document): Document {
  const edits: Omit<TimedEdit, 'revision'>[] = []
  let { origin } = doc
  for (let from = 0, to = 0; from < doc.edits.length; from = to) {
    const { generation } = doc.edits[from]
    while (doc.edits.at(to)?.generation === generation) to++
    const group = doc.edits.slice(from, to)
    if (!hasWork(group)) {
      edits.push(...group)
      continue
    }
    let [erased, painted] = [NO_CELLS, NO_CELLS]
    for (const { edit } of group) {
      if (edit.kind === 'sparks') {
        edits.push({ generation, edit })
        continue
      }
      const cells =
        edit.kind === 'clear' ? filled(edit.rect) : edit.kind === 'splash' ? splashCells(edit) : edit.cells
      if (edit.kind === 'paint' || edit.kind === 'splash') painted = overlaid(painted, cells)
      else [erased, painted] = [either(erased, cells), without(painted, cells)]
    }
    const { start, world } = origin
    if (!isSoup(start) && start.generation === generation) {
      const cells = clipToGrid(overlaid(without(start.cells, erased), painted), world)
      origin = patternTimeline({ ...world, cells, generation }).origin
    } else {
      if (erased.root) edits.push({ generation, edit: { kind: 'erase', cells: without(erased, painted) } })
      if (painted.root) edits.push({ generation, edit: { kind: 'paint', cells: painted } })
    }
  }
  return { ...doc, origin, edits: revised(edits), checkpoint: undefined, counts: undefined }
}
