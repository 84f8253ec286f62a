import { signal } from '@preact/signals-core'
import pLimit from 'p-limit'
import { messageOf } from '../core/errors.ts'
import { type Document, versionOf } from '../document/document.ts'
import { newId } from '../document/id.ts'
import { isDrawing } from '../document/timeline.ts'
import { Session } from '../session/session.ts'
import { watch } from '../session/watch.ts'
import { cardFor, type Codec, encodeRun, HISTORY_LEFT_OUT } from './saving.ts'
import { type Card, isListed, mayReplace, Store, withCard } from './store.ts'
import type { UnsavedChanges } from './unload-record.ts'

/** A change is saved this soon. A board that is only running on, or that failed to save, waits longer. */
const [PROMPT_MS, LATER_MS] = [600, 8000]
/** How many soups and opened patterns are kept, for reloads and the Back button. */
const KEPT_UNLISTED = 12

/** Where a document is autosaved. */
interface Slot {
  readonly id: string
  /** The record's stamp when the document was opened from it, and the document's version then. */
  readonly opened?: { readonly stamp?: string; readonly version: string }
  /** What the record is known to hold. */
  readonly stored?: Document
}

export interface AutosaveOptions {
  readonly lifetime: AbortSignal
  readonly codec: Codec
  /** A picture of the board on screen, as a data URL. */
  readonly thumbnail?: () => Promise<string | undefined>
}

/** Keeps a session's documents in the store, with their histories. It never writes over the work of another tab. */
export class Autosave {
  /** Why the work is not all saved, for as long as it is not. */
  readonly problem = signal<string | null>(null)
  private readonly slots = signal<ReadonlyMap<string, Slot>>(new Map())
  /** The latest version of each document that the store may lack, and those that are being written. */
  private readonly unsaved = new Map<string, Document>()
  private readonly writing = new Set<Document>()
  private readonly queue = pLimit(1)
  private timer: ReturnType<typeof setTimeout> | undefined
  private dueMs = Infinity
  private lastSoupId: string | undefined

  constructor(
    private readonly session: Session,
    private readonly store: Store,
    private readonly options: AutosaveOptions,
  ) {}

  /** The id of the record for the user's document. */
  get currentId(): string {
    return this.slotOf(this.session.destination).id
  }

  /** Call once the first board is in place. */
  start(): void {
    const { session, unsaved } = this
    let last = session.destination
    const note = (doc: Document): void => {
      const [left, isRunningOn] = [last, session.running && doc !== last && isSameButForGeneration(doc, last)]
      last = doc
      unsaved.set(doc.id, doc)
      if (doc.id === left.id) return this.schedule(isRunningOn ? LATER_MS : PROMPT_MS)
      // What can be had again is not worth a write as it is left.
      if (!left.isModified) unsaved.delete(left.id)
      this.schedule(left.isModified ? 0 : PROMPT_MS)
    }
    watch(() => session.destination, note)
    watch(
      () => session.running,
      () => note(last),
    )
    this.options.lifetime.addEventListener('abort', () => clearTimeout(this.timer))
    unsaved.set(last.id, last)
    this.schedule(PROMPT_MS)
    // This also opens the database, which a page that is being left might not finish doing.
    void this.prune()
  }

  /** Reads a board from the store, or gives null if there is none. An autosave goes on being written where it was. */
  async load(id: string): Promise<{ document: Document; card: Card } | null> {
    await this.save()
    const saved = await this.store.get(id)
    if (!saved) return null
    const { card } = saved
    const document = withCard(await this.options.codec.decode(saved.bytes), card)
    if (card.kind !== 'named')
      this.setSlot(document, {
        id,
        opened: { stamp: card.stamp, version: versionOf(document) },
        stored: document,
      })
    return { document, card }
  }

  /** Writes whatever the store lacks. It never rejects: a failure is the `problem`. */
  async save(): Promise<void> {
    clearTimeout(this.timer)
    this.dueMs = Infinity
    await this.queue(async () => {
      const problems: (string | null)[] = []
      for (const doc of Array.from(this.unsaved.values()))
        problems.push(await this.write(doc).catch(messageOf))
      if (problems.length > 0 && !this.options.lifetime.aborted)
        this.problem.value = problems.find(Boolean) ?? null
    })
    if (this.unsaved.size > 0) this.schedule(this.problem.peek() ? LATER_MS : PROMPT_MS)
  }

