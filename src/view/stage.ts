import { signal } from '@preact/signals-core'
import type { BurnMap } from '../core/burn.ts'
import type { Engine } from '../core/engine.ts'
import { gridRect } from '../core/grid.ts'
import { centredRect, contains, minBig, type Rect } from '../core/rect.ts'
import { boardAround, LIFE, type World } from '../core/rule.ts'
import { fadeOf, lookOf, paletteOf, type Style } from '../core/style.ts'
import { firstGeneration, type Moment, type Timeline } from '../document/timeline.ts'
import { ENGINES } from '../engines/catalogue.ts'
import { ContextLostError } from '../engines/gpu/errors.ts'
import type { Change } from '../session/host.ts'
import { type Camera, visibleRect } from './camera.ts'
import {
  addSample,
  type Coverage,
  coverageFor,
  levelFor,
  type Paint,
  type Picture,
  type Renderer,
} from './picture.ts'

/** As much of a strip as is drawn. */
const ENDLESS = centredRect(2n ** 60n, 2n ** 60n)

const DEFAULT_GLOW = 0.5

const URGENCY: Change[] = ['still', 'advanced', 'replaced']

/** While playing, a picture may be approximate. One that is `queued` is that too, and is not waited for. */
type DrawMode = 'exact' | 'approximate' | 'queued'

/** How pictures follow each other while a run plays. */
export interface Motion {
  /** Each is an odd number of generations on, so cells that blink can be shown as the mean of two. */
  readonly isSteady: boolean
  /** How long births and deaths take to show. */
  readonly easeMs: number
}

export const MOTIONLESS: Motion = { isSteady: false, easeMs: 0 }

/**
 * Keeps the canvas showing an engine's board through a camera. It draws nothing while nothing changes, and it
 * moves the last picture with the camera at once, without waiting for a busy engine to give a new one.
 */
export class Stage {
  /** Goes up whenever the picture has taken in a sample. */
  readonly samples = signal(0)
  private readonly currentCamera = signal<Camera>({
    x: 0n,
    y: 0n,
    fractionX: 0,
    fractionY: 0,
    zoom: 1,
    width: 1,
    height: 1,
    pixelRatio: 1,
    hexagonal: false,
  })
  style: Style = {}
  /** The board's rectangle, or null on the unbounded plane. */
  board: Rect | null = null
  /** The one for the screen, and where a still gets its own. */
  burnMap?: BurnMap
  burnMapAt?: (moment: Moment, signal: AbortSignal) => Promise<BurnMap | undefined>
  /** About how long sampling and drawing a frame takes. */
  drawMs = 5
  lastMoveMs = -Infinity
  /** While this returns true, board changes are not drawn, so that a long step has the device to itself. */
  holdsBack = (): boolean => false

  private readonly observer = new ResizeObserver(() => this.measure())
  renderer!: Renderer
  picture!: Picture
  private engine: Engine | null = null
  private world: World = { rule: LIFE, grid: null }
  private opening: Pick<Paint, 'start' | 'isSoup'> = { start: 0n, isSoup: false }
  private motion = MOTIONLESS
  private advancedMs = -Infinity
  private sampled: Coverage | null = null
  private pending: Change | null = null
  private refreshing: Promise<void> | null = null
  private isApproximate = false
  private cameraMoved = false
  private isEasing = false
  private frameRequest = 0

  /** `onError` takes a failure to draw that no caller was waiting on. */
  constructor(
    private readonly element: HTMLElement,
    renderer: Renderer,
    private readonly onError: (error: unknown) => void,
  ) {
    this.setRenderer(renderer)
    this.measure()
    // Watching device pixels, where the browser can, also catches a move to a screen of another density.
    const hasDevicePixels = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype
    this.observer.observe(element, { box: hasDevicePixels ? 'device-pixel-content-box' : 'content-box' })
  }

  get camera(): Camera {
    return this.currentCamera.value
  }

