import { boxOf, type CensusReport, type ObjectGroup } from '../../analysis/census/report.ts'
import { intersect } from '../../core/rect.ts'
import type { Moment } from '../../document/timeline.ts'
import { type Camera, visibleRect } from '../../view/camera.ts'
import { svg } from '../kit/dom.ts'
import { createOverlay, outline } from '../kit/overlay.ts'

const MAX_HIGHLIGHTS = 5000

/** A census, and the board that it is true of. */
export interface Census {
  readonly report: CensusReport
  readonly moment: Moment
}

/** One object of a census. */
export interface Found extends Census {
  readonly group: ObjectGroup
  readonly index: number
}

function outlineKin({ report, group }: Found, camera: Camera): string {
  const [view, paths] = [visibleRect(camera), [] as string[]]
  for (let i = 0; i < group.count && paths.length < MAX_HIGHLIGHTS; i++) {
    const box = boxOf(report, group, i)
    if (intersect(box, view)) paths.push(outline(camera, box, 3))
  }
  return paths.join('')
}

/** Returns a function that outlines an object on the board, and more faintly the others of its kind. */
export function createHighlights(board: HTMLElement): (found: Found | null, camera: Camera) => void {
  const [kin, chosen] = [svg('path', { class: 'kin' }), svg('path', { class: 'chosen' })]
  createOverlay(board, kin, chosen)
  return (found, camera) => {
    kin.setAttribute('d', found ? outlineKin(found, camera) : '')
    chosen.setAttribute('d', found ? outline(camera, boxOf(found.report, found.group, found.index), 6) : '')
  }
}
