import { EDITOR_COMMANDS } from '../editor/editor-commands.ts'
import { type Command, keyName } from '../kit/command.ts'
import { addStyles, button, el, link, note, row, section, svg } from '../kit/dom.ts'
import type { App } from '../app/app.ts'
import { COMMANDS } from '../shell/commands.ts'
import type { Feature } from '../app/features.ts'
import css from '../styles/help.css?inline'
import { createDeviceSection } from './device-section.ts'

/** Each law, with a 3×3 example in reading order and the fate of its middle cell. */
const LAWS = [
  {
    name: 'Loneliness',
    text: 'A live cell with fewer than two live neighbours dies.',
    cells: '..O.O....',
    lives: false,
  },
  { name: 'Survival', text: 'A live cell with two or three lives on.', cells: 'O...OO...', lives: true },
  { name: 'Crowding', text: 'A live cell with more than three dies.', cells: 'OO..OOO..', lives: false },
  { name: 'Birth', text: 'An empty cell with exactly three comes alive.', cells: '.O.O....O', lives: true },
]

function diagram(cells: string, lives: boolean): SVGElement {
  const square = (x: number, y: number, alive: boolean, isSubject: boolean): SVGElement =>
    svg('rect', {
      x,
      y,
      width: 9,
      height: 9,
      rx: 1.5,
      class: `${alive ? 'alive' : 'dead'}${isSubject ? ' subject' : ''}`,
    })
  const before = cells
    .split('')
    .map((cell, i) => square((i % 3) * 10 + 1, Math.floor(i / 3) * 10 + 1, cell === 'O', i === 4))
  const arrow = svg('path', { d: 'M35 15.5h9m-3-3 3 3-3 3' })
  return svg(
    'svg',
    { viewBox: '0 0 59 31', class: 'law', 'aria-hidden': 'true' },
    ...before,
    arrow,
    square(49, 11, lives, true),
  )
}

function keyList(commands: Record<string, Pick<Command<never>, 'label' | 'keys'>>): HTMLElement {
  const rows = Object.values(commands).flatMap(({ label, keys }) =>
    keys
      ? el(
          'div',
          {},
          el('dt', {}, label),
          el('dd', {}, ...keys.slice(0, 2).map((key) => el('kbd', {}, keyName(key)))),
        )
      : [],
  )
  return el('dl', { className: 'keys' }, ...rows)
}

export function create(app: App): Feature {
  addStyles(app.root, 'help', css)
  const laws = LAWS.map(({ name, text, cells, lives }) =>
    el('div', { className: 'card' }, diagram(cells, lives), el('p', {}, el('b', {}, `${name}. `), text)),
  )
  const element = el(
    'div',
    {},
    row(button('Take the one-minute lesson', () => app.attempt(() => app.guides.open('lesson')), 'primary')),
    el(
      'p',
      {},
      'The board is a grid of cells, each alive or empty. In every generation, each cell looks at its eight neighbours, and all change at once:',
    ),
    ...laws,
    el(
      'p',
      {},
      'That is all, and John Conway chose it in 1970. A random start is called a soup. It boils for a few thousand generations, throws off gliders, and settles into ash.',
    ),
    note(
      'Bright cells are changing, and dim ones have settled. Drag to look around, and scroll or pinch to zoom. While a soup runs, tap to splash it, or hold and then drag to paint or flick to launch gliders. Drop or paste a pattern file to open it.',
    ),
    createDeviceSection(app),
    section('Keys', keyList(COMMANDS)),
    section(
      'While drawing',
      keyList({ ...EDITOR_COMMANDS, paste: { label: 'Paste', keys: ['Mod+V'] } }),
      note('The right button or Shift erases. Two fingers or the middle button move the view.'),
    ),
    app.isPage &&
      note(
        'Simmer is free software, under the MIT licence. ',
        link('licenses.txt', 'The libraries in it, and their licences'),
      ),
  )
  return { element }
}
