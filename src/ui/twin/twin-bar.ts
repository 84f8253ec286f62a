import { cssColour, twinColour } from '../../core/palettes.ts'
import { maxBig, minBig, rect } from '../../core/rect.ts'
import type { Populations } from '../../core/scene.ts'
import { paletteOf } from '../../core/style.ts'
import { twinAt } from '../../core/timeline.ts'
import type { PlayerState } from '../../player/state.ts'
import { cellAt, centreOf, type Point } from '../../view/camera.ts'
import { button, el, note, row, setText, svg } from '../kit/dom.ts'
import { formatLarge, plural } from '../kit/format.ts'
import { createOverlay, outline } from '../kit/overlay.ts'
import type { App } from '../shell/app.ts'
import type { TwinFeature } from '../shell/features.ts'

/** The flipped cell is ringed for this many generations, while the difference is still too small to find by eye. */
const RINGED_GENERATIONS = 150n
const REDRAW_MS = 250

function describe(state: PlayerState): [string, string] {
  const [twin, { differing = 1n }] = [twinAt(state), state.counted]
  if (!twin) return ['No twin yet', 'Click a cell, and a twin of the board runs with that one cell flipped.']
  const age = state.generation - twin.generation
  const detail = `(${twin.x}, ${twin.y}) was flipped ${age === 0n ? 'just now' : `${plural(Number(age), 'generation')} ago`}. Click any cell to try that one.`
  if (differing === 0n) return ['Healed: the twins are the same', detail]
  return [differing === 1n ? '1 cell differs' : `${formatLarge(differing)} cells differ`, detail]
}

/** The area under the counts since a generation, in a square of side 1. */
function areaUnder({ generations, populations }: Populations, from: number, to: number): string {
  const shown = generations.flatMap((at, i) => (at >= from && at <= to ? [[at - from, populations[i]]] : []))
  const highest = Math.max(1, ...shown.map(([, count]) => count))
  const points = shown.map(([at, count]) => `${at / (to - from || 1)} ${1 - count / highest}`)
  return points.length > 1 ? `M0 1L${points.join('L')}V1z` : ''
}

/** Starts and ends a twin, and shows how far it has strayed. */
export function createTwinBar(app: App): TwinFeature {
  const { player } = app
  const [headline, detail, area, ring] = [el('b'), note(), svg('path'), svg('path', { class: 'flipped' })]
  createOverlay(app.board, ring)

  const flip = async (point: Point): Promise<void> => {
    const { camera } = player.state
    // From far out, nobody can aim at one cell.
    await (await player.lab()).twin(cellAt(camera, point), camera.zoom < 4)
  }
  const start = async (): Promise<void> => {
    const { camera, counted } = player.state
    const [middle, cells] = [cellAt(camera, centreOf(camera)), counted.bounds]
    const within = (at: bigint, from: bigint, length: bigint): bigint =>
      maxBig(from, minBig(at, from + length - 1n))
    const place = cells
      ? { x: within(middle.x, cells.x, cells.width), y: within(middle.y, cells.y, cells.height) }
      : middle
    await (await player.lab()).twin(place, true)
    player.setRunning(true)
  }
  const end = async (): Promise<void> => {
    app.guides.close()
    if (twinAt(player.state.destination)) await player.edit([{ kind: 'twin' }])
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
  const render = (): void => {
    const { state } = player
    const twin = element.isConnected ? twinAt(state) : undefined
    const isRinged = twin && state.generation - twin.generation < RINGED_GENERATIONS
    ring.setAttribute('d', isRinged ? outline(state.camera, rect(twin.x, twin.y, 1, 1), 14) : '')
    if (!element.isConnected) return
    describe(state).forEach((text, i) => setText([headline, detail][i], text))
    if (state.running && performance.now() - drawnMs < REDRAW_MS) return
    drawnMs = performance.now()
    app.root.style.setProperty('--twin', cssColour(twinColour(paletteOf(state.style, state.world.rule))))
    const counts = player.populationsOn(state.timeline, 'differing')
    area.setAttribute('d', twin ? areaUnder(counts, Number(twin.generation), Number(state.generation)) : '')
  }
  for (const signal of [player.changed, player.moved]) signal.listen(render)
  player.leaving.listen(() => element.isConnected && app.guides.close())
  return {
    element,
    flip,
    start,
    setShown(shown) {
      if (shown) app.drawing.close()
      if (shown && app.isCompact) app.sheets.close()
      // The dock tells of a closing before it takes the bar away.
      queueMicrotask(render)
    },
  }
}
