import { Signal } from '../../core/signal.ts'
import type { Player } from '../../player/player.ts'
import { Dock, type Feature } from './dock.ts'
import type { Editor } from '../editor/editor.ts'
import { Gestures } from '../input/gestures.ts'
import type { Lab } from '../lab/lab.ts'
import type { Library } from '../library/library.ts'
import { Notices } from './notices.ts'

type Sheets = Record<'help' | 'about' | 'share' | 'benchmark', Feature> & { library: Library; lab: Lab }

/** What the parts of the interface share. Everything beyond the first screen is loaded when it is first opened. */
export class App {
  readonly player: Player
  readonly root: HTMLElement
  /** Holds the canvas. It has the focus whenever no control needs it. */
  readonly board: HTMLElement
  readonly gestures: Gestures
  readonly notices = new Notices()
  /** The palette changed. */
  readonly restyled = new Signal()
  /** Aborts on `dispose`, which removes any listeners outside `root`. */
  readonly lifetime = new AbortController()
  /** The speed that soups ran at before an opened pattern set its own. */
  soupSpeed: number | null = null
  /** While drawing, the editor gets each key first, and returns whether it had a use for it. */
  takesKey: ((key: string) => boolean) | null = null

  readonly sheets = new Dock<Sheets>(
    {
      help: async () => (await import('../help/help.ts')).createHelp(),
      about: async () => (await import('../help/about.ts')).createAbout(this),
      library: async () => new (await import('../library/library.ts')).Library(this),
      share: async () => (await import('../share/share.ts')).createShare(this),
      lab: async () => new (await import('../lab/lab.ts')).Lab(this),
      benchmark: async () => (await import('../help/benchmark.ts')).createBenchmark(this),
    },
    {
      help: 'How Life works',
      about: 'About this pattern',
      library: 'Patterns',
      share: 'Save and share',
      lab: 'Soup lab',
      benchmark: 'Benchmark',
    },
  )
  readonly drawing = new Dock({
    editor: async (): Promise<Editor> => new (await import('../editor/editor.ts')).Editor(this),
  })
  readonly rewinding = new Dock({
    timeline: async (): Promise<Feature> =>
      (await import('../rewind/timeline-bar.ts')).createTimelineBar(this),
  })

  constructor(player: Player, root: HTMLElement, board: HTMLElement) {
    this.player = player
    this.root = root
    this.board = board
    this.gestures = new Gestures(board, player.navigator)
    player.session.notices.listen((news) =>
      typeof news === 'string' ? this.notices.show(news) : this.notices.error(news),
    )
  }

  get isNarrow(): boolean {
    return this.root.clientWidth < 720
  }

  /** Sets a speed that suits what is on the board. The next soup goes back to the speed before. */
  borrowSpeed(speed: number): void {
    this.soupSpeed ??= this.player.playback.speed
    this.player.playback.setSpeed(speed)
  }

  /** Runs something that the user asked for. If it fails, they are told why, and the controls show the truth again. */
  attempt(action: () => unknown): void {
    void (async () => action())().catch((error: unknown) => {
      this.notices.error(error)
      this.player.session.changed.emit()
    })
  }

  /** Like `attempt`, for values that come faster than they can be acted on: those in between are skipped. */
  latest<T>(action: (value: T) => Promise<unknown>): (value: T) => void {
    let [waiting, busy]: [T[], boolean] = [[], false]
    return (value) => {
      waiting = [value]
      if (busy) return
      busy = true
      this.attempt(async () => {
        try {
          while (waiting.length > 0) await action(waiting.pop()!)
        } finally {
          busy = false
        }
      })
    }
  }
}
