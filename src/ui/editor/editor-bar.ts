import type { App } from '../app/app.ts'
import { commandButton } from '../kit/command.ts'
import { el, setText } from '../kit/dom.ts'
import { buttonFor } from '../shell/toolbar.ts'
import { EDITOR_COMMANDS, type EditorCommandName } from './editor-commands.ts'
import type { EditorControls, EditorState, ToolName } from './controls.ts'
import type { StatePicker } from './state-picker.ts'

const TOOLS: ToolName[] = ['pencil', 'eraser', 'select', 'hand']

/** The commands that make sense in each state of the editor. */
export const OFFERED: Record<EditorState, EditorCommandName[]> = {
  idle: ['blank', 'paste', 'selectAll', 'makeStart'],
  selected: ['cut', 'copy', 'paste', 'rotate', 'flipX', 'flipY', 'step', 'clear', 'fill', 'cancel'],
  floating: ['place', 'rotate', 'flipX', 'flipY', 'step', 'cancel'],
}

/** The drawing bar, and a function that brings it up to date. */
export function createEditorBar(
  app: App,
  editor: EditorControls & { run(name: EditorCommandName): void },
  picker: StatePicker,
  extras: Record<EditorState | 'outcomes', HTMLElement | null>,
): [HTMLElement, () => void] {
  const make = (name: EditorCommandName): HTMLButtonElement =>
    commandButton(EDITOR_COMMANDS[name], () => editor.run(name))
  const tools = TOOLS.map(make)
  const [undo, redo] = [buttonFor(app, 'undo'), buttonFor(app, 'redo')]
  const done = commandButton({ label: 'Stop drawing', icon: 'close', keys: ['D'] }, () => app.drawing.close())
  const actions = el('div', { className: 'actions' })
  const measures = el('p', { className: 'measures' })
  const bar = el(
    'div',
    { className: 'editor bar glass', role: 'group', ariaLabel: 'Drawing' },
    measures,
    extras.outcomes,
    actions,
    picker.element,
    el('div', {}, ...tools, undo, redo, done),
  )
  let shown = ''

  const update = (): void => {
    const stack = app.session.undoStack.value
    tools.forEach((tool, i) => (tool.ariaPressed = String(TOOLS[i] === editor.tool)))
    picker.update()
    setText(measures, editor.measures)
    undo.disabled = stack.undo.length === 0
    redo.disabled = stack.redo.length === 0
    if (shown === editor.state) return
    shown = editor.state
    const hadFocus = actions.matches(':focus-within')
    actions.replaceChildren(
      ...OFFERED[editor.state].map((name) =>
        Object.assign(make(name), { className: name === 'place' ? 'primary' : '' }),
      ),
      extras[editor.state] ?? '',
    )
    if (hadFocus) app.board.focus()
  }
  return [bar, update]
}
