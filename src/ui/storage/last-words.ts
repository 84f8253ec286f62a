// Nothing asynchronous is sure to finish as a page closes. So what the autosave still lacks is left in localStorage,
// and the next page to open puts it in the record.
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js'
import * as v from 'valibot'
import { NO_CELLS } from '../../core/cells.ts'
import { cellBytesIn, type History, type Scene } from '../../core/scene.ts'
import { patternTimeline } from '../../core/timeline.ts'
import { encodeScene } from '../../formats/saved/scene-writer.ts'
import type { Player } from '../../player/player.ts'
import { type BoardCard, CARD, getBoard, putBoard } from './board-store.ts'

/** localStorage holds about five million characters. */
const MAX_CELL_BYTES = 2 ** 23

/** A record that is known to hold a run's start and its first edits. */
const BASE = v.object({ id: v.string(), edits: v.number() })
export type Base = v.InferOutput<typeof BASE>

/** With a base, the scene has only the edits that come after it. */
const LAST_WORDS = v.object({ card: CARD, base: v.optional(BASE), scene: v.string() })

type Memento = Scene & { history: History }

export function leaveLastWords(key: string, card: BoardCard, memento: Memento, base: Base | undefined): void {
  const { origin, edits } = memento.history.timeline
  const blank = patternTimeline({ ...origin.world, cells: NO_CELLS, generation: 0n })
  const timeline = base ? { ...blank, edits: edits.slice(base.edits) } : { origin, edits }
  const scene = { ...memento, history: { ...memento.history, timeline } }
  if (cellBytesIn(scene) > MAX_CELL_BYTES) return
  try {
    localStorage.setItem(key, JSON.stringify({ card, base, scene: toBase64(encodeScene(scene)) }))
  } catch {
    // Blocked or full storage is reported when the board itself fails to save.
  }
}

export async function store({ files }: Player, text: string): Promise<void> {
  const { card, base, scene } = v.parse(LAST_WORDS, JSON.parse(text))
  const [own, basis] = await Promise.all([getBoard(card.id), base && getBoard(base.id)])
  if ((own && own.card.savedAt > card.savedAt) || (base && !basis)) return
  let bytes: Uint8Array = fromBase64(scene)
  if (base && basis) {
    const [earlier, later] = [await files.read(basis.scene), await files.read(bytes)]
    if (!earlier.history) return
    bytes = await files.pack({ ...later, history: joined(earlier.history, base.edits, later.history!) })
  }
  await putBoard({ ...card, thumbnail: own?.card.thumbnail }, bytes)
}

function joined({ timeline, checkpoint }: History, kept: number, later: History): History {
  return {
    timeline: { origin: timeline.origin, edits: [...timeline.edits.slice(0, kept), ...later.timeline.edits] },
    checkpoint: checkpoint && checkpoint.applied <= kept ? checkpoint : undefined,
    populations: later.populations,
  }
}