  /** What the store still lacks, for a page that is closing. */
  unsavedChanges(): UnsavedChanges[] {
    return [...this.unsaved.values()].map((doc) => ({
      document: this.session.runs.withFindings(doc, 0),
      card: this.cardOf(doc, this.slotOf(doc)),
      replaces: this.slotOf(doc).opened?.stamp,
      base: this.baseFor(doc),
    }))
  }

  private slotOf({ id }: Document): Slot {
    return this.slots.value.get(id) ?? { id }
  }

  private setSlot({ id }: Document, slot: Slot): void {
    // A slot that is dropped is only a record that will not be written again.
    this.slots.value = new Map(
      [...this.slots.peek()]
        .filter(
          ([key, { stored }]) => key !== id && (stored?.isModified || stored?.origin.soup === undefined),
        )
        .slice(-200),
    ).set(id, slot)
  }

  private cardOf(doc: Document, { id, opened }: Slot): Card {
    const stamp = opened?.version === versionOf(doc) ? opened.stamp : `${doc.id} ${versionOf(doc)}`
    return { ...cardFor(doc, id, this.session.running), stamp }
  }

  private schedule(waitMs: number): void {
    if (this.options.lifetime.aborted || performance.now() + waitMs >= this.dueMs) return
    clearTimeout(this.timer)
    this.dueMs = performance.now() + waitMs
    this.timer = setTimeout(() => void this.save(), waitMs)
  }

  /** Resolves to a problem, if there is one. */
  private async write(doc: Document): Promise<string | null> {
    const { session, store, options } = this
    const isShown = doc.id === session.timeline.id
    let slot = this.slotOf(doc)
    // The page may close during the write, and what it leaves then is newer.
    const savedAt = Date.now()
    this.writing.add(doc)
    try {
      const [{ bytes, isWhole }, picture] = await Promise.all([
        encodeRun(session, options.codec, doc),
        isShown && doc.isModified ? options.thumbnail?.() : undefined,
      ])
      const old = await store.peek(slot.id)
      if (!mayReplace(old, doc.id, slot.opened?.stamp)) slot = { id: newId() }
      options.lifetime.throwIfAborted()
      await store.put({
        card: { ...this.cardOf(doc, slot), savedAt, thumbnail: picture ?? old?.thumbnail },
        bytes,
      })
      this.setSlot(doc, { ...slot, stored: isWhole ? doc : undefined })
      if (
        this.unsaved.get(doc.id) === doc ||
        (session.running && isSameButForGeneration(doc, this.unsaved.get(doc.id)))
      )
        this.unsaved.delete(doc.id)
      if (!old) await this.prune(isDrawing(doc) ? undefined : slot.id)
      return isWhole ? null : HISTORY_LEFT_OUT
    } finally {
      this.writing.delete(doc)
    }
  }

  /** A record that holds the first part of a timeline, whichever of the writes on their way get through. */
  private baseFor(doc: Document): UnsavedChanges['base'] {
    const shared = (other: Document): number =>
      other.origin === doc.origin
        ? doc.edits.findLastIndex(({ revision }, i) => revision === other.edits[i]?.revision) + 1
        : -1
    const bases = [...this.slots.peek()].flatMap(([docId, { id, stored }]) =>
      stored
        ? {
            id,
            edits: Math.min(
              ...[stored, ...[...this.writing].filter((each) => each.id === docId)].map(shared),
            ),
          }
        : [],
    )
    return bases.filter(({ edits }) => edits >= 0).sort((a, b) => b.edits - a.edits)[0]
  }

  /** Deletes the oldest of the boards that can be had again. A tab's new soup takes the place of its last. */
  private async prune(soupId?: string): Promise<void> {
    const last = soupId && this.lastSoupId
    this.lastSoupId = soupId ?? this.lastSoupId
    // A failure here shows again, with a message, when a board is saved.
    const { cards } = await this.store.list().catch(() => ({ cards: [] }))
    const old = cards
      .filter((card) => !isListed(card))
      .filter(({ id, kind }, i) => i >= KEPT_UNLISTED || (id === last && kind === 'soup'))
    if (old.length > 0) await this.store.delete(old.map(({ id }) => id)).catch(() => {})
  }
}

function isSameButForGeneration(a: Document, b: Document | undefined): boolean {
  return (
    b !== undefined &&
    (Object.keys({ ...a, ...b }) as (keyof Document)[]).every(
      (key) => key === 'generation' || a[key] === b[key],
    )
  )
}
