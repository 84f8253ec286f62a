import { effect } from '@preact/signals-core'
import { SENSITIVE_SIDE } from '../../core/limits.ts'
import { cssColour, twinColour } from '../../core/palettes.ts'
import { centredRect, maxBig, minBig, type Place, rect } from '../../core/rect.ts'
import { paletteOf } from '../../core/style.ts'
import type { Counts } from '../../document/document.ts'
import { sparksAt, twinAt } from '../../document/timeline.ts'
import { Session } from '../../session/session.ts'
import { watch } from '../../session/watch.ts'
import { cellAt, centreOf, type Point } from '../../view/camera.ts'
import { button, el, note, row, setText, svg } from '../kit/dom.ts'
import { formatLarge, plural } from '../kit/format.ts'
import { createOverlay, outline } from '../kit/overlay.ts'
import type { App } from '../app/app.ts'
import type { TwinFeature } from '../app/features.ts'

/** The flipped cell is ringed for this many generations, while the difference is still too small to find by eye. */
const RINGED_GENERATIONS = 150n
const REDRAW_MS = 250

function describe({ timeline, generation, counted: { differing = 1n } }: Session): [string, string] {
  const { twin } = timeline
  if (!twin) return ['No twin yet', 'Click a cell, and a twin of the board runs with that one cell flipped.']
  const age = generation - twin.generation
  if (age < 0n)
    return [
      'The twin is still to come',
      `(${twin.x}, ${twin.y}) is flipped at generation ${formatLarge(twin.generation)}.`,
    ]
  const detail = `(${twin.x}, ${twin.y}) was flipped ${age === 0n ? 'just now' : `${plural(Number(age), 'generation')} ago`}.${sparksAt(timeline) ? ' The same sparks fall on both.' : ''} Click any cell to try that one.`
  if (differing === 0n) return ['Healed: the twins are the same', detail]
  return [differing === 1n ? '1 cell differs' : `${formatLarge(differing)} cells differ`, detail]
}

/** The area under the counts since a generation, in a square of side 1. */
function areaUnder({ generations, populations }: Counts, from: number, to: number): string {
  const shown = generations.flatMap((at, i) => (at >= from && at <= to ? [[at - from, populations[i]]] : []))
  const highest = Math.max(1, ...shown.map(([, count]) => count))
  const points = shown.map(([at, count]) => `${at / (to - from || 1)} ${1 - count / highest}`)
  return points.length > 1 ? `M0 1L${points.join('L')}V1z` : ''
}

/** Starts and ends a twin, and shows how far it has strayed. */
export function create(app: App): TwinFeature {
  const { session } = app
  const [headline, detail, area, ring] = [el('b'), note(), svg('path'), svg('path', { class: 'flipped' })]
  createOverlay(app.board, ring)

  /** Flips a cell or, if that is only `near`, one that makes a difference. */
  const flipAt = (place: Place, near: boolean): Promise<void> =>
    session.dispatch(async (run) => {
      const square = centredRect(SENSITIVE_SIDE, SENSITIVE_SIDE)
      const around = near && (await run.read({ ...square, x: square.x + place.x, y: square.y + place.y }))
      return {
        type: 'twin',
        cell: around
          ? await app.tasks.run((worker) => worker.findSensitiveCell(around.rule, around.cells, place))
          : place,
      }
    })
  // From far out, nobody can aim at one cell.
  const flip = (point: Point): Promise<void> => flipAt(cellAt(app.camera, point), app.camera.zoom < 4)
  const start = async (): Promise<void> => {
    const [{ camera }, { counted }] = [app, session]
    const [middle, cells] = [cellAt(camera, centreOf(camera)), counted.bounds]
    const within = (at: bigint, from: bigint, length: bigint): bigint =>
      maxBig(from, minBig(at, from + length - 1n))
    const place = cells
      ? { x: within(middle.x, cells.x, cells.width), y: within(middle.y, cells.y, cells.height) }
      : middle
    await flipAt(place, true)
    session.setRunning(true)
  }
  const end = async (): Promise<void> => {
    app.guides.close()
    await session.dispatch({ type: 'twin' })
  }

  const element = el(
    'div',
    { className: 'twin glass', role: 'group', ariaLabel: 'Twin' },
    el('div', {}, headline, detail),
    svg(
      'svg',
      { viewBox: '0 0 1 1', preserveAspectRatio: 'none', role: 'img', 'aria-label': 'The difference so far' },
      area,
    ),
    row(
      button('Flip a cell for me', () => app.attempt(start), 'filled'),
      button('End the twin', () => app.attempt(end), 'filled'),
    ),
  )

  let drawnMs = 0
  effect(() => {
    const isShown = app.guides.current === 'twin'
    const twin = isShown ? twinAt(session.document) : undefined
    const isRinged = twin && session.generation - twin.generation < RINGED_GENERATIONS
    ring.setAttribute('d', isRinged ? outline(app.camera, rect(twin.x, twin.y, 1, 1), 14) : '')
    if (!isShown) return
    describe(session).forEach((text, i) => setText([headline, detail][i], text))
    if (session.running && performance.now() - drawnMs < REDRAW_MS) return
    drawnMs = performance.now()
    app.root.style.setProperty('--twin', cssColour(twinColour(paletteOf(session.style, session.world.rule))))
    const counts = session.runs.statistics.countsOn(session.timeline, 'differing')
    area.setAttribute('d', twin ? areaUnder(counts, Number(twin.generation), Number(session.generation)) : '')
  })
  watch(
    () => session.timeline.origin,
    () => app.guides.current === 'twin' && app.guides.close(),
  )
  return {
    element,
    flip,
    start,
    setShown(shown) {
      if (shown) app.drawing.close()
      if (shown && app.isCompact) app.sheets.close()
    },
  }
}
