// Labels, switches and lamps on the board.
import { effect } from '@preact/signals-core'
import type { Lamp, Switch } from '../../core/notes.ts'
import { type Area, intersect, type Rect } from '../../core/rect.ts'
import { boxOf, flipSwitch } from '../../session/switches.ts'
import { type Camera, type Point, pointOf, visibleRect } from '../../view/camera.ts'
import { LABEL_FONT, LabelLayout, measureLabel } from '../../view/labels.ts'
import { el, once, setText, svg } from '../kit/dom.ts'
import { createOverlay, outline } from '../kit/overlay.ts'
import type { Kind, NotesState } from './state.ts'

/** No more lamps than this are read and drawn at once. */
const MAX_LAMPS_IN_VIEW = 256
/** In pixels: the width that a knob or a light adds to a name, and the height of each. */
const [KNOB_WIDTH, LIGHT_WIDTH, SWITCH_HEIGHT, LAMP_HEIGHT] = [34, 16, 32, 23]
const BOX_PADDING = 3

/** The middle of a tag that stands to the right of a box. A stream runs diagonally, and so misses it. */
function beside(camera: Camera, { x, y, width, height }: Rect, tagWidth: number): Point {
  const [top, bottom] = [y, y + height].map((row) => pointOf(camera, { x: x + width, y: row }))
  return { x: top.x + 2 * BOX_PADDING + tagWidth / 2, y: Math.min((top.y + bottom.y) / 2, top.y + 4) }
}

/** Keeps a document's notes over their cells. Each tag's `data-kind` and `data-index` say which note it is. */
export function showOverlay({ app, notes, circuit, isEditing, selection }: NotesState): void {
  const [switchBoxes, darkBoxes, litBoxes] = ['switch-box', 'lamp-box', 'lamp-box lit'].map((name) =>
    svg('path', { class: name }),
  )
  createOverlay(app.board, switchBoxes, darkBoxes, litBoxes)
  const layer = app.board.appendChild(el('div', { className: 'tags' }))
  layer.style.font = LABEL_FONT
  let tags = new Map<string, HTMLElement>()

  const createTag = (kind: Kind, index: number): HTMLElement => {
    const flip = (): void => {
      if (!isEditing.value) app.attempt(() => flipSwitch(app.session, notes.value.switches[index]))
    }
    // A press that reached the board would be captured there, and never become a click.
    const press = (event: Event): void => {
      if (!isEditing.value) event.stopPropagation()
    }
    const tag =
      kind === 'switches'
        ? once(el('button', { type: 'button', role: 'switch', onclick: flip, onpointerdown: press }))
        : el('div')
    Object.assign(tag.dataset, { kind, index })
    return layer.appendChild(tag)
  }

  effect(() => {
    const [{ camera }, { labels, switches, lamps }, chosen] = [app, notes.value, selection.value]
    const [layout, view, shown] = [
      new LabelLayout(camera),
      visibleRect(camera),
      new Map<string, HTMLElement>(),
    ]
    const show = (kind: Kind, index: number, text: string, { x, y, width, height }: Area): void => {
      const tag = tags.get(kind + index) ?? createTag(kind, index)
      setText(tag, text)
      tag.classList.toggle('selected', chosen?.kind === kind && chosen.index === index)
      tag.style.cssText = `translate:${x}px ${y}px;width:${width}px;height:${height}px`
      shown.set(kind + index, tag)
    }
    const showBeside = (kind: Kind, index: number, name: string, box: Rect): void => {
      if (!intersect(box, view)) return
      const [{ lines, width: textWidth }, isSwitch] = [measureLabel(name), kind === 'switches']
      const width = textWidth + (isSwitch ? KNOB_WIDTH : LIGHT_WIDTH)
      const point = beside(camera, box, width)
      const area =
        layout.accepts(pointOf(camera, box)) &&
        layout.place(point, { width, height: isSwitch ? SWITCH_HEIGHT : LAMP_HEIGHT })
      if (area) show(kind, index, lines[0], area)
    }
    switches.forEach((each, i) => showBeside('switches', i, each.name, boxOf(each)))
    lamps.forEach(({ name, box }, i) => name && showBeside('lamps', i, name, box))
    const placed = layout.placeLabels(labels, chosen?.kind === 'labels' ? labels[chosen.index] : undefined)
    labels.forEach((label, i) => {
      if (placed.has(label)) show('labels', i, measureLabel(label.text).lines.join('\n'), placed.get(label)!)
    })
    for (const [key, tag] of tags) if (!shown.has(key)) tag.remove()
    tags = shown
    switchBoxes.setAttribute('d', switches.map((each) => outline(camera, boxOf(each), BOX_PADDING)).join(''))
    circuit.lampsInView.value = lamps.filter(({ box }) => intersect(box, view)).slice(0, MAX_LAMPS_IN_VIEW)
  })

  // This follows the effect above, which always gives the lamps in view anew.
  effect(() => {
    const [{ camera }, { switches, lamps }, inView] = [app, notes.value, circuit.lampsInView.value]
    const reading = circuit.reading.value
    const isOn = (note: Switch | Lamp): boolean => reading?.isOn.get(note) === true
    switches.forEach((each, i) => tags.get(`switches${i}`)?.setAttribute('aria-checked', String(isOn(each))))
    lamps.forEach((each, i) => tags.get(`lamps${i}`)?.classList.toggle('lit', isOn(each)))
    for (const path of [darkBoxes, litBoxes]) {
      const boxes = inView.filter((lamp) => isOn(lamp) === (path === litBoxes))
      path.setAttribute('d', boxes.map(({ box }) => outline(camera, box, BOX_PADDING)).join(''))
    }
  })
  effect(() => {
    layer.classList.toggle('editing', isEditing.value)
    // A pencil must be able to reach the cells under a switch.
    layer.classList.toggle('passive', app.drawing.current !== null)
  })
}
