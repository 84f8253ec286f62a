import { effect } from '@preact/signals-core'
import { button, el, note, row } from '../kit/dom.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { createRunChart } from './run-chart.ts'

/** Starts a twin, and charts its difference from the board. */
export function createTwinSection(app: App): Feature {
  const chart = createRunChart(app, 'differing')
  const start = async (): Promise<void> => (await app.guides.open('twin')).start()
  effect(() => void (chart.element.hidden = !app.session.timeline.twin))
  const element = el(
    'div',
    {},
    note(
      'A twin of the board runs in step with it, with one cell flipped. Where the two differ, the cells light up.',
    ),
    row(button('Start a twin', () => app.attempt(start), 'primary')),
    chart.element,
  )
  return { element, setShown: (shown) => chart.setShown(shown) }
}
