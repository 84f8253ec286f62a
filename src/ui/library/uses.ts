// What can be done with a pattern from the library.
import type { Pattern } from '../../core/pattern.ts'
import { patternDocument } from '../../document/document.ts'
import type { App } from '../app/app.ts'
import { openDocument, refit } from '../files/opening.ts'
import { button } from '../kit/dom.ts'

export type Use = (app: App, pattern: Pattern) => Promise<void>

export const openPattern: Use = async (app, pattern) => {
  await openDocument(app, patternDocument(pattern))
  if (app.isCompact) app.sheets.close()
  await refit(app)
}

export const stampPattern: Use = async (app, pattern) => {
  app.sheets.close()
  ;(await app.drawing.open('editor')).float(pattern)
}

export function actionButton(app: App, label: string, name: string, run: () => unknown): HTMLElement {
  return Object.assign(
    button(label, () => app.attempt(run), 'filled'),
    { ariaLabel: `${label} ${name}` },
  )
}
