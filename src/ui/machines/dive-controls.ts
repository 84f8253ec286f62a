// While a dive lasts, the wheel, fingers and keys move its camera in place of the board's.
import { type Camera, panned, type Point, zoomedTo } from '../../view/camera.ts'
import type { Diver } from '../../view/dive/diver.ts'
import { ascend, descend, type Pilot } from '../../view/dive/pilot.ts'
import { prefersReducedMotion } from '../../view/reduced-motion.ts'
import type { App } from '../app/app.ts'
import { Gestures } from '../app/gestures.ts'
import { el } from '../kit/dom.ts'

const [KEY_ZOOM, KEY_PIXELS] = [1.5, 60]
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
}
/** A slower frame moves the camera no further, so that it does not jump. */
const MAX_FRAME_SECONDS = 0.1

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame)

export class DiveControls {
  private pilot: Pilot | null = null
  /** The camera that the picture was last drawn through. */
  private drawn: Camera | null = null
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
    this.pilot = (seconds) => {
      const goesOn = pilot(seconds)
      if (!goesOn) queueMicrotask(() => this.app.guides.close())
      return goesOn
    }
  }

  /** Resolves when the dive ends. */
  async run(): Promise<void> {
    await Promise.all([this.keepMoving(), this.keepSampling()])
  }

  private async keepSampling(): Promise<void> {
    for (; !this.signal.aborted; await nextFrame()) if (await this.diver.refresh()) this.drawn = null
  }

  private async keepMoving(): Promise<void> {
    const { app, diver } = this
    for (let lastMs = performance.now(); !this.signal.aborted; await nextFrame()) {
      this.fly(Math.min(MAX_FRAME_SECONDS, (performance.now() - lastMs) / 1000))
      lastMs = performance.now()
      const position = diver.position.peek()
      if (this.drawn === position.camera) continue
      this.drawn = position.camera
      if (!diver.isUnder) app.navigator.jump(diver.scales.convert(position, 0).camera)
      this.element.classList.toggle('under', diver.isUnder)
      diver.present()
    }
  }

  /** With reduced motion, it goes from one picture to the next without the moves between. */
  private fly(seconds: number): void {
    const isJump = prefersReducedMotion()
    do if (!this.pilot?.(isJump ? MAX_FRAME_SECONDS : seconds)) this.pilot = null
    while (this.pilot && isJump && !this.diver.isBehind)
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
