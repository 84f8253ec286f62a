// What a finger does to a running soup when no tool is chosen.
import { clamp } from '../../core/bits.ts'
import { contains, rect } from '../../core/rect.ts'
import { boardAround } from '../../core/rule.ts'
import { MAX_SPLASH_RADIUS, type Splash } from '../../document/splash.ts'
import { isDrawing } from '../../document/timeline.ts'
import { type Cell, cellAt, type Point } from '../../view/camera.ts'
import { type Drag, FLICK_MS } from '../app/gestures.ts'
import { App } from '../app/app.ts'
import { gliderFleet } from './glider-fleet.ts'

/** The radius of a splash and of a stroke, in pixels, and the least for either in cells. */
const [SPLASH_PIXELS, STROKE_PIXELS, MIN_RADIUS] = [44, 18, 3]
/** From this zoom on, a spaceship is large enough to be aimed at while it moves. */
const AIMING_ZOOM = 4

/** A tap splashes or picks out a spaceship. After a hold, a drag paints and a flick launches gliders. */
export function bindStirring(app: App): void {
  const { session, gestures } = app
  // A stray click must not spoil a drawing or a pattern, nor a soup that has been stopped to be looked at.
  const canStir = ({ x, y }: Cell): boolean => {
    const board = boardAround(session.world, rect(x, y, 1, 1))
    return session.running && !isDrawing(session.timeline) && (!board || contains(board, rect(x, y, 1, 1)))
  }
  const radiusFor = (pixels: number): number =>
    clamp(Math.round(pixels / app.camera.zoom), MIN_RADIUS, MAX_SPLASH_RADIUS)
  const splash = (
    { x, y }: Cell,
    centres: Splash['centres'],
    radius: number,
    share: number,
    continues = false,
  ): Promise<void> => {
    const [density, seed] = [
      share * clamp(session.settings.density, 0.15, 0.5),
      Math.floor(Math.random() * 2 ** 32),
    ]
    return session.dispatch({
      type: 'edit',
      edits: [{ kind: 'splash', x, y, centres, radius, density, seed, isStir: true }],
      continues,
    })
  }

  const tap = async (point: Point): Promise<void> => {
    const [{ zoom }, cell] = [app.camera, cellAt(app.camera, point)]
    if (app.guides.current === 'twin') return (await app.guides.get('twin')).flip(point)
    if (app.sheets.current === 'lab') return (await app.sheets.get('lab')).identify(point)
    const canAim = zoom >= (session.running ? AIMING_ZOOM : 1)
    if (canAim && (await app.follower.followShip(cell, 1 + Math.ceil(10 / zoom))))
      app.notices.show('Following this spaceship. Drag the board to stop.', {
        holds: () => app.follower.ship !== null,
      })
    else if (canStir(cell)) await splash(cell, [[0, 0]], radiusFor(SPLASH_PIXELS), 1)
  }

  /** A finger leaves no mark until it moves or lifts, since it may be the first of a slow pinch. */
  const beginStroke = (start: Point, isTouch: boolean): Drag => {
    const [origin, radius] = [cellAt(app.camera, start), radiusFor(STROKE_PIXELS)]
    const waiting: [number, number][] = [[0, 0]]
    let [last, hasBegun, isPainting] = [waiting[0], false, false]
    let timer: ReturnType<typeof setTimeout> | undefined
    const flush = async (): Promise<void> => {
      const [centres, continues] = [waiting.splice(0), hasBegun]
      hasBegun = true
      // Neighbouring discs overlap, so each is thinner than the stroke should be.
      if (centres.length > 0) await splash(origin, centres, radius, 0.7, continues)
    }
    const send = app.latest(flush)
    const move = (point: Point): void => {
      const cell = cellAt(app.camera, point)
      const [x, y] = [Number(cell.x - origin.x), Number(cell.y - origin.y)]
      for (let gap; (gap = Math.hypot(x - last[0], y - last[1]) / radius) >= 1;)
        waiting.push(
          (last = [Math.round(last[0] + (x - last[0]) / gap), Math.round(last[1] + (y - last[1]) / gap)]),
        )
      // A move that may yet be a flick is not painted.
      if (last[0] || last[1]) timer ??= setTimeout(() => ((isPainting = true), send(undefined)), FLICK_MS)
      if (isPainting) send(undefined)
    }
    const end = (point: Point, flick?: Point): void => {
      move(point)
      clearTimeout(timer)
      // The rest goes in the queue now, ahead of whatever the user does next.
      const edits = flick && gliderFleet(cellAt(app.camera, point), flick, radiusFor(SPLASH_PIXELS))
      app.attempt(edits ? () => session.dispatch({ type: 'edit', edits, continues: hasBegun }) : flush)
    }
    if (!isTouch) send(undefined)
    return { move, end, cancel: () => clearTimeout(timer) }
  }
  gestures.onTap = (point) => app.attempt(() => tap(point))
  gestures.onHold = (point, isTouch) =>
    canStir(cellAt(app.camera, point)) ? beginStroke(point, isTouch) : null
}
