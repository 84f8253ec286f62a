import { clamp } from '../../core/bits.ts'
import { LIFE } from '../../core/rule.ts'
import { fillsSpace } from '../../core/rules/background.ts'
import { blankDocument, patternDocument, patternIn } from '../../document/document.ts'
import { openDocument } from '../files/opening.ts'
import { changeWorld, offerUndo } from '../app/actions.ts'
import type { App } from '../app/app.ts'

const BLANK_BOARD_SPEED = 10
/** The view has room for two guns side by side, as far as these zooms allow. */
const [CELLS_ACROSS, MIN_ZOOM, MAX_ZOOM] = [100, 4.5, 12]

/** An empty plane under the current rule. That may have come with a file, so any rule but Life is pointed out. */
export async function openBlankBoard(app: App): Promise<void> {
  const { rule, grid } = app.session.world
  const { width, pixelRatio } = app.camera
  const zoom = clamp(Math.floor(width / CELLS_ACROSS) / pixelRatio, MIN_ZOOM, MAX_ZOOM)
  const view = { x: 0n, y: 0n, fractionX: 0.5, fractionY: 0.5, zoom }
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

/** Makes a new board that starts from this one as it is now. The old one, with its past, stays among the saved drawings. */
export async function makeStart(app: App): Promise<void> {
  await app.send(async (run) => {
    const { document: doc } = app.session
    const start = patternDocument(patternIn(doc, await run.engine.read()))
    return { type: 'open', document: { ...start, view: doc.view, speed: doc.speed, isModified: true } }
  })
  offerUndo(app, 'Restart now comes back to here.', () => true)
}
