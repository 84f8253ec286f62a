// Documents kept in IndexedDB: see "Saved boards" in docs/formats.md. A board's card and its bytes are separate
// records, so that listing boards reads no cells.
import { signal } from '@preact/signals-core'
import { createStore, delMany, get, getMany, keys, setMany, type UseStore } from 'idb-keyval'
import * as v from 'valibot'
import { InputError, messageOf } from '../core/errors.ts'
import type { Document } from '../document/document.ts'

export const CARD_VERSION = 3

export const CARD = v.object({
  version: v.picklist([1, 2, CARD_VERSION]),
  id: v.string(),
  /** `named` boards and `drawing`s are listed, and kept until the user deletes them. The others can be had again. */
  kind: v.picklist(['named', 'drawing', 'pattern', 'soup']),
  name: v.string(),
  savedAt: v.number(),
  running: v.boolean(),
  /** Before version 3, the speed was kept here. JSON made "max" into null. */
  speed: v.nullish(v.pipe(v.number(), v.gtValue(0))),
  /** It changes with the work in the record, so that a tab can tell when another has written there. */
  stamp: v.optional(v.string()),
  savedAs: v.optional(v.string()),
  /** A data URL. */
  thumbnail: v.optional(v.pipe(v.string(), v.startsWith('data:image/'))),
})
export type Card = v.InferOutput<typeof CARD>

export interface SavedBoard {
  readonly card: Card
  readonly bytes: Uint8Array
}

export function isListed({ kind }: Pick<Card, 'kind'>): boolean {
  return kind === 'named' || kind === 'drawing'
}

/** Whether a document may be written over a record: one that it wrote itself, or that is as it was when opened. */
export function mayReplace(
  old: Partial<Card> | undefined,
  documentId: string,
  openedStamp: string | undefined,
): boolean {
  return !old || old.stamp === openedStamp || old.stamp?.startsWith(`${documentId} `) === true
}

/** A saved board's document, with what its card says of it. */
export function withCard(doc: Document, { id, kind, name, speed, savedAs }: Card): Document {
  const own = kind === 'named' ? { name, savedAs: id } : { savedAs, isModified: kind === 'drawing' }
  return { ...doc, ...own, speed: speed === null ? Infinity : (speed ?? doc.speed) }
}

/** Keeps boards by id, for all tabs. */
export class Store {
  /** Goes up when a board has been written or deleted, by this tab or another. */
  readonly changes = signal(0)
  private readonly channel: BroadcastChannel
  private boards: UseStore | undefined

  constructor(
    lifetime: AbortSignal,
    private readonly name = 'simmer',
  ) {
    this.channel = new BroadcastChannel(name)
    this.channel.onmessage = () => this.changes.value++
    lifetime.addEventListener('abort', () => (this.channel.onmessage = null))
  }

  /** Null if there is no such board. Throws if there is one that this version cannot read. */
  async get(id: string): Promise<SavedBoard | null> {
    const [card, bytes] = await this.use((boards) => getMany([`card:${id}`, `scene:${id}`], boards))
    if (card === undefined) return null
    if (card?.version > CARD_VERSION)
      throw new InputError('This board was saved by a newer version of Simmer. Update Simmer to open it.')
    if (!v.is(CARD, card) || !(bytes instanceof Uint8Array))
      throw new InputError('The saved board is damaged.')
    return { card, bytes }
  }

  /** A card as it is stored, unchecked. */
  peek(id: string): Promise<Partial<Card> | undefined> {
    return this.use((boards) => get(`card:${id}`, boards))
  }

  /** The cards, newest first, and how many others are damaged or from a newer version. Those are left alone. */
  list(): Promise<{ cards: Card[]; unreadable: number }> {
    return this.use(async (boards) => {
      const found = await getMany(
        (await keys<string>(boards)).filter((key) => String(key).startsWith('card:')),
        boards,
      )
      const cards = found.filter((card) => v.is(CARD, card)).sort((a, b) => b.savedAt - a.savedAt)
      return { cards, unreadable: found.length - cards.length }
    })
  }

  async put({ card, bytes }: SavedBoard): Promise<void> {
    await this.use((boards) =>
      setMany(
        [
          [`card:${card.id}`, card],
          [`scene:${card.id}`, bytes],
        ],
        boards,
      ),
    )
    this.announce()
  }

  async delete(ids: readonly string[]): Promise<void> {
    await this.use((boards) =>
      delMany(
        ids.flatMap((id) => [`card:${id}`, `scene:${id}`]),
        boards,
      ),
    )
    this.announce()
  }

  private announce(): void {
    this.changes.value = this.changes.peek() + 1
    this.channel.postMessage(null)
  }

  private async use<T>(work: (boards: UseStore) => Promise<T>): Promise<T> {
    // Each transaction is committed at once. One left open by a page that WebKit has frozen would block the next page.
    const committing: UseStore = (mode, ask) =>
      (this.boards ??= createStore(this.name, 'boards'))(mode, (boards) => {
        const result = ask(boards)
        boards.transaction.commit()
        return result
      })
    try {
      return await work(committing)
    } catch (error) {
      throw new InputError(
        error instanceof DOMException && error.name === 'QuotaExceededError'
          ? 'The browser’s storage is full, so the board was not saved. Delete some saved boards, or save a file.'
          : `The browser’s storage is blocked, so boards cannot be kept here. Save a file instead. (${messageOf(error)})`,
      )
    }
  }
}
