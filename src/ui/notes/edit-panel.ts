import { effect, signal } from '@preact/signals-core'
import { MAX_NOTE_TEXT } from '../../formats/limits.ts'
import { watch } from '../../session/watch.ts'
import { button, el, note, setText } from '../kit/dom.ts'
import { bindBoardInput } from './board-input.ts'
import { clearCells } from './clear-area.ts'
import { NoteEditor, textOf, type Tool } from './note-editor.ts'
import type { Kind, NotesState } from './state.ts'

/** What can be typed into a description. A file may bring a longer one. */
const MAX_DESCRIPTION = 2000
const NAMES: Record<Kind, string> = { labels: 'Label', stops: 'Stop', switches: 'Switch', lamps: 'Lamp' }
const KINDS = Object.keys(NAMES) as Kind[]
const HINTS: Record<Tool, string> = {
  labels: 'Tap the board to label it. Drag a label to move it, or tap it to change it.',
  switches: 'Tap a still object, such as an eater, to make it a switch.',
  lamps: 'Tap a stream, or drag a box. The lamp lights while it holds live cells.',
}

/** The controls that add and change notes. `lastButtons` end its last row. */
export function createEditPanel(state: NotesState, ...lastButtons: HTMLElement[]): HTMLElement {
  const { app, notes, selection, isEditing } = state
  const editor = new NoteEditor(state)
  /** While the description is being typed, this stands for that spell of typing. */
  const describing = signal<object | null>(null)
  const [hint, list] = [note(), el('select', { ariaLabel: 'Note to change' })]
  const box = el('textarea', { rows: 2, enterKeyHint: 'done' })
  const edit = (): void => {
    if (!selection.value && !describing.value) return
    box.focus({ preventScroll: true })
    if (describing.value) return
    // A note that has just been added is still on its way to the board.
    const { kind, index } = selection.value!
    const chosen = editor.selected ?? app.session.destination.notes?.[kind].at(index)
    box.value = chosen ? textOf(chosen) : ''
    box.select()
  }
  const finish = (): void => {
    describing.value = null
    editor.select(null)
  }
  bindBoardInput(state, editor, edit)

  const chooser = (tool: Tool): HTMLButtonElement => {
    const choose = async ({ detail }: MouseEvent): Promise<void> => {
      finish()
      editor.tool.value = tool
      // The keyboard has no pointer, so its note goes in the middle.
      if (detail > 0) return
      const { x, y, width, height } = clearCells(app)
      await editor.addAt({ x: x + width / 2n, y: y + height / 2n })
      edit()
    }
    const control = el(
      'button',
      { type: 'button', onclick: (event) => app.attempt(() => choose(event)) },
      NAMES[tool],
    )
    effect(() => void (control.ariaPressed = String(editor.tool.value === tool)))
    return control
  }
  const action = (label: string, run: () => unknown): HTMLButtonElement =>
    button(label, () => app.attempt(run), 'filled')
  const tools = el(
    'div',
    { className: 'tools' },
    ...(['labels', 'switches', 'lamps'] as const).map(chooser),
    action('Add a stop', () => (editor.addStop(), edit())),
  )
  const describe = action('Describe', () => (finish(), (describing.value = {}), edit()))
  const [ok, retake, earlier, invert, remove] = [
    button('OK', finish, 'primary'),
    action('Use this view', () => editor.retake()),
    action('Earlier', () => editor.moveEarlier()),
    action('Swap on and off', () => editor.invert()),
    action('Delete', () => editor.remove()),
  ]
  const details = el(
    'div',
    { className: 'details' },
    box,
    el('div', { className: 'tools' }, ok, retake, earlier, invert, remove),
  )

  box.oninput = () =>
    describing.value ? editor.setDescription(box.value, describing.value) : editor.setText(box.value)
  box.onkeydown = (event) => {
    const isDone = event.key === 'Escape' || (event.key === 'Enter' && !event.shiftKey && !describing.value)
    if (!isDone || event.isComposing) return
    event.preventDefault()
    finish()
    hint.focus()
  }
  hint.tabIndex = -1
  list.onchange = () => {
    const [kind, index] = list.value.split(' ')
    editor.select(kind ? { kind: kind as Kind, index: Number(index) } : null)
    editor.reveal()
  }

  watch(
    () => [selection.value, isEditing.value],
    () => (describing.value = null),
  )
  effect(() => {
    const [chosen, isDescribing] = [selection.value, describing.value !== null]
    const kind = isDescribing ? undefined : chosen?.kind
    details.hidden = !chosen && !isDescribing
    hint.hidden = !details.hidden
    setText(hint, HINTS[editor.tool.value])
    retake.hidden = kind !== 'stops'
    earlier.hidden = kind !== 'stops' || chosen?.index === 0
    invert.hidden = kind !== 'switches'
    remove.hidden = isDescribing
    box.ariaLabel = kind ? `${NAMES[kind]} text` : 'Description'
    box.placeholder = kind === 'stops' ? 'What is there to see here?' : kind ? '' : 'What is this board?'
    box.maxLength = kind ? MAX_NOTE_TEXT[kind] : MAX_DESCRIPTION
    const text = isDescribing
      ? app.session.timeline.comments?.join('\n')
      : editor.selected && textOf(editor.selected)
    // What is being typed is ahead of the document.
    if (!box.matches(':focus')) box.value = text ?? ''
  })
  effect(() => {
    if (!isEditing.value) return
    const options = KINDS.flatMap((kind) =>
      notes.value[kind].map((each, i) =>
        el('option', { value: `${kind} ${i}` }, `${NAMES[kind]} ${i + 1}: ${textOf(each).slice(0, 30)}`),
      ),
    )
    list.replaceChildren(el('option', { value: '' }, 'Pick…'), ...options)
    list.value = selection.value ? `${selection.value.kind} ${selection.value.index}` : ''
    list.disabled = options.length === 0
  })
  return el(
    'div',
    {},
    hint,
    details,
    tools,
    el('div', { className: 'tools' }, describe, list, ...lastButtons),
  )
}
