// A shot is a stretch of a run, and how it is shown. Its generations count from the forecast's first frame.
import type { Spot } from '../../analysis/forecast/activity.ts'
import { clamp } from '../../core/bits.ts'
import type { Rect } from '../../core/rect.ts'
import { type Camera, centreOf, framing, movedTo, withinBoard } from '../camera.ts'

/** The middle of the screen, and the cells along its shorter side. */
export interface Framing extends Spot {
  readonly span: number
}

export interface Shot {
  readonly kind: 'wide' | 'close' | 'forming' | 'flight' | 'fire' | 'last fire' | 'burn map' | 'move'
  readonly from: number
  readonly to: number
  /** Generations a second. */
  readonly speed: number
  readonly start: Framing
  readonly end: Framing
  readonly caption?: string
  /** What the caption speaks of: its middle at the start and at the end, and its longer side. */
  readonly subject?: { readonly start: Spot; readonly end: Spot; readonly side: number }
  /** The picture fades out before it, and the run leaps to its start. */
  readonly isCut?: boolean
}

export function progressOf({ from, to }: Shot, generation: number): number {
  return clamp((generation - from) / (to - from), 0, 1)
}

export function spotBetween(start: Spot, end: Spot, share: number): Spot {
  return { x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share }
}

/** The camera for a generation of a shot. Except for the burn map, it shows nothing beyond the board. */
export function cameraFor(shot: Shot, generation: number, screen: Camera, board: Rect): Camera {
  if (shot.kind === 'burn map') return framing(screen, board, 'fit')
  const { start, end } = shot
  const time = progressOf(shot, generation)
  const share = shot.kind === 'move' ? time * time * (3 - 2 * time) : time
  // A long move draws back on its way, so that the ground does not rush by.
  const distance = shot.kind === 'move' ? Math.hypot(end.x - start.x, end.y - start.y) : 0
  const rise = Math.max(1, (0.8 * distance) / Math.sqrt(start.span * end.span)) ** Math.sin(Math.PI * time)
  const span = start.span * (end.span / start.span) ** share * rise
  const half = centreOf(screen)
  const zoom =
    2 * Math.max(Math.min(half.x, half.y) / span, half.x / Number(board.width), half.y / Number(board.height))
  return withinBoard(
    movedTo({ ...screen, x: board.x, y: board.y, zoom }, spotBetween(start, end, share)),
    board,
  )
}
