import { clamp } from '../core/bits.ts'
import type { Rect, Size } from '../core/rect.ts'
import type { Centre, View } from '../document/view.ts'

/** A view and the screen that it is shown on. Points on that screen are in CSS pixels from its top-left corner. */
export interface Camera extends Centre {
  /** CSS pixels a cell. */
  readonly zoom: number
  /** In device pixels. */
  readonly width: number
  readonly height: number
  readonly pixelRatio: number
  /** Under a hexagonal rule, rows are sheared and drawn closer, so that a cell's six neighbours surround it. */
  readonly hexagonal: boolean
  /** A picture that is larger than the screen keeps the screen's blocks, and so its brightness. */
  readonly screenPixelRatio?: number
}

export interface Point {
  readonly x: number
  readonly y: number
}

export interface Cell {
  readonly x: bigint
  readonly y: bigint
}

export const MAX_ZOOM = 96
const MIN_ZOOM = 2 ** -900

export const shearOf = (camera: Camera): number => (camera.hexagonal ? 0.5 : 0)
export const rowPitchOf = (camera: Camera): number => (camera.hexagonal ? Math.sqrt(0.75) : 1)

export function centreOf({ width, height, pixelRatio }: Camera): Point {
  return { x: width / pixelRatio / 2, y: height / pixelRatio / 2 }
}

/** How many cells across and down a move on the screen is. */
export function toCells(camera: Camera, dx: number, dy: number): Point {
  const y = dy / camera.zoom / rowPitchOf(camera)
  return { x: dx / camera.zoom + y * shearOf(camera), y }
}

/** Where a point on the screen is, in cells from the top-left corner of `origin`. */
export function placeAt(camera: Camera, point: Point, origin: Cell = camera): Point {
  const centre = centreOf(camera)
  const offset = toCells(camera, point.x - centre.x, point.y - centre.y)
  return {
    x: Number(camera.x - origin.x) + camera.fractionX + offset.x,
    y: Number(camera.y - origin.y) + camera.fractionY + offset.y,
  }
}

/** Where a cell's top-left corner is on the screen. */
export function pointOf(camera: Camera, cell: Cell): Point {
  const centre = centreOf(camera)
  const [x, y] = [Number(cell.x - camera.x) - camera.fractionX, Number(cell.y - camera.y) - camera.fractionY]
  return {
    x: centre.x + (x - y * shearOf(camera)) * camera.zoom,
    y: centre.y + y * rowPitchOf(camera) * camera.zoom,
  }
}

/** The cell whose centre is nearest to a point. */
export function cellAt(camera: Camera, point: Point): Cell {
  const { x, y } = placeAt(camera, point)
  const [above, below] = [0, 1].map((down) => {
    const row = Math.floor(y - 0.5) + down
    const dy = y - row - 0.5
    const across = x - dy * shearOf(camera)
    const column = Math.floor(across)
    return { row, column, distance: Math.hypot(across - column - 0.5, dy * rowPitchOf(camera)) }
  })
  const { row, column } = above.distance < below.distance ? above : below
  return { x: camera.x + BigInt(column), y: camera.y + BigInt(row) }
}

/** Centres the view on a place, given in cells from the corner of the camera's own cell. */
export function movedTo(camera: Camera, { x, y }: Point): Camera {
  const [wholeX, wholeY] = [Math.floor(x), Math.floor(y)]
  const [fractionX, fractionY] = [x - wholeX, y - wholeY].map((fraction) => fraction % 1)
  return { ...camera, x: camera.x + BigInt(wholeX), y: camera.y + BigInt(wholeY), fractionX, fractionY }
}

/** Drags the board across the screen. */
export function panned(camera: Camera, dx: number, dy: number): Camera {
  const centre = centreOf(camera)
  return movedTo(camera, placeAt(camera, { x: centre.x - dx, y: centre.y - dy }))
}

/** The camera with its centre held on a rectangle. */
export function keptOver(camera: Camera, { x, y, width, height }: Rect): Camera {
  const within = (cell: bigint, fraction: number, start: bigint, length: bigint): [bigint, number] =>
    cell < start ? [start, 0] : cell >= start + length ? [start + length, 0] : [cell, fraction]
  const [column, fractionX] = within(camera.x, camera.fractionX, x, width)
  const [row, fractionY] = within(camera.y, camera.fractionY, y, height)
  return { ...camera, x: column, y: row, fractionX, fractionY }
}

