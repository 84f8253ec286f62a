import type { Parts } from '../parts.ts'

/** This needs no turn in the queue, so it can be taken of a run just before that is replaced. */
export async function thumbnail(
  { stage, foreground }: Parts,
  width: number,
  height: number,
): Promise<ImageData> {
  const { camera, paint } = stage
  // Shrinking to under a pixel a cell would drop cells, so a thumbnail shows the middle of the view instead.
  const scale = camera.zoom * camera.pixelRatio
  const zoom = Math.max(Math.min(scale, 1), scale * Math.max(width / camera.width, height / camera.height))
  const small = { ...camera, width, height, pixelRatio: 1, zoom }
  const pixels = await foreground.run.picture.capture(small, paint, { x: 0, y: 0, width, height })
  return new ImageData(new Uint8ClampedArray(pixels), width, height)
}
