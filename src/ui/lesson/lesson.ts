// A one-minute lesson, on the real board.
import { fromPoints } from '../../core/cells-builder.ts'
import { type Cells, measure, NO_CELLS, translate } from '../../core/cells.ts'
import { rect } from '../../core/rect.ts'
import { LIFE } from '../../core/rule.ts'
import { DEFAULT_SOUP, DEFAULT_SPEED } from '../../core/settings.ts'
import type { Timeline } from '../../core/timeline.ts'
import { parsePattern } from '../../formats/patterns/parse.ts'
import { LIBRARY } from '../../library/patterns.ts'
import { type Cell, cellAt, zoomedTo } from '../../view/camera.ts'
import type { PointerTool } from '../input/gestures.ts'
import { button, el, row, svg } from '../kit/dom.ts'
import { createOverlay, outline } from '../kit/overlay.ts'
import { randomSeed } from '../shell/actions.ts'
import type { App } from '../shell/app.ts'
import type { Feature } from '../shell/features.ts'
import { fateMarks } from './fates.ts'

const ROW: [number, number][] = [
  [-1, 0],
  [0, 0],
  [1, 0],
]
const [CLOSE_ZOOM, ZOOM_OUT_MS] = [60, 6000]

interface Step {
  readonly text: string
  readonly next: string
  /** The board can be tapped, and may show what will become of each cell. */
  readonly shows?: 'targets' | 'fates'
  begin(): Promise<unknown>
}

export function createLesson(app: App): Feature {
  const { player } = app
  const overlay = createOverlay(app.board)
  const [words, count] = [el('p', { role: 'status' }), el('span', { className: 'note' })]
  let [index, cells] = [-1, NO_CELLS as Cells]
  let before: { timeline: Timeline; running: boolean } | null = null

  const openClassic = async (name: string, speed: number): Promise<void> => {
    const pattern = parsePattern(`x = 0, y = 0\n${LIBRARY.find((entry) => entry.name === name)!.rle}`)
    await player.open({ generation: 0n, pattern: { ...pattern, name } })
    player.borrowSpeed(speed)
    player.setRunning(true)
  }
  const steps: Step[] = [
    {
      text: 'Life is a grid of cells, each alive or empty. Tap the three squares to bring them to life.',
      next: 'Do it for me',
      shows: 'targets',
      async begin() {
        player.setRunning(false)
        // The cells stand above the middle, clear of this card.
        const viewpoint = {
          x: 0n,
          y: 1n,
          fractionX: 0.5,
          fractionY: 0.5,
          zoom: Math.min(CLOSE_ZOOM, Math.floor(app.board.clientHeight / 9)),
        }
        await player.open({
          generation: 0n,
          pattern: { rule: LIFE, grid: null, cells: NO_CELLS, generation: 0n },
          viewpoint,
        })
      },
    },
    {
      text: 'Each cell counts its eight neighbours. It lives on with two or three, and otherwise dies. An empty square with exactly three is born.',
      next: 'Step',
      shows: 'fates',
      begin: async () =>
        measure(cells).population >= 3n ||
        player.edit([{ kind: 'paint', cells: fromPoints(ROW), casual: true }]),
    },
    {
      text: 'They all changed at once. That was one generation, and those are all the rules. Tap other squares to see what they would do.',
      next: 'Next',
      shows: 'fates',
      begin: () => player.step(1n),
    },
    {
      text: 'These five cells rebuild themselves a little further on, for ever. This is a glider.',
      next: 'Next',
      begin: () => openClassic('Glider', 5),
    },
    {
      text: 'Bill Gosper found this gun in 1970. It fires a glider every 30 generations.',
      next: 'Next',
      begin: () => openClassic('Gosper glider gun', 18),
    },
    {
      text: 'Here are the same rules on a million random cells: a soup. Tap it to stir it.',
      next: 'Done',
      async begin() {
        await player.open({ generation: 0n, soup: { ...DEFAULT_SOUP, seed: randomSeed() } })
        const { camera } = player.state
        player.navigator.jump(zoomedTo(camera, CLOSE_ZOOM / 2))
        player.setSpeed(DEFAULT_SPEED / 3)
        player.setRunning(true)
        player.navigator.glide(camera, ZOOM_OUT_MS)
      },
    },
  ]

  const mark = (): void => {
    const [{ camera, running }, shows] = [player.state, steps[index]?.shows]
    const targets = ROW.map(([x, y]) =>
      svg('path', { class: 'selection', d: outline(camera, rect(x, y, 1, 1), -3) }),
    )
    overlay.replaceChildren(
      ...(running || !shows ? [] : shows === 'targets' ? targets : fateMarks(cells, camera)),
    )
  }
  const refresh = app.latest(async () => {
    if (steps[index]?.shows && !player.state.running)
      cells = (await player.read(rect(-32, -32, 64, 64))).pattern.cells
    mark()
  })
  const toggle = async ({ x, y }: Cell): Promise<void> => {
    await player.editWith(async (board) => {
      const kind = (await board.read(rect(x, y, 1, 1))).root ? 'erase' : 'paint'
      await board.write({ kind, cells: translate(fromPoints([[0, 0]]), x, y), casual: true })
    })
    cells = (await player.read()).pattern.cells
    if (index === 0 && measure(cells).population >= 3n) await goTo(1)
  }
  const finger: PointerTool = {
    begin: () => ({
      move() {},
      end: (point) => app.attempt(() => toggle(cellAt(player.state.camera, point))),
    }),
    hover() {},
  }

  const goTo = async (next: number): Promise<void> => {
    const step = steps.at(next)
    if (!step) {
      player.setSpeed(DEFAULT_SPEED)
      return app.guides.close()
    }
    index = next
    words.textContent = step.text
    onward.textContent = step.next
    count.textContent = `${next + 1} of ${steps.length}`
    app.gestures.tool = step.shows ? finger : null
    await step.begin()
    refresh(undefined)
  }
  /** Leaving early brings back the board that was there. */
  const leave = async ({ timeline, running }: { timeline: Timeline; running: boolean }): Promise<void> => {
    await player.count()
    while (player.canUndoTo(timeline)) await player.undo()
    player.setRunning(running)
  }
  const onward = el('button', {
    type: 'button',
    className: 'primary',
    onclick: () => app.attempt(() => goTo(index + 1)),
  })
  player.changed.listen(() => index >= 0 && refresh(undefined))
  player.moved.listen(() => index >= 0 && mark())

  return {
    element: el(
      'div',
      { className: 'lesson glass', role: 'group', ariaLabel: 'Lesson' },
      words,
      row(
        count,
        button('Skip', () => app.guides.close()),
        onward,
      ),
    ),
    setShown(shown) {
      if (shown) {
        for (const dock of app.docks) if (dock !== app.guides) dock.close()
        ;[before, cells] = [player.state, NO_CELLS]
        player.interrupt()
        return app.attempt(() => goTo(0))
      }
      if (index < steps.length - 1) app.attempt(() => leave(before!))
      if (app.gestures.tool === finger) app.gestures.tool = null
      index = -1
      mark()
    },
  }
}
