import { LIFE } from '../../core/rule.ts'
import { fillsSpace } from '../../core/rules/background.ts'
import { blankDocument } from '../../document/document.ts'
import { openDocument } from '../files/opening.ts'
import { changeWorld } from '../app/actions.ts'
import type { App } from '../app/app.ts'

const BLANK_BOARD_SPEED = 10

/** An empty plane under the current rule. That may have come with a file, so any rule but Life is pointed out. */
export async function openBlankBoard(app: App): Promise<void> {
  const { rule, grid } = app.session.world
  const view = { x: 0n, y: 0n, fractionX: 0.5, fractionY: 0.5, zoom: 22 }
  await openDocument(app, {
    ...blankDocument({ rule, grid: fillsSpace(rule) ? grid : null }),
    view,
    speed: BLANK_BOARD_SPEED,
  })
  if (rule.name !== LIFE.name)
    app.warn(`This board runs ${rule.name}, not Life.`, [
      'Use Life',
      () => app.attempt(() => changeWorld(app, { rule: LIFE.name })),
    ])
}
