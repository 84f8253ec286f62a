// The controls of a dive. While they show, the wheel, fingers and keys move its camera in place of the board's.
import { effect } from '@preact/signals-core'
import { isCancellation } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { revisionOf } from '../../document/timeline.ts'
import { watch } from '../../session/watch.ts'
import { panned, type Point, zoomedTo } from '../../view/camera.ts'
import { Diver } from '../../view/dive/diver.ts'
import { ascend, descend, type Pilot } from '../../view/dive/pilot.ts'
import type { Position } from '../../view/dive/position.ts'
import { prefersReducedMotion } from '../../view/reduced-motion.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { Gestures } from '../app/gestures.ts'
import { commandButton } from '../kit/command.ts'
import { addStyles, button, el, note, row, setText } from '../kit/dom.ts'
import styles from './machines.css?inline'

const [KEY_ZOOM, KEY_PIXELS] = [1.5, 60]
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
}
/** A slower frame moves the camera no further, so that it does not jump. */
const MAX_FRAME_SECONDS = 0.1

function describe({ depth, camera }: Position, side: number): [string, string] {
  if (depth === 0) return ['Diving', 'Each cell of this board is about to turn into a machine.']
  const title = depth === 1 ? 'Inside your board' : `${depth} levels down`
  if (camera.zoom * side < 600)
    return [title, `Each cell is a machine, ${formatCount(side)} cells wide. A live one is full of gliders.`]
  if (camera.zoom < 0.5)
    return [title, 'Streams of gliders bring news of the eight neighbours, and gates work out the rule.']
  return [title, 'These are ordinary cells of Life. Each of them could be a machine too.']
}

export function create(app: App): Feature {
  addStyles(app.root, 'machines', styles)
  const [headline, detail] = [el('b'), note()]
  let dive: Controls | undefined
  let stop = new AbortController()
  const pause = button('Pause', () => dive?.togglePause(), 'filled')
  const element = el(
    'div',
    { className: 'dive-bar glass', role: 'group', ariaLabel: 'Dive' },
    el('div', { role: 'status' }, headline, detail),
    commandButton({ label: 'Leave the dive', icon: 'close' }, () => app.guides.close()),
    row(
      button('Deeper', () => app.attempt(() => dive?.descend()), 'primary'),
      button('Back out', () => dive?.ascend(), 'filled'),
      pause,
    ),
  )
  async function start(signal: AbortSignal): Promise<void> {
    const { session } = app
    const wasRunning = session.running
    app.sheets.close()
    app.drawing.close()
    app.rewinding.close()
    session.setRunning(false)
    const { generation, timeline } = session
    // A board that was running goes on from where the dive has taken it, and one that was paused is put back.
    signal.addEventListener('abort', () => {
      if (app.lifetime.aborted) return
      if (wasRunning) session.setRunning(true)
      else
        app.attempt(() =>
          session.dispatch(() =>
            revisionOf(session.timeline) === revisionOf(timeline) ? { type: 'seek', generation } : null,
          ),
        )
    })
    setText(headline, 'Diving')
    setText(detail, 'Building the machines…')
    await app.send(() => null)
    const diver = await Diver.start(app.viewer, signal)
    signal.throwIfAborted()
    const unwatch = effect(() => {
      const position = diver.position.value
      describe(position, diver.scales.at(position.depth).side).forEach((text, i) =>
        setText([headline, detail][i], text),
      )
      setText(pause, diver.isPaused.value ? 'Play' : 'Pause')
    })
    signal.addEventListener('abort', unwatch)
    dive = new Controls(app, diver, signal)
    await Promise.all([dive.descend(), dive.run()])
  }
  watch(
    () => revisionOf(app.session.timeline),
    () => app.guides.current === 'dive' && app.guides.close(),
  )
  return {
    element,
    setShown(shown) {
      stop.abort()
      dive = undefined
      if (!shown) return
      const signal = AbortSignal.any([(stop = new AbortController()).signal, app.lifetime])
      start(signal).catch((error: unknown) => {
        if (signal.aborted || isCancellation(error)) return
        app.guides.close()
        app.notices.error(error)
      })
    },
  }
}

class Controls {
  private pilot: Pilot | null = null
  private readonly element: HTMLElement
  private readonly boardZoom: number

  constructor(
    private readonly app: App,
    private readonly diver: Diver,
    private readonly signal: AbortSignal,
  ) {
    this.boardZoom = app.camera.zoom
    const element = (this.element = app.board.appendChild(el('div', { className: 'dive' }, diver.canvas)))
    new Gestures(element, this)
    for (const type of ['pointerdown', 'wheel'])
      element.addEventListener(type, (event) => event.stopPropagation())
    app.takesKey = (key) => this.takeKey(key)
    signal.addEventListener('abort', () => {
      element.remove()
      app.takesKey = null
      app.navigator.jump(zoomedTo(app.camera, Math.min(app.camera.zoom, this.boardZoom)))
    })
  }

  pan(dx: number, dy: number): void {
    this.zoom(1, undefined, { x: dx, y: dy })
  }

  zoom(factor: number, anchor?: Point, drag: Point = { x: 0, y: 0 }): void {
    const { camera } = this.diver.position.peek()
    this.pilot = null
    this.diver.move(zoomedTo(panned(camera, drag.x, drag.y), camera.zoom * factor, anchor))
  }

  togglePause(): void {
    this.diver.isPaused.value = !this.diver.isPaused.value
  }

  async descend(): Promise<void> {
    this.pilot = null
    this.pilot = await descend(this.diver)
  }

  ascend(): void {
    const pilot = ascend(this.diver, this.boardZoom)
    this.pilot = (seconds) => pilot(seconds) || (queueMicrotask(() => this.app.guides.close()), false)
  }

  /** Resolves when the dive ends. */
  async run(): Promise<void> {
    const { app, diver, signal } = this
    let [failure, isRefreshing, drawn]: [unknown, boolean, unknown] = [null, false, null]
    for (
      let lastMs = performance.now();
      !signal.aborted && !failure;
      await new Promise(requestAnimationFrame)
    ) {
      const seconds = Math.min(MAX_FRAME_SECONDS, (performance.now() - lastMs) / 1000)
      lastMs = performance.now()
      // With reduced motion, it goes from one picture to the next without the moves between.
      while (this.pilot)
        if (!this.pilot(seconds || MAX_FRAME_SECONDS)) this.pilot = null
        else if (!prefersReducedMotion() || diver.isBehind) break
      const position = diver.position.peek()
      if (!isRefreshing) {
        isRefreshing = true
        diver.refresh().then(
          (isNew) => ([isRefreshing, drawn] = [false, isNew ? null : drawn]),
          (error: unknown) => (failure = error),
        )
      }
      if (drawn === position.camera) continue
      drawn = position.camera
      if (!diver.isUnder) app.navigator.jump(diver.scales.convert(position, 0).camera)
      this.element.classList.toggle('under', diver.isUnder)
      diver.present()
    }
    if (failure) throw failure
  }

  /** It takes every key, since the others would act on a board that is out of sight. */
  private takeKey(key: string): boolean {
    if (key === ' ') this.togglePause()
    else if (key === '+' || key === '=') this.zoom(KEY_ZOOM)
    else if (key === '-') this.zoom(1 / KEY_ZOOM)
    else if (Object.hasOwn(ARROWS, key)) this.pan(ARROWS[key][0] * KEY_PIXELS, ARROWS[key][1] * KEY_PIXELS)
    else return /^(Mod\+[ZYV]|[^+]|Backspace|Enter)$/.test(key)
    return true
  }
}
