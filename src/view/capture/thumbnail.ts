import { Stage } from '../stage.ts'

const [WIDTH, HEIGHT] = [192, 128]

/** The middle of the view as it was last drawn, as a data URL. There is none if the graphics device has just been lost. */
export async function thumbnailOf({ camera, paint, picture }: Stage): Promise<string | undefined> {
  const size = { width: WIDTH, height: HEIGHT }
  // Shrinking to under a pixel a cell would drop cells.
  const scale = camera.zoom * camera.pixelRatio
  const zoom = Math.max(Math.min(scale, 1), scale * Math.max(WIDTH / camera.width, HEIGHT / camera.height))
  const pixels = await picture
    .capture({ ...camera, ...size, pixelRatio: 1, zoom }, paint, { x: 0, y: 0, ...size })
    .catch(() => null)
  if (!pixels) return undefined
  const canvas = Object.assign(document.createElement('canvas'), size)
  canvas
    .getContext('2d', { willReadFrequently: true })!
    .putImageData(new ImageData(new Uint8ClampedArray(pixels), WIDTH, HEIGHT), 0, 0)
  return canvas.toDataURL('image/png')
}
