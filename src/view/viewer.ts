import { MAX_TWIN_SIDE } from '../core/limits.ts'
import type { SoupSettings } from '../core/settings.ts'
import type { View } from '../document/view.ts'
import type { EngineHost } from '../engines/catalogue.ts'
import { createGpuEngine } from '../engines/gpu/device.ts'
import { Session } from '../session/session.ts'
import { watch } from '../session/watch.ts'
import type { BurnMaps } from '../workers/burn-maps.ts'
import { createRemoteEngine } from '../workers/remote-engine.ts'
import { Tasks } from '../workers/tasks.ts'
import { viewThrough } from './camera.ts'
import { renderWhenPaused } from './paused-screen.ts'
import { createDisplay } from './display.ts'
import { Follower } from './following/follower.ts'
import { Graphics } from './graphics.ts'
import { Navigator } from './navigator.ts'
import { OnScreen } from './on-screen.ts'
import { Stage } from './stage.ts'
import { tuneWhenQuiet } from './tuner.ts'

export interface ViewerOptions {
  /** Everything is freed when this aborts. */
  readonly lifetime: AbortSignal
  readonly onError: (error: unknown) => void
  /** What the first soup is made from. */
  readonly settings?: SoupSettings
  /** Where the fastest kernels are remembered. */
  readonly storage?: Storage
}

/** A session on a canvas, with a camera and workers. */
export class Viewer {
  readonly session: Session
  readonly stage: Stage
  readonly navigator: Navigator
  readonly follower: Follower
  readonly tasks: Tasks
  readonly lifetime: AbortSignal
  private maps?: Promise<BurnMaps>

  /** A viewer with no board yet, whose canvas fills `element`. */
  static async open(element: HTMLElement, options: ViewerOptions): Promise<Viewer> {
    return new Viewer(element, await Graphics.open(options.lifetime, options.storage), options)
  }

  private constructor(
    element: HTMLElement,
    readonly graphics: Graphics,
    { lifetime, onError, settings }: ViewerOptions,
  ) {
    const stage = (this.stage = new Stage(element, graphics.renderer, (error) =>
      session.runner.report(error),
    ))
    const engines = (): EngineHost & { key: unknown } => {
      const { device } = graphics
      return {
        key: device?.tuning,
        gpu: device ? (world) => createGpuEngine(device, world) : undefined,
        elsewhere: (kind, world) => createRemoteEngine(kind, world, lifetime),
      }
    }
    const display = createDisplay(stage, graphics, new OnScreen(element, lifetime))
    const session: Session = (this.session = new Session(
      { lifetime, engines, onError, display, maxTwinSide: MAX_TWIN_SIDE },
      settings,
    ))
    this.lifetime = lifetime
    this.tasks = new Tasks(session.jobs, lifetime)
    this.navigator = new Navigator(stage, session, lifetime)
    this.follower = new Follower(stage, session, this.navigator, lifetime)
    // A picture that was drawn before a command's count would make that wait for it.
    stage.holdsBack = () => session.isBusy
    stage.burnMapAt = async (moment, signal) => (await this.burnMaps()).at(moment, signal)
    // A device is replaced before any task, so an empty one is all that a paused board needs.
    graphics.onBreakdown = () => void session.query(async () => {}).catch(session.runner.report)
    lifetime.addEventListener('abort', () => stage.dispose())
    watch(
      () => session.style,
      (style) => {
        stage.setStyle(style)
        if (style.look === 'burn') this.burnMaps().catch(onError)
      },
    )
    this.keepViewInStep()
    renderWhenPaused(stage, session, this.tasks, lifetime)
    tuneWhenQuiet(graphics, session, lifetime)
  }

  /** Resolves when the board as it is now has been drawn. */
  drawn(): Promise<void> {
    return this.stage.flush().catch(this.session.runner.report)
  }

  private burnMaps(): Promise<BurnMaps> {
    return (this.maps ??= import('./live-burn.ts').then(({ followBurn }) =>
      followBurn(this.stage, this.session, this.lifetime),
    ))
  }

  /** The camera writes the document's view, and a new document moves the camera. */
  private keepViewInStep(): void {
    const { session, stage, navigator, follower } = this
    let written: View | undefined
    watch(
      () => session.timeline.origin,
      ({ soup }) => {
        const { view } = session.document
        if (view && view !== written) navigator.look(view)
        else if (!view && soup) navigator.frameSoup(soup)
        else if (!view) navigator.fit()
        if (soup ? follower.following !== 'activity' : !view) follower.follow(soup ? 'off' : 'pattern')
        session.present({ view: (written = viewThrough(stage.camera)) })
      },
    )
    watch(
      () => stage.camera,
      (camera) => session.present({ view: (written = viewThrough(camera)) }),
    )
  }
}
