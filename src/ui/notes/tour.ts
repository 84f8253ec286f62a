import { computed, effect, signal } from '@preact/signals-core'
import type { Stop } from '../../core/notes.ts'
import { maxBig } from '../../core/rect.ts'
import { firstGeneration } from '../../document/timeline.ts'
import { watch } from '../../session/watch.ts'
import { goTo } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import { el, setText } from '../kit/dom.ts'
import { plural } from '../kit/format.ts'
import { frameInClearArea } from './clear-area.ts'
import type { NotesState } from './state.ts'

/** Goes to a stop's view and generation. */
export function visit(app: App, { box, generation }: Stop): Promise<void> {
  app.navigator.glide(frameInClearArea(app, box))
  return goTo(app, maxBig(generation, firstGeneration(app.session.timeline)))
}

/** The sentence of the current stop, and the buttons that step through them. With an `invitation`, only a button that says so shows at first. */
export function createTour(
  { app, notes }: NotesState,
  invitation?: string,
): { sentence: HTMLElement; buttons: HTMLElement } {
  const stops = computed(() => notes.value.stops)
  /** -1 is before the first. */
  const wanted = signal(-1)
  const at = computed(() => Math.min(wanted.value, stops.value.length - 1))
  const go = (index: number): void => {
    if (index < 0) return
    wanted.value = index % stops.value.length
    app.attempt(() => visit(app, stops.value[at.value]))
  }
  const [count, text] = [el('b'), el('span')]
  const sentence = el('p', { className: 'sentence', role: 'status', ariaAtomic: 'true' }, count, text)
  const back = el('button', { type: 'button', className: 'filled', onclick: () => go(at.value - 1) }, 'Back')
  const next = el('button', { type: 'button', className: 'primary', onclick: () => go(at.value + 1) })
  const buttons = el('div', { className: 'row' }, back, next)
  effect(() => {
    const [{ length }, index] = [stops.value, at.value]
    const about = app.session.timeline.comments?.find((line) => line && !line.includes('[['))
    const isInviting = invitation !== undefined && index < 0
    buttons.hidden = length === 0
    sentence.hidden = length === 0 || isInviting
    back.hidden = isInviting
    setText(count, index < 0 ? `A tour of ${plural(length, 'stop')}. ` : `${index + 1} of ${length}. `)
    setText(text, index < 0 ? (about ?? '') : stops.value[index].text)
    setText(next, isInviting ? invitation : index === length - 1 ? 'Start again' : 'Next')
    // A disabled button would lose the focus.
    back.ariaDisabled = index > 0 ? null : 'true'
  })
  watch(
    () => app.session.timeline.origin,
    () => (wanted.value = -1),
  )
  return { sentence, buttons }
}
