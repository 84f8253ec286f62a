// What a finger does to a running soup when no tool is chosen.
import { clamp } from '../../core/bits.ts'
import { isDrawing } from '../../core/timeline.ts'
import { cellAt, type Point } from '../../view/camera.ts'
import type { Drag } from '../input/gestures.ts'
import type { App } from '../shell/app.ts'
import { fleet, splash } from './splashes.ts'

/** The radius of a splash and of a stroke, in pixels, and the limits on either in cells. */
const [SPLASH_PIXELS, STROKE_PIXELS, MIN_RADIUS, MAX_RADIUS] = [44, 18, 3, 400]
/** From this zoom on, a spaceship is large enough to be aimed at while it moves. */
const AIMING_ZOOM = 4

/** A tap splashes or picks out a spaceship, a hold paints, and a flick launches gliders. */
export function bindStirring(app: App): void {
  const { player, gestures } = app
  // A stray click must not spoil a drawing or a pattern, nor a soup that has been stopped to be looked at.
  const canStir = (): boolean => player.state.running && !isDrawing(player.state.timeline)
  const radiusFor = (pixels: number): number =>
    clamp(Math.round(pixels / player.state.camera.zoom), MIN_RADIUS, MAX_RADIUS)
  const density = (): number => clamp(player.state.settings.density, 0.15, 0.5)

  const tap = async (point: Point): Promise<void> => {
    const { camera, running } = player.state
    const cell = cellAt(camera, point)
    if (app.guides.current === 'twin') return (await app.guides.get('twin')).flip(point)
    if (app.sheets.current === 'lab') return (await app.sheets.get('lab')).identify(point)
    const canAim = camera.zoom >= (running ? AIMING_ZOOM : 1)
    if (canAim && (await player.followShip(cell, 1 + Math.ceil(10 / camera.zoom))))
      app.notices.show('Following this spaceship. Drag the board to stop.')
    else if (canStir()) await player.edit(splash(cell, [{ x: 0, y: 0 }], radiusFor(SPLASH_PIXELS), density()))
  }

  const beginStroke = (start: Point): Drag => {
    const [origin, radius] = [cellAt(player.state.camera, start), radiusFor(STROKE_PIXELS)]
    const waiting = [{ x: 0, y: 0 }]
    let [last, begun] = [waiting[0], false]
    const flush = async (): Promise<void> => {
      const [centres, continues] = [waiting.splice(0), begun]
      begun = true
      // Neighbouring discs overlap, so each is thinner than the stroke should be.
      if (centres.length > 0) await player.edit(splash(origin, centres, radius, 0.7 * density()), continues)
    }
    const send = app.latest(flush)
    const move = (point: Point): void => {
      const cell = cellAt(player.state.camera, point)
      const [x, y] = [Number(cell.x - origin.x), Number(cell.y - origin.y)]
      for (let gap; (gap = Math.hypot(x - last.x, y - last.y) / radius) >= 1;)
        waiting.push(
          (last = { x: Math.round(last.x + (x - last.x) / gap), y: Math.round(last.y + (y - last.y) / gap) }),
        )
      send(undefined)
    }
    move(start)
    // The rest goes in the queue at the end, ahead of whatever the user does next.
    return { move, end: (point) => (move(point), app.attempt(flush)) }
  }

  gestures.tapped.listen((point) => app.attempt(() => tap(point)))
  gestures.onHold = (point) => (canStir() ? beginStroke(point) : null)
  gestures.flicked.listen(({ at, heading }) => {
    if (canStir())
      app.attempt(() =>
        player.edit(fleet(cellAt(player.state.camera, at), heading, radiusFor(SPLASH_PIXELS))),
      )
  })
}
