import { isCancellation } from '../../core/errors.ts'
import { isDrawing, type Timeline } from '../../core/timeline.ts'
import type { App } from '../shell/app.ts'
import { deleteBoards, listBoards, newBoardId } from './board-store.ts'
import { keepBoard } from './keeping.ts'
import { rememberTab } from './tab-memory.ts'

/** A change is saved this soon. A board that is only running on is saved at the longer interval. */
const [PROMPT_MS, RUNNING_MS] = [600, 8000]
const KEPT = { drawing: 20, soup: 4 }

/**
 * Keeps this tab's board in the browser. A tab writes only to a record that it holds the lock for, so two tabs
 * never overwrite each other, and it takes a new record when a drawing is replaced, so that the drawing stays.
 */
export class Autosave {
  /** Saves without the usual wait, ahead of whatever is asked of the player next. Set by `start`. */
  saveNow = (): void => {}
  private id = newBoardId()
  private release = (): void => {}
  /** The timeline that the record is for, and the one that it last saved. */
  private owner: Timeline | null = null
  private saved: Timeline | null = null
  private savedState = ''
  private timer: ReturnType<typeof setTimeout> | undefined
  private dueMs = Infinity
  private saving = false
  private complained = false

  /** Goes on using the record that the board was restored from, unless another tab has it. */
  async adopt(id: string, timeline: Timeline): Promise<void> {
    if (!(await this.lock(id))) return
    this.id = id
    this.owner = timeline
  }

  /** The record for a timeline. */
  idFor(timeline: Timeline): string {
    if (this.owner && this.owner.origin !== timeline.origin && isDrawing(this.owner)) {
      this.id = newBoardId()
      void this.lock(this.id)
    }
    this.owner = timeline
    return this.id
  }

  start(app: App): void {
    const { player } = app
    const signal = app.lifetime
    void this.lock(this.id)
    const state = (): string =>
      [
        player.state.running || player.state.generation,
        player.state.speed,
        player.state.palette,
        Object.values(player.state.camera),
      ].join()

    const save = async (): Promise<void> => {
      this.dueMs = Infinity
      // Saving would only slow a long step, and the step's end calls for a save anyway.
      if (
        this.saving ||
        (player.state.isBusy && !player.state.running && player.state.timeline === this.saved)
      )
        return schedule()
      this.saving = true
      try {
        let timeline = player.state.timeline
        await keepBoard(app.player, () => {
          this.savedState = state()
          return this.idFor((timeline = player.state.timeline))
        })
        this.saved = timeline
        this.complained = false
      } catch (error) {
        this.saved = player.state.timeline
        this.savedState = state()
        if (!this.complained && !isCancellation(error)) app.notices.error(error)
        this.complained = true
      }
      this.saving = false
      schedule()
    }
    const schedule = (): void => {
      const hasChanged = player.state.timeline !== this.saved || state() !== this.savedState
      const waitMs = hasChanged ? PROMPT_MS : player.state.running ? RUNNING_MS : Infinity
      if (signal.aborted || performance.now() + waitMs >= this.dueMs) return
      clearTimeout(this.timer)
      this.dueMs = performance.now() + waitMs
      this.timer = setTimeout(() => void save(), waitMs)
    }
    this.saveNow = () => void save()
    player.changed.listen(schedule)
    player.moved.listen(schedule)
    schedule()

    // Nothing asynchronous is sure to finish as a page closes, but the generation can be noted and run up to later.
    const leave = (): void => {
      const { timeline, generation } = player.state
      rememberTab({
        id: this.idFor(timeline),
        address: location.hash,
        generation: timeline === this.saved ? String(generation) : undefined,
      })
    }
    addEventListener('pagehide', leave, { signal })
    document.addEventListener('visibilitychange', () => document.hidden && (leave(), void save()), { signal })
    signal.addEventListener('abort', () => (clearTimeout(this.timer), this.release()))
    // A failure here shows again, with a message, when the board is saved.
    this.prune().catch(() => {})
  }

  /** Holds a record's lock, if it is free, in place of the one held before. */
  private lock(id: string): Promise<boolean> {
    return new Promise((resolve) => {
      if (!navigator.locks) return resolve(false)
      const hold = (lock: Lock | null): Promise<void> | void => {
        resolve(lock !== null)
        if (!lock) return
        this.release()
        return new Promise((release) => (this.release = release))
      }
      navigator.locks.request(`simmer-${id}`, { ifAvailable: true }, hold).catch(() => resolve(false))
    })
  }

  /** Deletes the oldest autosaves that no tab is using. */
  private async prune(): Promise<void> {
    const { cards } = await listBoards()
    const inUse = (await navigator.locks?.query())?.held?.map(({ name }) => name) ?? []
    const old = Object.entries(KEPT).flatMap(([kind, count]) =>
      cards.filter((card) => card.kind === kind).slice(count),
    )
    await deleteBoards(old.map(({ id }) => id).filter((id) => !inUse.includes(`simmer-${id}`)))
  }
}
