// What Settings holds: how the soup is made, and the board that it is on.
import { effect } from '@preact/signals-core'
import GUI from 'lil-gui'
import type { Edges } from '../../core/grid.ts'
import type { SoupSettings } from '../../core/settings.ts'
import type { Symmetry } from '../../core/soup.ts'
import { changeWorld, makeSoup } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import { createTextBox } from '../app/text-box.ts'
import { addStyles, el, select } from '../kit/dom.ts'
import { parseField } from '../kit/fields.ts'
import css from '../styles/settings.css?inline'

const SIZES = [
  '64×64',
  '256×256',
  '512×512',
  '1024×1024',
  '1920×1080',
  '2048×2048',
  '4096×4096',
  '16384×16384',
  '65536×65536',
]
const EDGES: Record<string, Edges> = {
  'Wrap (torus)': 'torus',
  Dead: 'dead',
  Unbounded: 'unbounded',
  'Klein bottle': 'klein',
  'Cross-surface': 'cross',
  Sphere: 'sphere',
}
const SYMMETRIES: Record<string, Symmetry> = {
  None: 'none',
  Mirror: 'mirror',
  'Two mirrors': 'mirror4',
  Kaleidoscope: 'mirror8',
  Diagonal: 'diagonal',
  'Half turn': 'rotate2',
  'Quarter turn': 'rotate4',
}

const sizeOf = ({ width, height }: SoupSettings): string => `${width}×${height}`

export function addSettings(app: App, container: HTMLElement): void {
  const { session } = app
  addStyles(app.root, 'settings', css)
  const gui = new GUI({ container })
  gui.$title.remove()
  app.lifetime.addEventListener('abort', () => gui.destroy())

  const addChoice = <T>(label: string, options: object, read: () => T, act: (value: T) => unknown): void => {
    const model = { value: read() }
    const control = gui
      .add(model, 'value', options)
      .name(label)
      .onFinishChange((value: T) => app.attempt(() => act(value)))
    effect(() => {
      app.followRefusals()
      model.value = read()
      control.updateDisplay()
    })
  }
  const addText = (
    label: string,
    read: (settings: SoupSettings) => string,
    commit: (text: string, label: string) => unknown,
  ): HTMLElement => {
    const box = createTextBox(app, { label, commit, read: () => read(session.settings) })
    gui.add({ text: '' }, 'text').name(label).$widget.replaceChildren(box)
    return box
  }

  addText(
    'Seed',
    ({ seed }) => seed,
    (seed) => makeSoup(app, { seed }),
  )
  addText(
    'Patch size',
    ({ patch }) => String(patch || 'whole board'),
    (side, label) =>
      makeSoup(app, { patch: /^(whole.*)?$/.test(side.trim()) ? 0 : parseField(label, 'patch', side) }),
  )
  addChoice(
    'Symmetry',
    SYMMETRIES,
    () => session.settings.symmetry,
    (symmetry) => makeSoup(app, { symmetry }),
  )

  addText(
    'Sparks',
    ({ sparks }) => String(sparks),
    (rate, label) => makeSoup(app, { sparks: parseField(label, 'sparks', rate || '0') }),
  )

  // One row: a box that takes any size, and beside it a drop-down of the usual ones.
  const resize = (size: string): Promise<void> => changeWorld(app, parseField('Size', 'size', size))
  const sizeBox = addText('Size', sizeOf, resize)
  const usual = select(Object.fromEntries(SIZES.map((size) => [size, size])))
  usual.ariaLabel = 'Usual sizes'
  usual.onchange = () => app.attempt(() => resize(usual.value))
  effect(() => {
    app.followRefusals()
    usual.value = sizeOf(session.settings)
  })
  sizeBox.after(el('span', { className: 'usual' }, usual))
  addChoice(
    'Edges',
    EDGES,
    () => session.settings.edges,
    (edges) => changeWorld(app, { edges }),
  )
}