/** The nearest camera that shows no more than it must of what lies beyond a board. */
export function withinBoard(camera: Camera, board: Rect | null): Camera {
  if (!board) return camera
  const half = centreOf(camera)
  const [at, seen] = [placeAt(camera, half, board), toCells(camera, half.x, half.y)]
  const along = (place: number, reach: number, length: number): number =>
    2 * reach > length ? length / 2 : clamp(place, reach, length - reach)
  return movedTo(
    { ...camera, x: board.x, y: board.y },
    { x: along(at.x, seen.x, Number(board.width)), y: along(at.y, seen.y, Number(board.height)) },
  )
}

/** Zooms so that whatever is under `anchor` stays there. */
export function zoomedTo(camera: Camera, zoom: number, anchor = centreOf(camera)): Camera {
  const centre = centreOf(camera)
  const centred = { ...movedTo(camera, placeAt(camera, anchor)), zoom: clamp(zoom, MIN_ZOOM, MAX_ZOOM) }
  return panned(centred, anchor.x - centre.x, anchor.y - centre.y)
}

/** Centres on a rectangle, either showing all of it or filling the screen with it. Cells get whole pixels where they can. */
export function framing(
  camera: Camera,
  { x, y, width, height }: Rect,
  mode: 'fit' | 'fill',
  maxZoom = 28,
): Camera {
  const shear = Number(height) * shearOf(camera)
  const across =
    camera.width /
    (mode === 'fit' ? Number(width) + shear : Math.max(Number(width) - shear, Number(width) / 2))
  const down = camera.height / (Number(height) * rowPitchOf(camera))
  let scale = mode === 'fit' ? 0.86 * Math.min(across, down) : Math.max(across, down)
  if (mode === 'fill' && scale > 0.75) scale = Math.ceil(scale)
  if (mode === 'fit' && scale > 2) scale = Math.floor(scale)
  const zoom = clamp(scale / camera.pixelRatio, MIN_ZOOM, maxZoom)
  return {
    ...camera,
    x: x + width / 2n,
    y: y + height / 2n,
    fractionX: Number(width % 2n) / 2,
    fractionY: Number(height % 2n) / 2,
    zoom,
  }
}

/** A share of the way from one camera to another. */
export function between(from: Camera, to: Camera, share: number): Camera {
  const start = placeAt(from, centreOf(from), to)
  const along = (a: number, b: number): number => a + (b - a) * share
  const zoom = from.zoom * (to.zoom / from.zoom) ** share
  return { ...movedTo(to, { x: along(start.x, to.fractionX), y: along(start.y, to.fractionY) }), zoom }
}

/** The cells in an area of the screen, by default all of it. */
export function visibleRect(camera: Camera, from: Point = { x: 0, y: 0 }, to?: Point): Rect {
  const start = placeAt(camera, from)
  const end = placeAt(
    camera,
    to ?? { x: camera.width / camera.pixelRatio, y: camera.height / camera.pixelRatio },
  )
  const [x, y, right, bottom] = [start.x - 1, start.y - 1, end.x + 2, end.y + 2].map((edge) =>
    BigInt(Math.floor(edge)),
  )
  return { x: camera.x + x, y: camera.y + y, width: right - x, height: bottom - y }
}

export function viewThrough(camera: Camera): View {
  const { x, y, fractionX, fractionY, zoom } = camera
  const half = centreOf(camera)
  return { x, y, fractionX, fractionY, width: (2 * half.x) / zoom, height: (2 * half.y) / zoom }
}

/** The camera that shows all of a view. Rounding keeps cells that were whole pixels wide so. */
export function showing(camera: Camera, view: View): Camera {
  const [{ x, y, fractionX, fractionY }, half] = [view, centreOf(camera)]
  const zoom =
    'zoom' in view
      ? view.zoom
      : Number((2 * Math.min(half.x / view.width, half.y / view.height)).toPrecision(6))
  return { ...camera, x, y, fractionX, fractionY, zoom }
}

/** The camera for a picture of another size, which shows as much of the view as fills it. */
export function resized(camera: Camera, { width, height }: Size): Camera {
  const scale = Math.max(width / camera.width, height / camera.height)
  return {
    ...camera,
    width,
    height,
    pixelRatio: camera.pixelRatio * scale,
    screenPixelRatio: camera.pixelRatio,
  }
}

/** The camera that just holds a rectangle, in as much detail as its pixels allow. */
export function fitted(camera: Camera, subject: Rect): Camera {
  const [width, height] = [Number(subject.width), Number(subject.height)]
  const scale = Math.min(
    camera.width / (width + height * shearOf(camera)),
    camera.height / (height * rowPitchOf(camera)),
  )
  const { pixelRatio } = camera
  return { ...framing(camera, subject, 'fit'), zoom: scale / pixelRatio, screenPixelRatio: undefined }
}
