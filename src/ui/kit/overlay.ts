import type { Rect } from '../../core/rect.ts'
import { type Camera, type Cell, pointOf, rowPitchOf, shearOf } from '../../view/camera.ts'
import { svg } from './dom.ts'

/** Marks over the board, such as a selection. They are no part of the canvas, so screenshots leave them out. */
export function createOverlay(board: HTMLElement, ...marks: SVGElement[]): SVGElement {
  return board.appendChild(svg('svg', { class: 'overlay', 'aria-hidden': 'true' }, ...marks))
}

/** A path around a rectangle of cells, `padding` pixels outside it. */
export function outline(camera: Camera, { x, y, width, height }: Rect, padding = 0): string {
  const corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ].map(([right, down]) => {
    const point = pointOf(camera, { x: right ? x + width : x, y: down ? y + height : y })
    // Browsers stop drawing paths that reach millions of pixels off the screen.
    const near = (pixels: number): number => Math.max(-1e5, Math.min(1e5, pixels))
    return `${near(point.x + (2 * right - 1) * padding)} ${near(point.y + (2 * down - 1) * padding)}`
  })
  return `M${corners.join('L')}z`
}

/** The transform that puts a drawing, whose units are `side` cells, with its corner at a cell. */
export function placement(camera: Camera, corner: Cell, side: number): string {
  const { x, y } = pointOf(camera, corner)
  const scale = camera.zoom * side
  return `matrix(${scale} 0 ${-scale * shearOf(camera)} ${scale * rowPitchOf(camera)} ${x} ${y})`
}
