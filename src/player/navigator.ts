import { centredRect, expand, maxBig, type Rect, rect } from '../core/rect.ts'
import type { Viewpoint } from '../core/scene.ts'
import { soupOf, type SoupSettings } from '../core/settings.ts'
import { Signal } from '../core/signal.ts'
import { prefersStillness } from '../view/stillness.ts'
import {
  between,
  type Camera,
  centreOf,
  framing,
  keptOver,
  panned,
  type Point,
  zoomedTo,
} from '../view/camera.ts'
import type { Stage } from '../view/stage.ts'
import type { Foreground } from './run/foreground.ts'

/** Zooming out stops when the board or pattern is this many CSS pixels across. */
const SMALLEST_SUBJECT = 130
const FLIGHT_MS = 450

/** Moves the camera for the user, and keeps the board from getting lost. */
export class Navigator {
  /** The user has moved the camera themselves. */
  readonly taken = new Signal()
  private readonly stage: Stage
  private readonly foreground: Foreground
  private readonly lifetime: AbortSignal
  private flight = 0

  constructor(stage: Stage, foreground: Foreground, lifetime: AbortSignal) {
    this.stage = stage
    this.foreground = foreground
    this.lifetime = lifetime
  }

  pan(dx: number, dy: number): void {
    this.jump(panned(this.stage.camera, dx, dy))
  }

  zoom(factor: number, anchor?: Point): void {
    const { camera } = this.stage
    const { width, height } = this.subject()
    const least = Math.min(camera.zoom, 1, SMALLEST_SUBJECT / Number(maxBig(width, height)))
    this.jump(zoomedTo(camera, Math.max(least, camera.zoom * factor), anchor ?? centreOf(camera)))
  }

  /** Shows the whole board, or on the plane the whole pattern. */
  fit(): void {
    this.place(framing(this.stage.camera, this.subject(), 'fit', this.stage.board ? 64 : 24))
  }

  /** Glides to a rectangle, leaving a margin of cells around it. */
  flyTo(target: Rect, margin = 12n): void {
    this.glide(framing(this.stage.camera, expand(target, margin), 'fit', 16))
  }

  glide(to: Camera, flightMs = FLIGHT_MS): void {
    const { stage } = this
    if (prefersStillness()) return this.jump(to)
    this.taken.emit()
    const [from, startMs, flight] = [stage.camera, performance.now(), ++this.flight]
    const frame = (): void => {
      if (flight !== this.flight || this.lifetime.aborted) return
      const time = Math.min(1, (performance.now() - startMs) / flightMs)
      stage.setCamera(time === 1 ? to : between(from, to, time * time * (3 - 2 * time)))
      if (time < 1) requestAnimationFrame(frame)
    }
    frame()
  }

  jump(camera: Camera): void {
    this.taken.emit()
    this.place(camera)
  }

  look(viewpoint: Viewpoint): void {
    this.jump({ ...this.stage.camera, ...viewpoint })
    this.zoom(1)
  }

  /** A soup of about a screen's size fills the screen. Smaller and larger ones are shown whole. */
  frameSoup(settings: SoupSettings): void {
    const { width, height } = soupOf(settings)
    const fills = settings.patch === 0 && Math.min(width, height) >= 512 && Math.max(width, height) <= 4096
    const room = width < settings.width || settings.edges === 'unbounded' ? 2 : 1
    const frame = fills ? centredRect(width, height) : centredRect(width * room, height * room)
    this.place(framing(this.stage.camera, frame, fills ? 'fill' : 'fit'))
  }

  private place(camera: Camera): void {
    const { board } = this.stage
    this.flight++
    this.stage.setCamera(board ? keptOver(camera, board) : camera)
  }

  private subject(): Rect {
    return this.stage.board ?? expand(this.foreground.run.latest.bounds ?? rect(0, 0, 1, 1), 6n)
  }
}
