import { byteSize, NO_CELLS } from '../../core/cells.ts'
import { CapacityError } from '../../core/errors.ts'
import type { Player } from '../../player/player.ts'
import { isDrawing } from '../../player/history/timeline.ts'
import { type BoardCard, putBoard } from './board-store.ts'
import { el } from '../kit/dom.ts'

/** Above these, a drawing cannot be kept, and a soup is kept as its seed and generation alone. */
const [MAX_KEPT_CELLS, MAX_KEPT_SOUP_CELLS] = [2 ** 30 + 1, 2 ** 26 + 1]
/** Cells up to this size are packed in a millisecond or two, which is not worth loading a worker for. */
const MAX_INLINE_BYTES = 2 ** 18
const [THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT] = [192, 128]

/** Saves the board on screen in the browser. With no name it is an autosave. */
export async function keepBoard(player: Player, id: () => string, name?: string): Promise<void> {
  const { session, playback } = player
  const { scene, card } = await session.exclusive(async () => {
    const { timeline } = session.run
    const { soup, about } = timeline.origin
    const kind: BoardCard['kind'] = name ? 'named' : isDrawing(timeline) ? 'drawing' : 'soup'
    const title = name ?? about?.name ?? (soup ? `Drawing on soup ${soup.seed}` : 'Drawing')
    const thumbnail = kind === 'soup' ? undefined : await takeThumbnail(player)
    // A fresh soup is quicker to make again than to pack, and packing would slow its first generations.
    const maxSoupCells = session.run.generation === 0n ? 0 : MAX_KEPT_SOUP_CELLS
    return {
      scene: await player.scene(MAX_KEPT_CELLS, maxSoupCells),
      card: { id: id(), kind, name: title, thumbnail, running: playback.running, speed: playback.speed },
    }
  })
  if (!scene.soup && !scene.pattern)
    throw new CapacityError('This board is too large to keep in the browser.')
  const isSmall = byteSize(scene.pattern?.cells ?? NO_CELLS) <= MAX_INLINE_BYTES
  const encoding = isSmall
    ? (await import('../../formats/saved/scene.ts')).encodeScene(scene)
    : session.tasks.run((worker) => worker.encodeScene(scene))
  await putBoard(card, await encoding)
}

async function takeThumbnail({ session: { stage } }: Player): Promise<string> {
  const [width, height] = [THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT]
  const { camera, look } = stage
  await stage.flush()
  // Shrinking to under a pixel a cell would drop cells, so a thumbnail shows the middle of the view instead.
  const scale = camera.zoom * camera.pixelRatio
  const zoom = Math.max(Math.min(scale, 1), scale * Math.max(width / camera.width, height / camera.height))
  const pixels = await stage.picture.capture({ ...camera, width, height, pixelRatio: 1, zoom }, look, {
    x: 0,
    y: 0,
    width,
    height,
  })
  const canvas = el('canvas', { width, height })
  canvas
    .getContext('2d', { willReadFrequently: true })!
    .putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0)
  return canvas.toDataURL('image/png')
}
