import { boxOf, type CensusReport, type ObjectGroup } from '../../analysis/census/report.ts'
import { intersect } from '../../core/rect.ts'
import { visibleRect } from '../../view/camera.ts'
import type { App } from '../shell/app.ts'
import { svg } from '../kit/dom.ts'
import { createOverlay, outline } from '../kit/overlay.ts'

const MAX_HIGHLIGHTS = 5000

/** One object of a census. */
export interface Found {
  readonly report: CensusReport
  readonly group: ObjectGroup
  readonly index: number
}

/** Outlines an object on the board, and more faintly the others of its kind. Returns the function that picks it. */
export function createHighlights(app: App): (found: Found | null) => void {
  const { stage } = app.player.session
  const [kin, chosen] = [svg('path', { class: 'kin' }), svg('path', { class: 'chosen' })]
  let shown: Found | null = null

  const outlineKin = ({ report, group }: Found): string => {
    const [view, paths] = [visibleRect(stage.camera), [] as string[]]
    for (let i = 0; i < group.count && paths.length < MAX_HIGHLIGHTS; i++) {
      const box = boxOf(report, group, i)
      if (intersect(box, view)) paths.push(outline(stage.camera, box, 3))
    }
    return paths.join('')
  }
  const draw = (): void => {
    kin.setAttribute('d', shown ? outlineKin(shown) : '')
    chosen.setAttribute(
      'd',
      shown ? outline(stage.camera, boxOf(shown.report, shown.group, shown.index), 6) : '',
    )
  }
  createOverlay(app, kin, chosen)
  stage.moved.listen(draw)
  return (found) => {
    shown = found
    draw()
  }
}
