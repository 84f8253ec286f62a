import type { Size } from '../../core/rect.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { el } from '../kit/dom.ts'

export interface Tile {
  readonly element: HTMLButtonElement
  show(image: ImageData): void
}

/** A button that is a live thumbnail with a name under it. */
export function createTile(label: string, size: Size, onclick: () => void): Tile {
  const canvas = el('canvas', size)
  return {
    element: el('button', { type: 'button', className: 'tile', onclick }, canvas, el('span', {}, label)),
    show: (image) => canvas.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0),
  }
}

/** A feature's `setShown`, for one that `animates` while it is open. */
export function whileShown(app: App, animate: (signal: AbortSignal) => Promise<void>): Feature['setShown'] {
  let showing = new AbortController()
  app.lifetime.addEventListener('abort', () => showing.abort())
  return (shown) => {
    showing.abort()
    showing = new AbortController()
    if (shown) app.attempt(() => animate(showing.signal))
  }
}
