import { cellBytesIn, type Scene } from '../../core/scene.ts'
import type { Timeline } from '../../core/timeline.ts'
import { MAX_CELL_BYTES } from '../../formats/limits.ts'
import type { Player } from '../../player/player.ts'
import { el } from '../kit/dom.ts'
import { type BoardCard, CARD_VERSION, putBoard } from './board-store.ts'

/** A larger checkpoint is not worth writing every few seconds: the run is replayed from its start instead. */
const MAX_CHECKPOINT_BYTES = 2 ** 24
const [THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT] = [192, 128]

export type Label = Pick<BoardCard, 'id' | 'kind'> & { readonly name?: string }

/** The card for the run on screen, without a thumbnail. */
export function cardFor({ state }: Player, { id, kind, name = titleOf(state.timeline) }: Label): BoardCard {
  return {
    version: CARD_VERSION,
    id,
    kind,
    name,
    savedAt: Date.now(),
    running: state.running,
    speed: state.speed,
  }
}

function titleOf({ origin: { soup, about } }: Timeline): string {
  return about?.name ?? (soup ? `Drawing on soup ${soup.seed}` : 'Drawing')
}

/**
 * Saves the run on screen in the browser, `after` an earlier write. All that is kept is taken at once, so the run may
 * be replaced meanwhile.
 */
export async function keepBoard(player: Player, label: Label, after?: Promise<unknown>): Promise<void> {
  const card = cardFor(player, label)
  const isListed = label.kind === 'named' || label.kind === 'drawing'
  const [thumbnail, scene] = await Promise.all([
    isListed ? takeThumbnail(player) : undefined,
    sceneToKeep(player),
  ])
  const bytes = await player.files.pack(scene)
  await after
  await putBoard({ ...card, thumbnail }, bytes)
}

/** A history that is too large to keep gives way to the board alone. */
function sceneToKeep(player: Player): Scene | Promise<Scene> {
  const scenes = [MAX_CHECKPOINT_BYTES, 0].map((maxBytes) => player.memento(maxBytes))
  return scenes.find((scene) => cellBytesIn(scene) <= MAX_CELL_BYTES) ?? player.scene(Infinity)
}

/** A board is kept even if the graphics device has just been lost. */
async function takeThumbnail(player: Player): Promise<string | undefined> {
  const [width, height] = [THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT]
  const image = await player.thumbnail(width, height).catch(() => null)
  if (!image) return undefined
  const canvas = el('canvas', { width, height })
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0)
  return canvas.toDataURL('image/png')
}
