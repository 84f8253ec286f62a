import { button, download, el, row } from '../kit/dom.ts'
import type { App } from '../app/app.ts'
import { drawFigure, type Figure, FIGURE_SIZE } from './figure.ts'

/** A PNG is this many times the size of the SVG, which is 300 dots an inch across 9 inches. */
const PNG_SCALE = 3

async function toPng(source: string): Promise<Uint8Array> {
  const image = el('img', { src: `data:image/svg+xml,${encodeURIComponent(source)}` })
  await image.decode()
  const canvas = new OffscreenCanvas(PNG_SCALE * FIGURE_SIZE.width, PNG_SCALE * FIGURE_SIZE.height)
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height)
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())
}

/** Shows a figure over the page, to look at and to save. `name` gives a file's name from its extension. */
export function showFigure(app: App, figure: Figure, name: (extension: string) => string): void {
  const drawing = drawFigure(figure)
  const source = new XMLSerializer().serializeToString(drawing)
  const dialog: HTMLDialogElement = el(
    'dialog',
    { className: 'figure glass', ariaLabel: figure.title, onclose: () => dialog.remove() },
    drawing,
    row(
      button('Save SVG', () => download(source, name('svg')), 'primary'),
      button('Save PNG', () => app.attempt(async () => download(await toPng(source), name('png'))), 'filled'),
      button('Close', () => dialog.close(), 'filled'),
    ),
  )
  // A click on the backdrop is a click on the dialog itself.
  dialog.onclick = ({ target }) => target === dialog && dialog.close()
  app.root.appendChild(dialog).showModal()
}
