import { signal } from '@preact/signals-core'
import { revisionOf } from '../../document/timeline.ts'
import { type CommandRequest, Session } from '../../session/session.ts'
import { SettlingWatcher } from '../../session/settling-watcher.ts'
import { watch } from '../../session/watch.ts'
import { Autosave } from '../../storage/autosave.ts'
import { Store } from '../../storage/store.ts'
import type { Camera } from '../../view/camera.ts'
import { Follower } from '../../view/following/follower.ts'
import { Navigator } from '../../view/navigator.ts'
import { Viewer } from '../../view/viewer.ts'
import { Files } from '../../workers/files.ts'
import { Tasks } from '../../workers/tasks.ts'
import { Gestures } from './gestures.ts'
import { freeArea } from './free-area.ts'
import { Dock } from './dock.ts'
import type { EditorFeature, Feature, Guides, Sheets } from './features.ts'
import { type NoticeAction, Notices } from './notices.ts'

export interface Home {
  readonly root: HTMLElement
  /** Holds the canvas. It has the focus whenever no control needs it. */
  readonly board: HTMLElement
  /** Whether this is Simmer's own page, which opens links, and not a board inside somebody else's. */
  readonly isPage: boolean
  readonly notices: Notices
  /** Absent where the page must keep nothing, as in an embed, or where the browser blocks it. */
  readonly storage?: Storage
  readonly store?: Store
}

/** What the parts of the interface share. It knows none of them. */
export class App implements Home {
  declare readonly root: HTMLElement
  declare readonly board: HTMLElement
  declare readonly isPage: boolean
  declare readonly notices: Notices
  declare readonly storage?: Storage
  declare readonly store?: Store
  readonly session: Session
  readonly navigator: Navigator
  readonly follower: Follower
  readonly tasks: Tasks
  /** Aborts on `dispose`, which ends any timers, and any listeners outside `root`. */
  readonly lifetime: AbortSignal
  readonly files: Files
  readonly settlingWatcher: SettlingWatcher
  readonly gestures: Gestures
  readonly sheets = new Dock<Sheets>('sheet')
  readonly drawing = new Dock<{ editor: EditorFeature }>('bar')
  readonly rewinding = new Dock<{ timeline: Feature }>('bar')
  readonly guides = new Dock<Guides>('guide')
  readonly docks = [this.sheets, this.drawing, this.rewinding, this.guides]
  readonly isWatching = signal(false)
  /** Whether watch mode goes through the scenes. Until that is chosen, it does if a button starts it, and not if a link does. */
  readonly tours = signal<boolean | undefined>(undefined)
  /** Goes up when something that the user asked for has failed, so that controls show the truth again. */
  readonly refusals = signal(0)
  /** While drawing, the editor gets each key first, and returns whether it had a use for it. */
  takesKey: ((key: string, repeats: boolean) => boolean) | null = null
  /** Only Simmer's own page has one. */
  autosave?: Autosave

  constructor(
    readonly viewer: Viewer,
    home: Home,
  ) {
    Object.assign(this, home)
    const { session, navigator, follower, tasks, lifetime, graphics } = viewer
    this.session = session
    this.navigator = navigator
    this.follower = follower
    this.tasks = tasks
    this.lifetime = lifetime
    this.files = new Files(tasks)
    this.settlingWatcher = new SettlingWatcher(session, tasks.findSettling)
    this.gestures = new Gestures(home.board, navigator)
    navigator.freeArea = () => freeArea(home.root, home.board)
    graphics.notice.subscribe((text) => text && this.notices.show(text, { sticky: true }))
    watch(
      () => session.timeline.origin,
      () => session.timeline.warnings?.forEach((text) => this.warn(text)),
    )
  }

  get camera(): Camera {
    return this.viewer.stage.camera
  }

  /** Makes the effect that calls this run again after a refusal. */
  followRefusals(): number {
    return this.refusals.value
  }

  /** Gives a command that should not wait for a long seek. */
  send(request: CommandRequest): Promise<void> {
    this.session.interrupt()
    return this.session.dispatch(request)
  }

  /** Shows a notice for as long as this board is on screen. */
  warn(text: string, ...actions: NoticeAction[]): void {
    const { origin } = this.session.timeline
    this.notices.show(text, { actions, sticky: true, holds: () => this.session.timeline.origin === origin })
  }

  /** A notice's `holds`, for one that is true of the board until that is edited or replaced. */
  whileUnchanged(): () => boolean {
    const revision = revisionOf(this.session.timeline)
    return () => revisionOf(this.session.timeline) === revision
  }

  /** A phone, either way up. The style sheets have the same sizes. */
  get isCompact(): boolean {
    return this.root.clientWidth < 720 || this.root.clientHeight < 450
  }

  /** Runs something that the user asked for. If it fails, they are told why. */
  attempt(action: () => unknown): void {
    void (async () => action())().catch((error: unknown) => this.refuse(error))
  }

  /** Like `attempt`, for values that come faster than they can be acted on: those in between are skipped. */
  latest<T>(action: (value: T) => Promise<unknown>): (value: T) => void {
    let [waiting, busy]: [T[], boolean] = [[], false]
    const drain = async (): Promise<void> => {
      busy = true
      while (waiting.length > 0) await action(waiting.pop()!).catch((error: unknown) => this.refuse(error))
      busy = false
    }
    return (value) => {
      waiting = [value]
      if (!busy) void drain()
    }
  }

  private refuse(error: unknown): void {
    this.notices.error(error)
    this.refusals.value++
  }
}
