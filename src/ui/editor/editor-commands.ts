import { reflect, rotate } from '../../core/reshape.ts'
import type { Command } from '../kit/command.ts'
import type { EditorControls } from './controls.ts'

/** The keys here work while the drawing bar is open, and come before the page's own. */
export const EDITOR_COMMANDS = {
  pencil: { label: 'Pencil', keys: ['1'], icon: 'pencil', run: (editor) => editor.choose('pencil') },
  eraser: { label: 'Eraser', keys: ['2', 'E'], icon: 'eraser', run: (editor) => editor.choose('eraser') },
  select: { label: 'Select', keys: ['3'], icon: 'select', run: (editor) => editor.choose('select') },
  hand: { label: 'Move the view', keys: ['4'], icon: 'move', run: (editor) => editor.choose('hand') },
  blank: { label: 'Blank board', run: (editor) => editor.blank() },
  selectAll: { label: 'Select all', keys: ['Mod+A'], run: (editor) => editor.selectAll() },
  makeStart: { label: 'Make this the start', run: (editor) => editor.makeStart() },
  cut: { label: 'Cut', keys: ['Mod+X'], run: (editor) => editor.selection.copy(true) },
  copy: { label: 'Copy', keys: ['Mod+C'], run: (editor) => editor.selection.copy(false) },
  paste: { label: 'Paste', run: (editor) => editor.paste() },
  rotate: { label: 'Rotate', repeats: true, keys: ['Q'], run: (editor) => editor.reshape(rotate, true) },
  flipX: {
    label: 'Flip ↔',
    keys: ['X'],
    run: (editor) => editor.reshape((cells, frame) => reflect(cells, 'flipX', frame)),
  },
  flipY: {
    label: 'Flip ↕',
    keys: ['Y'],
    run: (editor) => editor.reshape((cells, frame) => reflect(cells, 'flipY', frame)),
  },
  step: { label: 'Evolve', repeats: true, keys: ['Z'], run: (editor) => editor.step() },
  clear: { label: 'Clear', keys: ['Delete', 'Backspace'], run: (editor) => editor.selection.clear() },
  fill: { label: 'Fill with soup', keys: ['U'], run: (editor) => editor.selection.fill() },
  place: { label: 'Place', keys: ['Enter'], run: (editor) => editor.place() },
  nextOutcome: { label: 'Snap to the next clean placement', keys: ['A'], run: (editor) => editor.pickNext() },
  cancel: { label: 'Cancel', keys: ['Escape'], run: (editor) => editor.letGo() },
  mark: {
    label: 'Show a cursor for the arrows to move, then use the tool there',
    keys: ['I'],
    run: (editor) => editor.useAtCursor(),
  },
} satisfies Record<string, Command<EditorControls>>

export type EditorCommandName = keyof typeof EDITOR_COMMANDS
