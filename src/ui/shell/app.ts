import { Signal } from '../../core/signal.ts'
import type { Player } from '../../player/player.ts'
import { Gestures } from '../input/gestures.ts'
import { PresetDensities } from '../panel/presets.ts'
import { Dock } from './dock.ts'
import type { EditorFeature, Feature, Keeper, Sheets, TwinFeature } from './features.ts'
import { Notices } from './notices.ts'

export interface Home {
  readonly root: HTMLElement
  /** Holds the canvas. It has the focus whenever no control needs it. */
  readonly board: HTMLElement
  /** Whether this is Simmer's own page, which opens links, and not a board inside somebody else's. */
  readonly isPage: boolean
  /** Aborts on `dispose`, which ends any timers, and any listeners outside `root`. */
  readonly lifetime: AbortSignal
}

/** What the parts of the interface share. It knows none of them. */
export class App implements Home {
  readonly player: Player
  readonly root: HTMLElement
  readonly board: HTMLElement
  readonly isPage: boolean
  readonly lifetime: AbortSignal
  readonly gestures: Gestures
  readonly notices: Notices
  readonly sheets: Dock<Sheets>
  readonly drawing: Dock<{ editor: EditorFeature }>
  readonly rewinding: Dock<{ timeline: Feature }>
  readonly guides: Dock<{ lesson: Feature; twin: TwinFeature }>
  readonly docks: readonly { readonly current: unknown; readonly changed: Signal; close(): void }[]
  readonly densities = new PresetDensities()
  /** Whether watch mode is on, and whether it would tour rules and looks. */
  isWatching = false
  tours = false
  readonly modeChanged = new Signal()
  /** The palette changed. */
  readonly restyled = new Signal()
  /** Something that the user asked for has failed, so controls should show the truth again. */
  readonly refused = new Signal()
  /** While drawing, the editor gets each key first, and returns whether it had a use for it. */
  takesKey: ((key: string, repeats: boolean) => boolean) | null = null
  keeper: Keeper | null = null

  constructor(player: Player, { root, board, isPage, lifetime }: Home) {
    this.player = player
    this.root = root
    this.board = board
    this.isPage = isPage
    this.lifetime = lifetime
    this.gestures = new Gestures(board, player.navigator)
    this.notices = new Notices(lifetime)
    this.sheets = new Dock('sheet', lifetime)
    this.drawing = new Dock('bar', lifetime)
    this.rewinding = new Dock('bar', lifetime)
    this.guides = new Dock('bar', lifetime)
    this.docks = [this.sheets, this.drawing, this.rewinding, this.guides]
    player.notices.listen((news) =>
      typeof news === 'string' ? this.notices.show(news, { sticky: true }) : this.notices.error(news),
    )
    player.warned.listen(({ text, origin }) =>
      this.notices.show(text, { sticky: true, holds: () => player.state.timeline.origin === origin }),
    )
    player.changed.listen(() => this.notices.dropStale())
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
    this.refused.emit()
  }
}
