// A one-minute lesson, on temporary documents of its own. Which card shows is worked out from the board.
import { computed, effect, signal } from '@preact/signals-core'
import { measure, NO_CELLS } from '../../core/cells.ts'
import { contains, rect } from '../../core/rect.ts'
import { filled } from '../../core/reshape.ts'
import { LIFE } from '../../core/rule.ts'
import { DEFAULT_SOUP, DEFAULT_SPEED } from '../../core/settings.ts'
import { blankDocument, type Document, patternDocument, soupDocument } from '../../document/document.ts'
import { parsePattern } from '../../formats/patterns/parse.ts'
import { LIBRARY } from '../../library/patterns.ts'
import { watch } from '../../session/watch.ts'
import { type Cell, cellAt, zoomedTo } from '../../view/camera.ts'
import type { PointerTool } from '../app/gestures.ts'
import { button, el, row, svg } from '../kit/dom.ts'
import { createOverlay, outline } from '../kit/overlay.ts'
import { goTo, randomSeed } from '../app/actions.ts'
import { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { fateMarks } from './fates.ts'

const ROW = rect(-1, 0, 3, 1)
const [CLOSE_ZOOM, ZOOM_OUT_MS] = [60, 6000]

const CARDS: [text: string, onward: string][] = [
  [
    'Life is a grid of cells, each alive or empty. Tap the three squares to bring them to life.',
    'Do it for me',
  ],
  [
    'Each cell counts its eight neighbours. It lives on with two or three, and otherwise dies. An empty square with exactly three is born.',
    'Step',
  ],
  [
    'They all changed at once. That is a generation, and those are all the rules. Tap other squares to see what they would do.',
    'Next',
  ],
  ['These five cells rebuild themselves a little further on, for ever. This is a glider.', 'Next'],
  ['Bill Gosper found this gun in 1970. It fires a glider every 30 generations.', 'Next'],
  [
    'Here are the same rules on a million random cells: a soup. Tap it to stir it. Or go on, and build with gliders.',
    'Done',
  ],
]
const CLASSICS = ['Glider', 'Gosper glider gun']

export function create(app: App): Feature {
  const { session } = app
  const overlay = createOverlay(app.board)
  const [words, count] = [el('p', { role: 'status' }), el('span', { className: 'note' })]
  const cells = signal(NO_CELLS)
  const index = computed((): number | null => {
    const { origin, name, edits } = session.timeline
    if (!session.isTemporary) return null
    if (origin.soup || name) return origin.soup ? 5 : 3 + CLASSICS.indexOf(name!)
    const tapped = edits.reduce(
      (sum, { edit }) => sum + ('cells' in edit ? measure(edit.cells).population : 0n),
      0n,
    )
    return tapped < ROW.width ? 0 : session.generation === 0n ? 1 : 2
  })
  const isByHand = (): boolean => index.value !== null && index.value < 3

  const open = async (document: Document, isRunning: boolean): Promise<void> => {
    await app.send({ type: 'open', document, isTemporary: true })
    session.setRunning(isRunning)
  }
  const openBlank = (): Promise<void> => {
    // The cells stand above the middle, clear of the card.
    const view = {
      x: 0n,
      y: 1n,
      fractionX: 0.5,
      fractionY: 0.5,
      zoom: Math.min(CLOSE_ZOOM, Math.floor(app.board.clientHeight / 9)),
    }
    return open({ ...blankDocument({ rule: LIFE, grid: null }), view, speed: 2 }, false)
  }
  const openClassic = (name: string, speed: number): Promise<void> =>
    open(
      {
        ...patternDocument(
          parsePattern(`x = 0, y = 0\n${LIBRARY.find((entry) => entry.name === name)!.rle}`),
        ),
        name,
        speed,
      },
      true,
    )
  const openSoup = async (): Promise<void> => {
    await open({ ...soupDocument({ ...DEFAULT_SOUP, seed: randomSeed() }), speed: DEFAULT_SPEED / 3 }, true)
    const { camera } = app
    app.navigator.jump(zoomedTo(camera, CLOSE_ZOOM / 2))
    app.navigator.glide(camera, ZOOM_OUT_MS)
  }
  /** The first card takes only its three squares. Later ones let any be switched. */
  const tap = ({ x, y }: Cell): Promise<void> =>
    session.dispatch(async (run) => {
      const place = rect(x, y, 1, 1)
      const isAlive = (await run.read(place)).cells.root !== 0
      if (!isByHand() || (index.value === 0 && (isAlive || !contains(ROW, place)))) return null
      return { type: 'edit', edits: [{ kind: isAlive ? 'erase' : 'paint', cells: filled(place) }] }
    })
  const fillRow = (): Promise<void> =>
    session.dispatch(() =>
      index.value === 0 ? { type: 'edit', edits: [{ kind: 'paint', cells: filled(ROW) }] } : null,
    )
  const onwards = [
    fillRow,
    () => session.dispatch({ type: 'step', generations: 1n }),
    () => openClassic(CLASSICS[0], 5),
    () => openClassic(CLASSICS[1], 18),
    openSoup,
    () => app.guides.close(),
  ]
  const onward = el('button', {
    type: 'button',
    className: 'primary',
    onclick: () => index.value !== null && app.attempt(onwards[index.value]),
  })
  const sequels = row(
    button('Try the challenges', () => app.attempt(() => app.guides.open('challenges')), 'filled'),
    button(
      'See computers',
      () => (app.guides.close(), app.attempt(() => app.sheets.open('machines'))),
      'filled',
    ),
  )
  const finger: PointerTool = {
    begin: () => ({
      actsOnce: true,
      move() {},
      end: (point) => app.attempt(() => tap(cellAt(app.camera, point))),
    }),
    hover() {},
  }

  watch(
    () => index.value,
    (at) => {
      if (isByHand()) app.gestures.tool = finger
      else if (app.gestures.tool === finger) app.gestures.tool = null
      // Another board has taken the lesson's place.
      if (at === null) return app.guides.current === 'lesson' && app.guides.close()
      ;[words.textContent, onward.textContent] = CARDS[at]
      sequels.hidden = at < CARDS.length - 1
      count.textContent = `${at + 1} of ${CARDS.length}`
    },
  )
  // Until there are three cells, the first card's board stays at its start.
  watch(
    () => index.value === 0 && (session.running || session.generation > 0n),
    (hasMoved) => hasMoved && app.attempt(() => goTo(app, 0n)),
  )
  const refresh = app.latest(
    async () => (cells.value = (await session.read(rect(-32, -32, 64, 64))).pattern.cells),
  )
  watch(
    () => isByHand() && !session.running && session.counted,
    (isDue) => isDue && refresh(undefined),
  )
  effect(() => {
    const targets = (): SVGElement[] =>
      [-1, 0, 1].map((x) => svg('path', { class: 'selection', d: outline(app.camera, rect(x, 0, 1, 1), -3) }))
    overlay.replaceChildren(
      ...(!isByHand() || session.running
        ? []
        : index.value === 0
          ? targets()
          : fateMarks(cells.value, app.camera)),
    )
  })
  return {
    element: el(
      'div',
      { className: 'lesson glass', role: 'group', ariaLabel: 'Lesson' },
      words,
      sequels,
      row(
        count,
        button('Skip', () => app.guides.close()),
        onward,
      ),
    ),
    setShown(shown) {
      if (!shown) return app.attempt(() => app.send({ type: 'resume' }))
      for (const dock of app.docks) if (dock !== app.guides) dock.close()
      app.attempt(openBlank)
    },
  }
}
