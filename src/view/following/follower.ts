import { signal } from '@preact/signals-core'
import type { Stats } from '../../core/engine.ts'
import { contains, expand, intersect, type Rect } from '../../core/rect.ts'
import type { Following } from '../../core/settings.ts'
import { passesThrough } from '../../document/timeline.ts'
import { Session } from '../../session/session.ts'
import { watch } from '../../session/watch.ts'
import {
  type Camera,
  type Cell,
  centreOf,
  framing,
  movedTo,
  placeAt,
  visibleRect,
  withinBoard,
} from '../camera.ts'
import type { Navigator } from '../navigator.ts'
import { prefersReducedMotion } from '../reduced-motion.ts'
import type { Stage } from '../stage.ts'
import { Drift } from './drift.ts'
import type { Ship } from './ships.ts'

const [FOLLOWING_LAG_MS, WANDERING_LAG_MS] = [450, 5000]
/** How long the camera stays with one place of activity, and how often it makes sure that a spaceship is still there. */
const [VISIT_MS, SHIP_CHECK_MS] = [14_000, 700]
/** It does not go back to the last few places that it has been to. */
const REMEMBERED_VISITS = 12

/** Moves the camera by itself, after a pattern, a spaceship or whatever is happening, until the user takes it. */
export class Follower {
  private readonly mode = signal<Following>('off')
  private readonly drift: Drift
  private readonly followedShip = signal<Ship | null>(null)
  /** The pattern has once come near the edge of the view. Until then the camera stays still, as it should for an oscillator. */
  private isEngaged = false
  private last: { camera: Camera; generation: bigint } | null = null
  private visits: Cell[] = []
  private dueMs = 0
  /** Ends whatever search is under way. */
  private search = new AbortController()

  constructor(
    private readonly stage: Stage,
    private readonly session: Session,
    private readonly navigator: Navigator,
    lifetime: AbortSignal,
  ) {
    this.drift = new Drift(stage)
    navigator.onTaken = () => this.follow('off')
    navigator.isHeld = () => this.ship !== null
    lifetime.addEventListener('abort', () => this.follow('off'))
    // The drift would take the camera back to the zoom that it had.
    watch(
      () => stage.camera.zoom,
      () => {
        if (!this.ship) return
        this.drift.stop()
        this.trackShip(this.ship)
      },
    )
    watch(
      () => session.counted,
      (stats) => this.following === 'pattern' && this.keepInView(stats),
    )
    watch(
      () => [session.generation, session.timeline, session.running],
      () => (this.ship ? this.trackShip(this.ship) : this.wander()),
    )
  }

  get following(): Following {
    return this.mode.value
  }

  get ship(): Ship | null {
    return this.followedShip.value
  }

  /** Lets the camera move by itself, until the user takes it. */
  follow(following: Following): void {
    this.search.abort()
    this.search = new AbortController()
    this.drift.stop()
    this.followedShip.value = this.last = null
    this.isEngaged = false
    this.dueMs = 0
    this.mode.value = following
  }

  /** Follows the spaceship that is within `reach` cells of one, and says whether there is any. */
  async followShip(cell: Cell, reach: number): Promise<boolean> {
    const ship = await this.findShip(cell, reach)
    if (!ship) return false
    this.follow('off')
    this.trackShip((this.followedShip.value = ship))
    return true
  }

  /** Flies to the next place where something is happening, and says whether there is any. */
  async flyToActivity(stop: AbortSignal): Promise<boolean> {
    const { stage, navigator } = this
    // From far out, the place is flown into.
    const goal = await this.nextPlace(Math.max(stage.camera.zoom, 2), stop)
    if (goal) navigator.glide(navigator.inFreeArea(goal), 900)
    return goal !== null
  }