  /** The style, as a still takes it. */
  get paint(): Paint {
    const { style, world } = this
    return {
      ...this.opening,
      palette: paletteOf(style, world.rule),
      look: lookOf(style),
      fade: fadeOf(style),
      glow: style.glow ?? (lookOf(style) === 'plain' || this.renderer.isSoftware ? 0 : DEFAULT_GLOW),
      board: boardAround(world, ENDLESS),
      tiles: world.grid?.edges === 'torus' && world.grid.shift === 0 && style.tile === true,
    }
  }

  /** What the picture holds. */
  get coverage(): Coverage | null {
    return this.sampled
  }

  setRenderer(renderer: Renderer): void {
    this.renderer?.canvas.remove()
    this.renderer = renderer
    this.picture = renderer.createPicture()
    this.engine = null
    this.element.prepend(renderer.canvas)
  }

  show(engine: Engine, timeline: Timeline): void {
    const { world, soup } = timeline.origin
    this.opening = { start: firstGeneration(timeline), isSoup: soup !== undefined && soup.patch === 0 }
    const { rule, grid } = world
    this.engine = engine
    this.board = grid && gridRect(grid)
    this.world = world
    const hexagonal = rule.neighbourhood === 'hexagonal'
    if (hexagonal !== this.camera.hexagonal) this.currentCamera.value = { ...this.camera, hexagonal }
    this.invalidate('replaced')
  }

  setStyle(style: Style): void {
    this.style = style
    this.invalidate('still')
  }

  setMotion(motion: Motion): void {
    if (this.motion.isSteady && !motion.isSteady) this.note('still')
    this.motion = motion
  }

  /** Shows a picture of the same board and coverage, which was made elsewhere. It is left with the old contents. */
  adopt(picture: Picture): void {
    this.picture.swap(picture)
    this.advancedMs = -Infinity
    this.present()
  }

  setCamera(camera: Camera): void {
    const { width, height, pixelRatio, hexagonal } = this.currentCamera.peek()
    this.cameraMoved = true
    this.lastMoveMs = performance.now()
    this.requestFrame()
    this.currentCamera.value = { ...camera, width, height, pixelRatio, hexagonal }
  }

  /** Notes that the board changed. It is drawn on a coming frame. */
  invalidate(change: Change): void {
    this.note(change)
    this.requestFrame()
  }

  /** Draws the board now if it has changed, and resolves when that is done. */
  flush(): Promise<void> {
    if (this.isApproximate) this.pending ??= 'still'
    return this.draw('exact')
  }

  /** For playing on the GPU: draws a later generation, and resolves as soon as that is submitted. */
  showQueued(): Promise<void> {
    this.note('advanced')
    return this.draw('queued')
  }

  /** For playing in a worker: starts to draw a later generation, unless the last picture is still on its way. */
  showIfFree(): void {
    this.note('advanced')
    if (!this.refreshing) this.draw('approximate').catch((error: unknown) => this.fail(error))
  }

  dispose(): void {
    cancelAnimationFrame(this.frameRequest)
    this.observer.disconnect()
    this.engine = null
    this.renderer.canvas.remove()
  }

  private note(change: Change): void {
    if (!this.pending || URGENCY.indexOf(change) > URGENCY.indexOf(this.pending)) this.pending = change
  }

  private async draw(mode: DrawMode): Promise<void> {
    while (this.refreshing) await this.refreshing.catch(() => {})
    if (!this.engine || !(this.pending || this.isOutOfView())) return
    this.refreshing = this.refresh(this.engine, mode).finally(() => {
      this.refreshing = null
      if ((this.pending && mode === 'exact') || this.isOutOfView()) this.requestFrame()
    })
    await this.refreshing
  }

