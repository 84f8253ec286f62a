import { fromPoints } from '../../core/cells-builder.ts'
import { translate } from '../../core/cells.ts'
import type { Edit } from '../../core/engine.ts'
import { type Cell, cellAt, type Point } from '../../view/camera.ts'
import type { App } from '../app/app.ts'
import { type Drag, offsetsWithin, TAP_SLOP } from '../app/gestures.ts'

const ERASER_PIXELS = 14

/** The cells on a straight line, both ends included, with no gaps. */
function line([x0, y0]: readonly number[], [x1, y1]: readonly number[]): [number, number][] {
  const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1)
  return Array.from({ length: steps + 1 }, (_, i) => [
    x0 + Math.round(((x1 - x0) * i) / steps),
    y0 + Math.round(((y1 - y0) * i) / steps),
  ])
}

/** The edit that puts some cells, measured from `origin`, in a state. */
function editFor(state: number, points: [number, number][], origin: Cell): Edit {
  return {
    kind: state ? 'paint' : 'erase',
    cells: translate(fromPoints(points, state || 1), origin.x, origin.y),
  }
}

export function dab({ session }: App, cell: Cell, state: number): Promise<void> {
  return session.dispatch({ type: 'edit', edits: [editFor(state, [[0, 0]], cell)] })
}

/** A pencil stroke, or in state 0 an eraser's. Its cells are sent in batches, as fast as the engine takes them, and are one step to undo. */
export function beginStroke(app: App, start: Point, state: number, isTouch: boolean): Drag {
  const { session } = app
  const origin: Cell = cellAt(app.camera, start)
  // An eraser takes one cell when cells are large enough to aim at, and a fingertip's worth when not.
  const reach = state === 0 ? Math.floor(ERASER_PIXELS / app.camera.zoom / 2) : 0
  const waiting: [number, number][] = []
  let last = [0, 0]
  let begun = false
  // A finger may be the first of a pinch, so it leaves no mark until it moves or lifts.
  let undecided = isTouch

  const flush = async (): Promise<void> => {
    if (waiting.length === 0) return
    const [points, continues] = [waiting.splice(0), begun]
    const square = offsetsWithin(reach)
    const nib = points.filter((_, i) => i % (reach + 1) === 0 || i === points.length - 1)
    const cells = nib.flatMap(([x, y]) => square.map(([dx, dy]): [number, number] => [x + dx, y + dy]))
    begun = true
    await session.dispatch({ type: 'edit', edits: [editFor(state, cells, origin)], continues })
  }
  const send = app.latest(flush)
  const extend = (point: Point): void => {
    const cell = cellAt(app.camera, point)
    const next = [Number(cell.x - origin.x), Number(cell.y - origin.y)]
    if ((begun || waiting.length > 0) && next[0] === last[0] && next[1] === last[1]) return
    for (const each of line(last, next)) waiting.push(each)
    last = next
    send(undefined)
  }

  if (!undecided) extend(start)
  return {
    move(point) {
      undecided &&= Math.hypot(point.x - start.x, point.y - start.y) < TAP_SLOP
      if (!undecided) extend(point)
    },
    end(point) {
      extend(undecided ? start : point)
      // The rest goes in the queue now, ahead of whatever the user does next.
      app.attempt(flush)
    },
  }
}
