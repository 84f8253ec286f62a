import { effect } from '@preact/signals-core'
import { turingTableOf } from '../../machines/turing-reading.ts'
import { watch } from '../../session/watch.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { commandButton } from '../kit/command.ts'
import { button, el } from '../kit/dom.ts'
import { createCircuitPanel } from './circuit-panel.ts'
import { createEditPanel } from './edit-panel.ts'
import { hasControls, notesStateOf } from './state.ts'
import { createTour } from './tour.ts'

/** A board's stops, switches and truth table, or else the controls that edit its notes. */
export function create(app: App): Feature {
  const state = notesStateOf(app)
  const { notes, isEditing } = state
  const { sentence, buttons } = createTour(state)
  const edit = commandButton({ label: 'Edit the notes', icon: 'pencil' }, () => {
    isEditing.value = true
    keepFocus(done)
  })
  const done = button(
    'Done',
    () => {
      if (!hasControls(notes.value)) return app.guides.close()
      isEditing.value = false
      keepFocus(edit)
    },
    'filled',
  )
  // After a click, the board has the focus, and should keep it.
  const keepFocus = (control: HTMLElement): void => {
    if (!app.board.matches(':focus')) control.focus()
  }
  const undoButtons = (['undo', 'redo'] as const).map((type) => {
    const label = type === 'undo' ? 'Undo' : 'Redo'
    const control = commandButton({ label, icon: type, repeats: true }, () =>
      app.attempt(() => app.send({ type })),
    )
    effect(() => void (control.ariaDisabled = app.session.undoStack.value[type].length > 0 ? null : 'true'))
    return control
  })
  const close = commandButton({ label: 'Close the notes', icon: 'close' }, () => app.guides.close())
  const showTape = button('Show the tape', () => app.attempt(() => app.guides.open('machine')), 'filled')
  effect(() => void (showTape.hidden = !turingTableOf(app.session.timeline)))
  const reading = el(
    'div',
    {},
    sentence,
    createCircuitPanel(state),
    el('div', { className: 'foot' }, buttons, showTape, edit, close),
  )
  const editing = createEditPanel(state, ...undoButtons, done)

  effect(() => {
    reading.hidden = isEditing.value
    editing.hidden = !isEditing.value
  })
  // The view that the author frames must hold still.
  watch(
    () => isEditing.value && app.follower.following !== 'off',
    (isMoving) => isMoving && app.follower.follow('off'),
  )
  // With nothing to step through or to switch, all that the bar can do is edit.
  effect(() => {
    if (app.guides.current !== 'notes') isEditing.value = false
    else if (!hasControls(notes.value)) isEditing.value = true
  })
  watch(
    () => app.drawing.current,
    (name) => name && isEditing.value && app.guides.close(),
  )
  return {
    element: el('div', { className: 'notes-bar glass', role: 'group', ariaLabel: 'Notes' }, reading, editing),
    setShown(shown) {
      if (shown && isEditing.value && app.isCompact) app.sheets.close()
    },
  }
}