  private requestFrame(): void {
    this.frameRequest ||= requestAnimationFrame(() => {
      this.frameRequest = 0
      if (!this.engine) return
      try {
        const wantsSample = this.isOutOfView() || (this.pending !== null && !this.holdsBack())
        if (wantsSample && !this.refreshing) {
          this.flush().catch((error: unknown) => this.fail(error))
          // The GPU's sample arrives within this frame and is drawn then. A worker's takes longer.
          if (ENGINES[this.engine.kind].onGpu) return
        } else if (this.pending) this.requestFrame()
        if (this.cameraMoved || this.isEasing) this.present()
      } catch (error) {
        this.fail(error)
      }
    })
  }

  private fail(error: unknown): void {
    this.engine = error instanceof ContextLostError ? null : this.engine
    this.onError(error)
  }

  /** What to sample: the view with a margin to pan into, or if it costs little more, the whole board and so all its trails. */
  private wanted(): Coverage {
    const { board, camera } = this
    const visible = visibleRect(camera)
    const { isSoftware } = this.renderer
    const slack = minBig(visible.width, visible.height) / (isSoftware ? 64n : 16n)
    const { rect, level } = coverageFor(camera, this.paint, slack)
    const affordable = isSoftware
      ? Number(rect.width * rect.height)
      : camera.width * camera.height * 4 ** level
    const isSmall =
      board && Number(board.width * board.height) <= 1.5 * affordable && levelFor(camera, board) === level
    return { rect: isSmall ? board : rect, level }
  }

  private isOutOfView(): boolean {
    if (!this.sampled) return false
    const needed = coverageFor(this.camera, this.paint)
    return this.sampled.level !== needed.level || !contains(this.sampled.rect, needed.rect)
  }

  /** After zooming in, the picture holds much more than it needs to. */
  private isWasteful(): boolean {
    const [held, wanted] = [this.sampled!.rect, this.wanted().rect].map(({ width, height }) => width * height)
    return 4n * held > 5n * wanted
  }

  private async refresh(engine: Engine, mode: DrawMode): Promise<void> {
    const startMs = performance.now()
    const change = this.pending ?? 'still'
    this.pending = null
    if (!this.sampled || change === 'replaced' || this.isOutOfView() || this.isWasteful())
      this.sampled = this.wanted()
    const paint = { ...this.paint, isSteady: this.motion.isSteady, burnMap: this.burnMap }
    const isWanted = (): boolean => engine === this.engine
    const frame = await addSample(this.picture, engine, this.sampled, change, paint, {
      isApproximate: mode !== 'exact',
      isWanted,
    })
    if (!isWanted()) return
    this.isApproximate = frame.isApproximate ?? false
    if (change === 'advanced') this.advancedMs = performance.now()
    this.samples.value++
    this.present()
    if (mode === 'queued') return
    await this.renderer.idle()
    // One slow frame, spent compiling or waiting behind a step, should not count for much.
    this.drawMs += 0.25 * (Math.min(performance.now() - startMs, 3 * this.drawMs) - this.drawMs)
  }

  private present(): void {
    const { canvas } = this.renderer
    const { width, height } = this.camera
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
    this.cameraMoved = false
    const time = Math.min(1, (performance.now() - this.advancedMs + 1) / this.motion.easeMs)
    this.picture.show(this.camera, this.paint, time * time * (3 - 2 * time))
    this.isEasing = time < 1
    if (this.isEasing) this.requestFrame()
  }

  private measure(): void {
    const box = this.element.getBoundingClientRect()
    const pixelRatio = devicePixelRatio
    const pixels = (from: number, to: number): number =>
      Math.max(1, Math.round(to * pixelRatio) - Math.round(from * pixelRatio))
    const [width, height] = [pixels(box.left, box.right), pixels(box.top, box.bottom)]
    if (width === this.camera.width && height === this.camera.height && pixelRatio === this.camera.pixelRatio)
      return
    this.currentCamera.value = { ...this.camera, width, height, pixelRatio }
    this.setCamera(this.camera)
  }
}
