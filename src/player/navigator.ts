import { gridRect } from '../core/grid.ts'
import { expand, maxBig, minBig, type Rect, rect } from '../core/rect.ts'
import { between, type Camera, centreOf, framing, panned, type Point, zoomedTo } from '../view/camera.ts'
import type { Monitor } from './watch/monitor.ts'
import type { Session } from './session.ts'

/** Zooming out stops when the board or pattern is this many CSS pixels across. */
const SMALLEST_SUBJECT = 130
const FLIGHT_MS = 450

/** Moves the camera for the user, and keeps the board from getting lost. */
export class Navigator {
  private readonly session: Session
  private readonly monitor: Monitor
  private flight = 0

  constructor(session: Session, monitor: Monitor) {
    this.session = session
    this.monitor = monitor
  }

  pan(dx: number, dy: number): void {
    this.jump(panned(this.session.stage.camera, dx, dy))
  }

  zoom(factor: number, anchor?: Point): void {
    const { camera } = this.session.stage
    const { width, height } = this.subject()
    const least = Math.min(camera.zoom, 1, SMALLEST_SUBJECT / Number(maxBig(width, height)))
    this.jump(zoomedTo(camera, Math.max(least, camera.zoom * factor), anchor ?? centreOf(camera)))
  }

  /** Shows the whole board, or on the plane the whole pattern. */
  fit(): void {
    this.jump(
      framing(this.session.stage.camera, this.subject(), 'fit', this.session.stage.look.board ? 64 : 24),
    )
  }

  /** Glides to a rectangle, leaving a margin of cells around it. */
  flyTo(target: Rect, margin = 12n): void {
    this.glide(framing(this.session.stage.camera, expand(target, margin), 'fit', 16))
  }

  glide(to: Camera): void {
    const { stage } = this.session
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return this.jump(to)
    const [from, startMs, flight] = [stage.camera, performance.now(), ++this.flight]
    const frame = (): void => {
      if (flight !== this.flight || this.session.disposed) return
      const time = Math.min(1, (performance.now() - startMs) / FLIGHT_MS)
      stage.setCamera(time === 1 ? to : between(from, to, time * time * (3 - 2 * time)))
      if (time < 1) requestAnimationFrame(frame)
    }
    frame()
  }

  jump(camera: Camera): void {
    const { stage } = this.session
    const { board } = stage.look
    const within = (value: bigint, start: bigint, length: bigint): bigint =>
      maxBig(start, minBig(start + length - 1n, value))
    this.flight++
    stage.setCamera(
      board
        ? { ...camera, x: within(camera.x, board.x, board.width), y: within(camera.y, board.y, board.height) }
        : camera,
    )
  }

  private subject(): Rect {
    const { grid } = this.session.run.timeline.origin.world
    return grid ? gridRect(grid) : expand(this.monitor.latest.bounds ?? rect(0, 0, 1, 1), 6n)
  }
}
