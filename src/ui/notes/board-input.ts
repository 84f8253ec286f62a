// What the pointer and the keys do on the board while notes are edited.
import { type Place, rect, type Rect, union } from '../../core/rect.ts'
import { watch } from '../../session/watch.ts'
import { cellAt, type Point } from '../../view/camera.ts'
import { type Drag, type PointerTool, TAP_SLOP } from '../app/gestures.ts'
import { svg } from '../kit/dom.ts'
import { createOverlay, outline } from '../kit/overlay.ts'
import type { NoteEditor } from './note-editor.ts'
import type { Kind, NotesState } from './state.ts'

const ARROWS: Record<string, [bigint, bigint]> = {
  ArrowLeft: [-1n, 0n],
  ArrowRight: [1n, 0n],
  ArrowUp: [0n, -1n],
  ArrowDown: [0n, 1n],
}
/** An arrow key moves a note by about this many pixels, and by at least a cell. */
const NUDGE_PIXELS = 8

/** `edit` turns to the selected note's text. */
export function bindBoardInput(
  { app, isEditing, selection }: NotesState,
  editor: NoteEditor,
  edit: () => void,
): void {
  const band = svg('path', { class: 'selection' })
  createOverlay(app.board, band)
  /** A tap acts on its click, since only from there does a phone bring up its keyboard. */
  let onClick: (() => unknown) | null = null
  app.board.addEventListener('click', () => {
    if (onClick) app.attempt(onClick)
    onClick = null
  })

  const dragOrTap = (
    start: Point,
    move: (to: Point, from: Point) => void,
    tap: () => unknown,
    end?: () => void,
  ): Drag => {
    let [last, isDrag] = [start, false]
    return {
      actsOnce: true,
      move(point) {
        if (!(isDrag ||= Math.hypot(point.x - start.x, point.y - start.y) > TAP_SLOP)) return
        move(point, last)
        last = point
      },
      end: () => (isDrag ? end?.() : void (onClick = tap)),
      cancel: () => band.removeAttribute('d'),
    }
  }
  const cellOf = (point: Point): Place => cellAt(app.camera, point)
  const dragNote = (start: Point): Drag => {
    const move = (to: Point, from: Point): void => {
      const [a, b] = [from, to].map(cellOf)
      if (a.x !== b.x || a.y !== b.y) editor.moveBy(b.x - a.x, b.y - a.y, start)
    }
    return dragOrTap(start, move, edit)
  }
  const dragBoard = (start: Point): Drag => {
    const tap = async (): Promise<void> => {
      if (selection.value) return editor.select(null)
      const adding = editor.addAt(cellOf(start))
      edit()
      await adding
    }
    if (editor.tool.value !== 'lamps')
      return dragOrTap(start, (to, from) => app.navigator.pan(to.x - from.x, to.y - from.y), tap)
    let box: Rect
    const stretch = (to: Point): void => {
      const [a, b] = [start, to].map(cellOf).map(({ x, y }) => rect(x, y, 1, 1))
      band.setAttribute('d', outline(app.camera, (box = union(a, b))))
    }
    return dragOrTap(start, stretch, tap, () => {
      band.removeAttribute('d')
      app.attempt(() => editor.addLamp(box))
    })
  }
  const tool: PointerTool = {
    begin(point, { target, button }) {
      const { kind, index } = target instanceof HTMLElement ? target.dataset : ({} as DOMStringMap)
      onClick = null
      if (button !== 0) return null
      if (kind) editor.select({ kind: kind as Kind, index: Number(index) })
      return kind ? dragNote(point) : dragBoard(point)
    },
    hover() {},
  }

  const takesKey = (key: string): boolean => {
    const [dx, dy] = Object.hasOwn(ARROWS, key) ? ARROWS[key] : []
    const cells = BigInt(Math.ceil(NUDGE_PIXELS / app.camera.zoom))
    if (!selection.value) return false
    if (key === 'Delete' || key === 'Backspace') editor.remove()
    else if (dx !== undefined && dy !== undefined && selection.value.kind !== 'stops')
      editor.moveBy(dx * cells, dy * cells)
    else return false
    return true
  }
  watch(
    () => isEditing.value,
    (isOn) => {
      if (isOn) app.drawing.close()
      else editor.select(null)
      app.gestures.tool = isOn ? tool : null
      app.takesKey = isOn ? takesKey : null
      app.board.classList.toggle('aiming', isOn)
    },
  )
}
