// Plays a soup as a film: it asks for a forecast, plans shots, and then sets the camera and the speed for each in turn.
import { signal } from '@preact/signals-core'
import { gridRect } from '../../core/grid.ts'
import { DEFAULT_SPEED } from '../../core/settings.ts'
import { lookOf } from '../../core/style.ts'
import { lastEditAt, sparksAt } from '../../document/timeline.ts'
import { until, watch } from '../../session/watch.ts'
import { Drift } from '../following/drift.ts'
import { prefersReducedMotion } from '../reduced-motion.ts'
import type { Viewer } from '../viewer.ts'
import { planShots } from './plan.ts'
import { cameraFor, type Shot } from './shot.ts'

/** A larger board could not be run far enough ahead in time. */
const MAX_FORECAST_CELLS = 2 ** 22
const FORECAST_SECONDS = 110
/** Faster than this, a wide shot is only flicker. */
const MAX_SPEED = 600
const LAG_MS = 500
/** Longer than the burn map's trails, which a picture replays for itself. */
const BURN_LEAD = 64

/** Hides the picture while something is done. */
export type Fade = (work: () => Promise<unknown>) => Promise<void>

export class Director {
  /** The shot that is on screen, and the generation from which its own are counted. */
  readonly current = signal<{ readonly shot: Shot; readonly first: bigint } | null>(null)
  private readonly drift: Drift

  constructor(
    private readonly viewer: Viewer,
    private readonly fade: Fade,
  ) {
    this.drift = new Drift(viewer.stage)
  }

  /** Whether the future of the board on screen can be known. */
  get canDirect(): boolean {
    const { world, timeline, generation } = this.viewer.session
    const cells = world.grid ? world.grid.width * world.grid.height : Infinity
    return cells <= MAX_FORECAST_CELLS && lastEditAt(timeline) <= generation
  }

  /** Shows the rest of the soup's life, and leaves its burn map on screen until `release`. */
  async direct(stop: AbortSignal): Promise<void> {
    const { session, stage, tasks } = this.viewer
    const { pattern, document: moment } = await session.read()
    const { rule, grid, cells, generation: first } = pattern
    const speed = this.chosenSpeed()
    const request = { rule, grid: grid!, cells, generation: first, sparks: sparksAt(moment) }
    const forecast = await tasks.run(
      (worker) => worker.forecast({ ...request, generations: FORECAST_SECONDS * speed }),
      stop,
    )
    const shots = planShots(forecast, {
      now: Number(session.generation - first),
      speed,
      isStill: prefersReducedMotion(),
    })
    // The map takes seconds, so it is begun now. If it fails, it is tried again when it is wanted.
    const mapped = first + BigInt(Math.max(0, shots.at(-1)!.from - BURN_LEAD))
    if (lookOf(session.style) !== 'burn')
      stage.burnMapAt?.({ ...moment, generation: mapped }, stop).catch(() => {})
    for (const shot of shots) await this.play(shot, first, speed, stop)
  }

  /** Gives the camera, the speed and the look back. */
  release(): void {
    const { session } = this.viewer
    this.drift.stop()
    this.current.value = session.speedOverride.value = session.lookOverride.value = null
  }

  private chosenSpeed(): number {
    return Math.min(MAX_SPEED, this.viewer.session.document.speed ?? DEFAULT_SPEED)
  }

  private async play(shot: Shot, first: bigint, plannedSpeed: number, stop: AbortSignal): Promise<void> {
    const { session, stage } = this.viewer
    const board = gridRect(session.world.grid!)
    const elapsed = (): number => Number(session.generation - first)
    const aim = (lagMs: number): void => {
      // The speed keys go on working: each shot keeps its share of whatever is chosen.
      const speed = (shot.speed * this.chosenSpeed()) / plannedSpeed
      if (session.speed !== speed) session.speedOverride.value = { speed, holds: () => true }
      this.drift.towards(cameraFor(shot, elapsed(), stage.camera, board), lagMs)
    }
    if (shot.isCut) {
      this.current.value = null
      await this.fade(async () => {
        session.setRunning(false)
        try {
          await session.dispatch({ type: 'seek', generation: first + BigInt(shot.from) }, { signal: stop })
          if (shot.kind === 'burn map') stage.burnMap = await stage.burnMapAt?.(session.document, stop)
          stop.throwIfAborted()
          if (shot.kind === 'burn map') session.lookOverride.value = 'burn'
          aim(0)
        } finally {
          session.setRunning(true)
        }
      })
    }
    stop.throwIfAborted()
    this.current.value = { shot, first }
    const unwatch = watch(elapsed, () => aim(LAG_MS))
    await until(() => elapsed() >= shot.to, stop).finally(unwatch)
  }
}
