import { effect, signal } from '@preact/signals-core'
import type { Size } from '../../core/rect.ts'
import { resized } from '../../view/camera.ts'
import type { App } from '../app/app.ts'
import { svg } from '../kit/dom.ts'
import { createOverlay } from '../kit/overlay.ts'

/** CSS pixels around the frame. */
const MARGIN = 10

/** Returns a function that shows which part of the view a picture of some size would hold, or with null stops showing it. */
export function createFramePreview(app: App): (size: Size | null) => void {
  const path = svg('path', { class: 'frame', 'fill-rule': 'evenodd' })
  const size = signal<Size | null>(null)
  const draw = (): void => {
    const [{ camera }, shown] = [app, size.value]
    app.board.classList.remove('shrunk')
    if (!shown) return path.removeAttribute('d')
    const { pixelRatio } = resized(camera, shown)
    const [width, height, across, down] = [
      shown.width / pixelRatio,
      shown.height / pixelRatio,
      camera.width / camera.pixelRatio,
      camera.height / camera.pixelRatio,
    ]
    path.setAttribute(
      'd',
      `M-9-9H${across + 9}V${down + 9}H-9zM${(across - width) / 2} ${(down - height) / 2}h${width}v${height}h${-width}z`,
    )
    // The sheet lies over the view, so the view is shown smaller, with the whole frame beside the sheet.
    const free = app.navigator.freeArea()
    if (!free) return
    const scale = Math.min(1, (free.width - 2 * MARGIN) / width, (free.height - 2 * MARGIN) / height)
    const [x, y] = [free.x + (free.width - scale * across) / 2, free.y + (free.height - scale * down) / 2]
    app.board.style.setProperty('--shrink', `matrix(${scale}, 0, 0, ${scale}, ${x}, ${y})`)
    app.board.classList.add('shrunk')
  }
  createOverlay(app.board, path)
  effect(draw)
  return (wanted) => void (size.value = wanted)
}

/** Shows the frame of whichever section of the sheet is being used. `sizeOf` may throw, as for a size that is half typed. */
export function previewWhileUsed(
  section: HTMLElement,
  show: (size: Size | null) => void,
  sizeOf: () => Size | null,
): void {
  const update = (): void => {
    try {
      show(sizeOf())
    } catch {
      show(null)
    }
  }
  for (const type of ['pointerenter', 'focusin', 'input', 'change']) section.addEventListener(type, update)
}