  private keepInView({ bounds, generation }: Stats): void {
    const { navigator, session } = this
    if (!bounds) return
    const [camera, last, { goal }] = [navigator.uncovered(), this.last, this.drift]
    const view = visibleRect(camera)
    const framed = framing(camera, expand(bounds, 6n), 'fit')
    this.last = { camera: framed, generation }
    this.isEngaged ||= !contains(inner(view), bounds) && last !== null && generation !== last.generation
    if (!this.isEngaged || (prefersReducedMotion() && contains(view, bounds))) return
    // A fast pattern is watched from further out, so that the camera's lag does not lose it.
    const move = last ? placeAt(framed, centreOf(framed), last.camera) : { x: 0, y: 0 }
    const cellsEach =
      Math.hypot(move.x, move.y) / Math.max(16, Math.abs(Number(generation - (last?.generation ?? 0n))))
    const keepsUp =
      Math.min(...Object.values(centreOf(camera))) / (cellsEach * (session.playback.rate.value ?? 0))
    const widest = Math.min(framed.zoom, keepsUp || Infinity)
    const zoom = widest < goal.zoom || widest > 3 * goal.zoom ? 0.8 * widest : goal.zoom
    const isLost = !intersect(view, bounds) || framed.zoom < camera.zoom / 8
    this.drift.towards(navigator.inFreeArea({ ...framed, zoom }), isLost ? 0 : FOLLOWING_LAG_MS)
  }

  /** A spaceship's place is worked out from its speed, and checked now and then. */
  private trackShip(ship: Ship): void {
    const { session, stage } = this
    const { timeline, generation } = session
    if (!passesThrough(timeline, ship.seen)) return this.follow('off')
    // The camera aims ahead by as much as it lags.
    const ahead = session.running ? ((session.playback.rate.value ?? 0) * FOLLOWING_LAG_MS) / 1000 : 0
    const [place, aim] = [0, ahead].map((more) =>
      movedTo(
        { ...stage.camera, ...ship.cell },
        ship.moveAfter(Number(generation - ship.seen.generation), more),
      ),
    )
    const isInView = contains(visibleRect(stage.camera), { ...place, width: 1n, height: 1n })
    if (!isInView || !prefersReducedMotion())
      this.drift.towards(this.navigator.inFreeArea(aim), isInView ? FOLLOWING_LAG_MS : 0)
    if (performance.now() < this.dueMs) return
    this.dueMs = performance.now() + SHIP_CHECK_MS
    this.findShip(ship, 2)
      .then((found) => this.ship === ship && !found && this.follow('off'))
      .catch(session.runner.report)
  }

  private async findShip(where: Cell | Ship, reach: number): Promise<Ship | null> {
    const { shipNear } = await import('./ships.ts')
    return this.session.query((run) => shipNear(run, where, reach))
  }

  private wander(): void {
    const { session, stage } = this
    if (this.following !== 'activity' || !session.running || performance.now() < this.dueMs) return
    const stop = this.search.signal
    this.dueMs = Infinity
    this.nextPlace(this.drift.goal.zoom, stop)
      .then((goal) => {
        if (stop.aborted) return
        this.dueMs = performance.now() + VISIT_MS
        if (goal)
          this.drift.towards(stage.paint.tiles ? goal : withinBoard(goal, stage.board), WANDERING_LAG_MS)
      })
      .catch(session.runner.report)
  }

  private async nextPlace(zoom: number, stop: AbortSignal): Promise<Camera | null> {
    const { stage } = this
    const { busiestPlace } = await import('./activity.ts')
    const view = visibleRect({ ...stage.camera, zoom })
    const cell = await busiestPlace(stage, this.session, view, this.visits, stop)
    if (!cell) return null
    this.visits = [cell, ...this.visits].slice(0, REMEMBERED_VISITS)
    return { ...stage.camera, ...cell, fractionX: 0, fractionY: 0, zoom }
  }
}

/** The part of a view that a pattern can move in before the camera goes after it. */
function inner({ x, y, width, height }: Rect): Rect {
  return {
    x: x + width / 24n,
    y: y + height / 24n,
    width: width - width / 12n,
    height: height - height / 12n,
  }
}
