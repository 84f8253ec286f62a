// The ready-made computers, and the boxes that build one's own.
import { MACHINES } from '../../library/machines.ts'
import type { MachineSpec } from '../../machines/build.ts'
import { previewPatterns } from '../../view/capture/previews.ts'
import type { App } from '../app/app.ts'
import type { MachinesFeature } from '../app/features.ts'
import { addStyles, button, el, field, note, once, row, section } from '../kit/dom.ts'
import { createGallery, createTile, whileShown } from '../looks/tile.ts'
import styles from './machines.css?inline'
import { openMachine, runMachine } from './open-machine.ts'

const TYPING = { spellcheck: false, autocapitalize: 'off', autocomplete: 'off', autocorrect: false } as const

export function create(app: App): MachinesFeature {
  addStyles(app.root, 'machines', styles)
  const tiles = new Map(
    MACHINES.map((entry) => {
      const tile = createTile(entry.name, { width: 3, height: 2 }, () =>
        app.attempt(() => openMachine(app, entry)),
      )
      once(tile.element).title = entry.about
      return [entry, tile]
    }),
  )
  const [gallery, inSight] = createGallery(app, tiles)

  const form = (label: string, specOf: () => MachineSpec, ...children: HTMLElement[]): HTMLElement => {
    const onsubmit = (event: Event): void => {
      event.preventDefault()
      app.attempt(() => runMachine(app, specOf()))
    }
    return el('form', { onsubmit }, ...children, row(once(el('button', { className: 'filled' }, label))))
  }
  const formula = el('textarea', {
    ...TYPING,
    ariaLabel: 'Formula',
    rows: 3,
    value: 'sum = a xor b\ncarry = a and b',
  })
  const [table, tape, head] = ['1RB1LB_1LA1RZ', '00000000', '4'].map((value) =>
    el('input', { ...TYPING, type: 'text', value }),
  )
  tape.inputMode = head.inputMode = 'numeric'

  const makeMetapixels = async (): Promise<void> => {
    const { pattern, document } = await app.session.read()
    // A drawing on a large board is taken alone.
    const isRoomy =
      !document.origin.soup && pattern.grid && pattern.grid.width * pattern.grid.height > 64 ** 2
    await runMachine(app, { kind: 'meta', pattern: isRoomy ? { ...pattern, grid: null } : pattern })
  }

  return {
    element: el(
      'div',
      { className: 'machines' },
      gallery,
      section(
        'This board, made of Life',
        note(
          'Each cell becomes a metapixel: a machine that follows the rule. A dive suits any board, and leaves it as it is.',
        ),
        row(
          button('Dive in', () => app.attempt(() => app.guides.open('dive')), 'primary'),
          button('Make it of metapixels', () => app.attempt(makeMetapixels), 'filled'),
        ),
      ),
      section(
        'Your own circuit',
        form(
          'Build the circuit',
          () => ({ kind: 'logic', formula: formula.value }),
          note('Use not, and, xor, or and brackets. Each new name gets a switch.'),
          formula,
        ),
      ),
      section(
        'Your own Turing machine',
        form(
          'Build the machine',
          () => ({ kind: 'turing', table: table.value, tape: tape.value, head: head.value }),
          note(
            'States A to E are parted by _. Each says what to do on a 0 and on a 1: write, move L or R, and go to a state. Z halts.',
          ),
          field('Table', table),
          field('Tape', tape),
          field('Head', head),
        ),
      ),
    ),
    setShown: whileShown(app, (signal) =>
      previewPatterns(app.viewer, inSight, (entry, image) => tiles.get(entry)!.show(image), signal),
    ),
    editTuring(spec) {
      ;[table.value, tape.value, head.value] = [spec.table, spec.tape ?? '', String(spec.head)]
      table.focus()
      table.form!.scrollIntoView({ block: 'nearest' })
    },
  }
}
