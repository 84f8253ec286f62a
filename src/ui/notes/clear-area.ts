// The part of the board that no bar covers.
import { type Area, rect, type Rect } from '../../core/rect.ts'
import { type Camera, cellAt, centreOf, fitted, panned } from '../../view/camera.ts'
import type { App } from '../app/app.ts'

const MAX_ZOOM = 48
const GAP_PIXELS = 8

function clearArea({ board, guides, root }: App): Area {
  const { top, width, height } = board.getBoundingClientRect()
  const bar = guides.element.getBoundingClientRect()
  const readout = root.querySelector('.readout')?.getBoundingClientRect()
  const [from, to] = [
    readout ? readout.bottom - top : 0,
    bar.height > 0 ? Math.min(height, bar.top - top) : height,
  ]
  // On a phone that lies on its side, too little is clear for the readout to be avoided too.
  const y = to - from < height / 3 ? 0 : from
  return { x: 0, y, width, height: Math.max(height / 4, to - y - GAP_PIXELS) }
}

export function clearCells(app: App): Rect {
  const { x, y, width, height } = clearArea(app)
  const [start, end] = [cellAt(app.camera, { x, y }), cellAt(app.camera, { x: x + width, y: y + height })]
  return rect(start.x, start.y, end.x - start.x + 1n, end.y - start.y + 1n)
}

/** The camera that shows all of a box, clear of the bars. */
export function frameInClearArea(app: App, box: Rect): Camera {
  const [{ camera }, { y, width, height }] = [app, clearArea(app)]
  const { zoom, ...middle } = fitted({ ...camera, width, height }, box)
  const { pixelRatio } = camera
  // Cells get whole pixels where that costs little.
  const whole = zoom * pixelRatio > 4 ? Math.floor(zoom * pixelRatio) / pixelRatio : zoom
  const framed = {
    ...middle,
    width: camera.width,
    height: camera.height,
    pixelRatio,
    zoom: Math.min(MAX_ZOOM, whole),
  }
  return panned(framed, 0, y + height / 2 - centreOf(camera).y)
}
