import { CapacityError } from '../../core/errors.ts'
import type { Player } from '../../player/player.ts'
import { isDrawing } from '../../core/timeline.ts'
import { type BoardCard, putBoard } from './board-store.ts'
import { el } from '../kit/dom.ts'

/** Above these, a drawing cannot be kept, and a soup is kept as its seed and generation alone. */
const [MAX_KEPT_CELLS, MAX_KEPT_SOUP_CELLS] = [2 ** 30 + 1, 2 ** 26 + 1]
const [THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT] = [192, 128]

/** Saves the board on screen in the browser. With no name it is an autosave. */
export async function keepBoard(player: Player, id: () => string, name?: string): Promise<void> {
  const { timeline, generation, running, speed } = await player.count()
  const { soup, about } = timeline.origin
  const kind: BoardCard['kind'] = name ? 'named' : isDrawing(timeline) ? 'drawing' : 'soup'
  const title = name ?? about?.name ?? (soup ? `Drawing on soup ${soup.seed}` : 'Drawing')
  const card = { id: id(), kind, name: title, running, speed }
  // A fresh soup is quicker to make again than to pack, and packing would slow its first generations.
  const [scene, thumbnail] = await Promise.all([
    player.scene(MAX_KEPT_CELLS, generation === 0n ? 0 : MAX_KEPT_SOUP_CELLS),
    kind === 'soup' ? undefined : takeThumbnail(player),
  ])
  if (!scene.soup && !scene.pattern)
    throw new CapacityError('This board is too large to keep in the browser.')
  await putBoard({ ...card, thumbnail }, await player.files.pack(scene))
}

async function takeThumbnail(player: Player): Promise<string | undefined> {
  const [width, height] = [THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT]
  const image = await player.thumbnail(width, height).catch(() => null)
  if (!image) return undefined
  const canvas = el('canvas', { width, height })
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0)
  return canvas.toDataURL('image/png')
}
