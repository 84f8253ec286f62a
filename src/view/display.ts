import { ENGINES } from '../engines/catalogue.ts'
import type { Display } from '../session/host.ts'
import { Graphics } from './graphics.ts'
import type { OnScreen } from './on-screen.ts'
import { GpuFrames, playInWorker } from './pacing/frames.ts'
import { prefersReducedMotion } from './reduced-motion.ts'
import { MOTIONLESS, Stage } from './stage.ts'

/** Up to this speed, births and deaths ease in and out, for at most this long. */
const [EASED_SPEED, MAX_EASE_MS] = [12, 260]

/** Shows a session on a stage, paced by the screen's refreshes. None comes while the board is off screen. */
export function createDisplay(stage: Stage, graphics: Graphics, onScreen: OnScreen): Display {
  const gpuFrames = new GpuFrames(stage, graphics.device?.context.isSoftware ?? false)
  return {
    get drawMs() {
      return stage.drawMs
    },
    now: () => performance.now(),
    isVisible: () => !document.hidden && onScreen.isOnScreen,
    nextFrame: async () => gpuFrames.scheduler.tick(await onScreen.nextFrame()),
    show: ({ engine, timeline }) => stage.show(engine, timeline),
    invalidate: (change) => stage.invalidate(change),
    flush: () => stage.flush(),
    play(run, goal) {
      const eases = goal.speed <= EASED_SPEED && !prefersReducedMotion()
      stage.setMotion({
        isSteady: goal.rhythm === 'alternating',
        easeMs: eases ? Math.min(MAX_EASE_MS, 700 / goal.speed) : 0,
      })
      return ENGINES[run.engine.kind].onGpu ? gpuFrames.play(run, goal) : playInWorker(run, stage, goal)
    },
    reset(isRunning) {
      gpuFrames.scheduler.forgetRate()
      if (!isRunning) stage.setMotion(MOTIONLESS)
    },
    async recover() {
      if (!graphics.isBroken) return false
      await graphics.replace()
      stage.setRenderer(graphics.renderer)
      return true
    },
    isDeviceFault: (error) => graphics.causes(error),
  }
}
