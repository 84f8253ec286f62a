import { Signal } from '../../core/signal.ts'
import type { Timeline } from '../../core/timeline.ts'
import type { App } from '../shell/app.ts'
import type { Keeper } from '../shell/features.ts'
import { type BoardCard, deleteBoards, listBoards } from './board-store.ts'
import { cardFor, keepBoard } from './keeping.ts'
import type { Base } from './last-words.ts'
import { LAST_WORDS_PREFIX } from './last-words-waiting.ts'
import { lockedRecords } from './locks.ts'
import { Records } from './records.ts'
import { rememberTab } from './tab-memory.ts'

/** A change is saved this soon. A board that is only running on, or that failed to save, waits longer. */
const [PROMPT_MS, LATER_MS] = [600, 8000]
const KEPT = { drawing: 20, pattern: 4, soup: 4 }

/** Keeps this tab's run in the browser, with its history. */
export class Autosave implements Keeper {
  readonly saved = new Signal<string>()
  private readonly app: App
  private readonly records: Records
  /** What each record holds, and the writes that are still on their way. */
  private readonly stored = new Map<string, Timeline>()
  private readonly writing = new Set<{ id: string; timeline: Timeline }>()
  private lastWrite: Promise<unknown> = Promise.resolve()
  private lastSaved: { timeline: Timeline; view: string } | null = null
  private dismissFailure: (() => void) | null = null
  private timer: ReturnType<typeof setTimeout> | undefined
  private dueMs = Infinity

  constructor(app: App) {
    this.app = app
    this.records = new Records(app.lifetime)
  }

  get currentId(): string {
    return this.records.labelFor(this.app.player.state.destination.timeline).id
  }

  async settled(): Promise<void> {
    await this.lastWrite
  }

  async adopt(card: BoardCard, timeline: Timeline, hasHistory: boolean): Promise<void> {
    await this.records.adopt(card, timeline)
    if (hasHistory && this.records.holds(card.id)) this.stored.set(card.id, timeline)
  }

  holds(id: string): boolean {
    return this.records.holds(id)
  }

  forget(id: string): void {
    this.stored.delete(id)
  }

  /** Call once the first board is in place. */
  async start(): Promise<void> {
    const { player, lifetime: signal } = this.app
    for (const news of [player.changed, player.moved]) news.listen(() => this.schedule())
    player.leaving.listen(
      () => this.records.labelFor(player.state.timeline).kind !== 'soup' && this.saveIfBehind(),
    )
    document.addEventListener('visibilitychange', () => document.hidden && this.saveIfBehind(), { signal })
    addEventListener('pagehide', () => rememberTab({ id: this.currentId, address: location.hash }), {
      signal,
    })
    signal.addEventListener('abort', () => clearTimeout(this.timer))
    this.schedule()
    // This also opens the database, which a page that is being left might not finish doing.
    void prune().catch(() => {})

    const { leaveLastWords } = await import('./last-words.ts')
    const leave = (): void => {
      const memento = player.memento(0)
      const { timeline } = memento.history
      const card = cardFor(player, this.records.labelFor(timeline))
      leaveLastWords(LAST_WORDS_PREFIX + card.id, card, memento, this.baseFor(timeline))
    }
    addEventListener('pagehide', () => (this.isBehind() || this.writing.size > 0) && leave(), { signal })
  }

  /** All that is saved but the timeline. A running board's generation is left out, or it would always be due. */
  private view(): string {
    const { running, destination, speed, style, camera } = this.app.player.state
    return [running || destination.generation, speed, JSON.stringify(style), Object.values(camera)].join()
  }

  private hasChanged(): boolean {
    return (
      this.app.player.state.destination.timeline !== this.lastSaved?.timeline ||
      this.view() !== this.lastSaved.view
    )
  }

  private isBehind(): boolean {
    return this.hasChanged() || this.app.player.state.running || this.dismissFailure !== null
  }

  private saveIfBehind(): void {
    if (this.isBehind()) this.save()
  }

  private schedule(): void {
    const waitMs = this.hasChanged() ? PROMPT_MS : this.isBehind() ? LATER_MS : Infinity
    if (this.app.lifetime.aborted || this.writing.size > 0 || performance.now() + waitMs >= this.dueMs) return
    clearTimeout(this.timer)
    this.dueMs = performance.now() + waitMs
    this.timer = setTimeout(() => this.save(), waitMs)
  }

  private save(): void {
    const { player, notices } = this.app
    const { timeline } = player.state.destination
    const label = this.records.labelFor(timeline)
    const write = { id: label.id, timeline }
    const succeed = async (): Promise<void> => {
      const isNew = !this.stored.has(label.id)
      this.stored.set(label.id, timeline)
      this.dismissFailure?.()
      this.dismissFailure = null
      if (label.kind === 'drawing') this.saved.emit(label.id)
      // A failure here shows again, with a message, when a board is saved.
      if (isNew) await prune().catch(() => {})
    }
    clearTimeout(this.timer)
    this.dueMs = Infinity
    this.lastSaved = { timeline, view: this.view() }
    this.writing.add(write)
    this.lastWrite = keepBoard(player, label, this.lastWrite)
      .then(succeed, (error: unknown) => (this.dismissFailure ??= notices.error(error)))
      .finally(() => {
        this.writing.delete(write)
        this.schedule()
      })
  }

  /** A record that holds the first part of a timeline, whichever of the writes on their way get through. */
  private baseFor({ origin, edits }: Timeline): Base | undefined {
    const shared = (other: Timeline): number =>
      other.origin === origin ? edits.findLastIndex((edit, i) => edit === other.edits[i]) + 1 : -1
    const bases = [...this.stored].map(([id, timeline]) => {
      const coming = [...this.writing].filter((write) => write.id === id).map((write) => write.timeline)
      return { id, edits: Math.min(...[timeline, ...coming].map(shared)) }
    })
    return bases.filter((base) => base.edits >= 0).sort((a, b) => b.edits - a.edits)[0]
  }
}

/** Deletes the oldest autosaves that no tab is using. */
async function prune(): Promise<void> {
  const [{ cards }, inUse] = [await listBoards(), await lockedRecords()]
  const old = Object.entries(KEPT).flatMap(([kind, count]) =>
    cards.filter((card) => card.kind === kind).slice(count),
  )
  await deleteBoards(old.map(({ id }) => id).filter((id) => !inUse.has(id)))
}
