import type { Size } from '../../core/rect.ts'
import type { App } from '../app/app.ts'
import { addStyles, el } from '../kit/dom.ts'
import css from '../styles/galleries.css?inline'

export interface Tile {
  readonly element: HTMLButtonElement
  show(image: ImageData): void
}

/** A button that is a live thumbnail with a name under it. */
export function createTile(label: string, size: Size, onclick: () => void): Tile {
  const canvas = el('canvas', size)
  return {
    element: el('button', { type: 'button', className: 'tile', onclick }, canvas, el('span', {}, label)),
    show(image) {
      const { width, height } = image
      if (canvas.width !== width) Object.assign(canvas, { width, height })
      canvas.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0)
    },
  }
}

/** Tiles in a grid, and a function that lists the keys of those that are in sight. */
export function createGallery<Key>(app: App, tiles: ReadonlyMap<Key, Tile>): [HTMLElement, () => Key[]] {
  addStyles(app.root, 'galleries', css)
  const visible = new Set<Element>()
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) visible[isIntersecting ? 'add' : 'delete'](target)
  })
  const elements = [...tiles.values()].map(({ element }) => element)
  for (const element of elements) observer.observe(element)
  app.lifetime.addEventListener('abort', () => observer.disconnect())
  return [
    el('div', { className: 'tiles' }, ...elements),
    () => [...tiles.keys()].filter((key) => visible.has(tiles.get(key)!.element)),
  ]
}

/** A feature's `setShown`, for one that `animates` while it is open. */
export function whileShown(
  app: App,
  animate: (signal: AbortSignal) => Promise<void>,
): (shown: boolean) => void {
  let showing = new AbortController()
  app.lifetime.addEventListener('abort', () => showing.abort())
  return (shown) => {
    showing.abort()
    showing = new AbortController()
    if (shown) app.attempt(() => animate(showing.signal))
  }
}
