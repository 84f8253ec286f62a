// What aiming shows: lanes and a ghost on the board, and the outcomes as buttons.
import { computed, effect } from '@preact/signals-core'
import type { Placement } from '../../analysis/aim/advice.ts'
import type { Lane } from '../../analysis/aim/lanes.ts'
import { type Cells, measure, NO_CELLS } from '../../core/cells.ts'
import { formatCount } from '../../core/numbers.ts'
import type { Point } from '../../view/camera.ts'
import { pointOf } from '../../view/camera.ts'
import type { App } from '../app/app.ts'
import { button, el, setText, svg } from '../kit/dom.ts'
import { createOverlay, placement } from '../kit/overlay.ts'
import { silhouette } from '../kit/silhouette.ts'
import type { Aiming } from './aiming.ts'

/** In pixels. */
const [ARROW_SIZE, ARROW_GAP, MAX_LANE] = [6, 130, 4000]

/** A line with arrowheads along it. */
function lanePath({ dx, dy, from, to }: Lane, corner: Point, zoom: number): string {
  const [x, y] = [corner.x + from.x * zoom, corner.y + from.y * zoom]
  const length = Math.min(MAX_LANE, Math.abs(to.x - from.x) * zoom)
  let path = `M${x} ${y}l${dx * length} ${dy * length}`
  for (let along = Math.min(length, ARROW_GAP) / 2; along < length; along += ARROW_GAP)
    path += `M${x + dx * (along - ARROW_SIZE)} ${y + dy * along}h${dx * ARROW_SIZE}v${-dy * ARROW_SIZE}`
  return path
}

/** Returns the row of outcomes. `pick` is called with the one that the user presses. */
export function createAimView(app: App, aiming: Aiming, pick: (placement: Placement) => void): HTMLElement {
  const { advice, chosen } = aiming
  const [lanes, ownLanes, ghost, lost] = ['lanes', 'lanes own', 'ghost', 'lost'].map((name) =>
    svg('path', { class: name }),
  )
  createOverlay(app.board, ghost, lanes, ownLanes, lost)
  effect(() => {
    const [{ camera }, origin] = [app, advice.value?.origin]
    const paths = (all: readonly Lane[] = []): string =>
      all.map((lane) => lanePath(lane, pointOf(camera, origin!), camera.zoom)).join('')
    lanes.setAttribute('d', paths(advice.value?.lanes))
    ownLanes.setAttribute('d', paths(chosen.value?.lanes))
  })
  const drawCells = (path: SVGElement, read: () => Cells | undefined): void => {
    const cells = computed(() => read() ?? NO_CELLS)
    const shape = computed(() => ({ ...silhouette(cells.value, 1024), box: measure(cells.value).bounds }))
    effect(() => path.setAttribute('d', shape.value.path))
    effect(() => {
      const { box, side } = shape.value
      if (box) path.setAttribute('transform', placement(app.camera, box, side))
    })
  }
  drawCells(ghost, () => chosen.value?.ghost)
  drawCells(lost, () => chosen.value?.lost)

  const [verdict, choices] = [el('p', { role: 'status' }), el('div')]
  // The first is for the cells as they are. Others that have the same name share a button.
  const labelOf = (each: Placement): string => (each === advice.value?.placements[0] ? 'As it is' : each.name)
  const labels = computed(() => [...new Set(advice.value?.placements.map(labelOf))].join('\n'))
  effect(() => {
    const press = (label: string): void =>
      pick(advice.value!.placements.find((each) => labelOf(each) === label)!)
    const all = labels.value.split('\n')
    choices.replaceChildren(...(all.length > 1 ? all.map((label) => button(label, () => press(label))) : []))
  })
  const element = el('div', { className: 'outcomes' }, verdict, choices)
  effect(() => {
    const shown = chosen.value
    element.hidden = !shown
    if (!shown) return
    const when = `${formatCount(advice.value!.generations)} generations on`
    setText(verdict, `${when}: ${shown.name}${shown.lost.root ? ', which destroys what is red' : ''}.`)
    element.classList.toggle('clean', shown.isClean)
    for (const chip of choices.children) chip.ariaPressed = String(chip.textContent === labelOf(shown))
  })
  return element
}
