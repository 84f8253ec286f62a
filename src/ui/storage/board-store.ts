// Boards kept in IndexedDB: see "Saved boards" in docs/formats.md. A board's card and its scene are separate
// records, so that listing boards reads no cells.
import { createStore, delMany, getMany, keys, setMany, type UseStore } from 'idb-keyval'
import * as v from 'valibot'
import { InputError, messageOf } from '../../core/errors.ts'

/** Version 2 adds the kind `pattern`, and its scene may have a history. */
export const CARD_VERSION = 2

export const CARD = v.object({
  version: v.picklist([1, CARD_VERSION]),
  id: v.string(),
  /** `named` boards are kept until deleted. The others are autosaves, of which only the latest few are. */
  kind: v.picklist(['named', 'drawing', 'pattern', 'soup']),
  name: v.string(),
  savedAt: v.number(),
  running: v.boolean(),
  speed: v.pipe(v.number(), v.gtValue(0)),
  /** A data URL. */
  thumbnail: v.optional(v.pipe(v.string(), v.startsWith('data:image/'))),
})

export type BoardCard = v.InferOutput<typeof CARD>

export interface SavedBoard {
  readonly card: BoardCard
  readonly scene: Uint8Array
}

let store: UseStore | undefined

/** Each transaction is committed at once. One left open by a page that WebKit has frozen would block the next page. */
const committing: UseStore = (mode, work) =>
  (store ??= createStore('simmer', 'boards'))(mode, (boards) => {
    const result = work(boards)
    boards.transaction.commit()
    return result
  })

async function withStore<T>(use: (store: UseStore) => Promise<T>): Promise<T> {
  try {
    return await use(committing)
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === 'QuotaExceededError'
    throw new InputError(
      isFull
        ? 'The browser’s storage is full, so the board was not saved. Delete some saved boards, or save a file.'
        : `The browser’s storage is blocked, so boards cannot be kept here. Save a file instead. (${messageOf(error)})`,
    )
  }
}

export function newBoardId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join('')
}

export function putBoard(card: BoardCard, scene: Uint8Array): Promise<void> {
  return withStore((boards) =>
    setMany(
      [
        [`card:${card.id}`, card],
        [`scene:${card.id}`, scene],
      ],
      boards,
    ),
  )
}

/** Null if there is no such board. Throws if there is one that this version cannot read. */
export async function getBoard(id: string): Promise<SavedBoard | null> {
  const [card, scene] = await withStore((boards) => getMany([`card:${id}`, `scene:${id}`], boards))
  if (card === undefined) return null
  if (card?.version > CARD_VERSION)
    throw new InputError('This board was saved by a newer version of Simmer. Update Simmer to open it.')
  if (!v.is(CARD, card) || !(scene instanceof Uint8Array)) throw new InputError('The saved board is damaged.')
  return { card, scene }
}

/** The boards, newest first, and how many others are damaged or from a newer version. Those are left alone. */
export function listBoards(): Promise<{ cards: BoardCard[]; unreadable: number }> {
  return withStore(async (boards) => {
    const found = await getMany(
      (await keys<string>(boards)).filter((key) => String(key).startsWith('card:')),
      boards,
    )
    const cards = found.filter((card) => v.is(CARD, card)).sort((a, b) => b.savedAt - a.savedAt)
    return { cards, unreadable: found.length - cards.length }
  })
}

export function deleteBoards(ids: readonly string[]): Promise<void> {
  return withStore((boards) =>
    delMany(
      ids.flatMap((id) => [`card:${id}`, `scene:${id}`]),
      boards,
    ),
  )
}
