import { type Area, centredRect, expand, maxBig, type Rect, rect } from '../core/rect.ts'
import { soupOf, type SoupSettings } from '../core/settings.ts'
import type { View } from '../document/view.ts'
import { Session } from '../session/session.ts'
import {
  between,
  type Camera,
  centreOf,
  framing,
  keptOver,
  movedTo,
  panned,
  placeAt,
  type Point,
  showing,
  zoomedTo,
} from './camera.ts'
import { prefersReducedMotion } from './reduced-motion.ts'
import type { Stage } from './stage.ts'

/** Zooming out stops when the board or pattern is this many CSS pixels across. */
const SMALLEST_SUBJECT = 130
const FLIGHT_MS = 450

/** Moves the camera for the user, and keeps the board from getting lost. */
export class Navigator {
  /** Called when the user moves the camera themselves. */
  onTaken = (): void => {}
  /** While this returns true the camera is held on something, and a zoom leaves it so. */
  isHeld = (): boolean => false
  /** The part of the screen that nothing covers, or null for all of it. */
  freeArea = (): Area | null => null
  private flight = 0

  constructor(
    private readonly stage: Stage,
    private readonly session: Session,
    private readonly lifetime: AbortSignal,
  ) {}

  pan(dx: number, dy: number): void {
    this.jump(panned(this.stage.camera, dx, dy))
  }

  /** Two fingers may `drag` the board as they pinch it. */
  zoom(factor: number, anchor?: Point, drag: Point = { x: 0, y: 0 }): void {
    const { camera } = this.stage
    const { width, height } = this.subject()
    const least = Math.min(camera.zoom, 1, SMALLEST_SUBJECT / Number(maxBig(width, height)))
    const zoom = Math.max(least, camera.zoom * factor)
    if (this.isHeld()) this.place(zoomedTo(camera, zoom, this.middle()))
    else this.jump(zoomedTo(panned(camera, drag.x, drag.y), zoom, anchor ?? this.middle()))
  }

  /** The camera as it would be if the screen were only its free part. */
  uncovered(camera = this.stage.camera): Camera {
    const area = this.freeArea()
    if (!area) return camera
    const { pixelRatio } = camera
    const centred = movedTo(camera, placeAt(camera, this.middle(area)))
    return { ...centred, width: area.width * pixelRatio, height: area.height * pixelRatio }
  }

  /** The inverse: the camera that shows, in the free part of the screen, what one is centred on. */
  inFreeArea(wanted: Camera): Camera {
    const { width, height } = this.stage.camera
    const camera = { ...wanted, width, height }
    const [middle, centre] = [this.middle(), centreOf(camera)]
    return panned(camera, middle.x - centre.x, middle.y - centre.y)
  }

  /** Shows the whole board, or on the plane the whole pattern. */
  fit(): void {
    this.place(this.inFreeArea(framing(this.uncovered(), this.subject(), 'fit', this.stage.board ? 64 : 24)))
  }

  /** Glides to a rectangle, leaving a margin of cells around it. */
  flyTo(target: Rect, margin = 12n): void {
    this.glide(this.inFreeArea(framing(this.uncovered(), expand(target, margin), 'fit', 16)))
  }

  glide(to: Camera, flightMs = FLIGHT_MS): void {
    const { stage } = this
    if (prefersReducedMotion()) return this.jump(to)
    this.onTaken()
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
    this.onTaken()
    this.place(camera)
  }

  /** A temporary document comes with a card, such as the lesson's, which its view keeps clear of. */
  look(view: View): void {
    const camera = showing(this.stage.camera, view)
    this.jump(this.session.isTemporary ? this.inFreeArea(camera) : camera)
    this.zoom(1)
  }

  /** A soup of about a screen's size fills the screen. Smaller and larger ones are shown whole. */
  frameSoup(settings: SoupSettings): void {
    const { width, height } = soupOf(settings)
    const fills = settings.patch === 0 && Math.min(width, height) >= 512 && Math.max(width, height) <= 4096
    const room = width < settings.width || settings.edges === 'unbounded' ? 2 : 1
    const frame = fills ? centredRect(width, height) : centredRect(width * room, height * room)
    this.place(
      fills
        ? framing(this.stage.camera, frame, 'fill')
        : this.inFreeArea(framing(this.uncovered(), frame, 'fit')),
    )
  }

  private middle(area = this.freeArea()): Point {
    return area ? { x: area.x + area.width / 2, y: area.y + area.height / 2 } : centreOf(this.stage.camera)
  }

  private place(camera: Camera): void {
    const { board } = this.stage
    this.flight++
    this.stage.setCamera(board ? keptOver(camera, board) : camera)
  }

  /** The board, or on the plane the pattern with a margin. */
  subject(): Rect {
    return this.stage.board ?? expand(this.session.counted.bounds ?? rect(0, 0, 1, 1), 6n)
  }
}
