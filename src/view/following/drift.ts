import { between, type Camera, centreOf, pointOf } from '../camera.ts'
import type { Stage } from '../stage.ts'
import { prefersReducedMotion } from '../reduced-motion.ts'

/** Eases the camera towards a goal that may keep moving. It follows a point that itself follows the goal, so it starts gently too. */
export class Drift {
  private course: { goal: Camera; lead: Camera; lagMs: number } | null = null
  private request = 0

  constructor(private readonly stage: Stage) {}

  /** Where the camera is going, or else where it is. */
  get goal(): Camera {
    const { x, y, fractionX, fractionY, zoom } = this.course?.goal ?? this.stage.camera
    return { ...this.stage.camera, x, y, fractionX, fractionY, zoom }
  }

  /** `lagMs` is about how far behind a moving goal the camera stays. With none, or with reduced motion, it jumps. */
  towards(goal: Camera, lagMs: number): void {
    if (lagMs === 0 || prefersReducedMotion()) return this.stop(goal)
    const isMoving = this.course !== null
    this.course = { goal, lagMs, lead: this.course?.lead ?? this.stage.camera }
    if (!isMoving) this.next(performance.now())
  }

  stop(at?: Camera): void {
    cancelAnimationFrame(this.request)
    this.course = null
    if (at) this.stage.setCamera(at)
  }

  private next(lastMs: number): void {
    this.request = requestAnimationFrame(() => {
      const [{ stage }, course, nowMs] = [this, this.course!, performance.now()]
      const share = 1 - Math.exp((-2 * Math.min(250, nowMs - lastMs)) / course.lagMs)
      course.lead = between(course.lead, course.goal, share)
      const camera = between(stage.camera, course.lead, share)
      const [here, there] = [camera, course.goal].map((each) => pointOf(each, course.goal))
      const zoomPixels = Math.abs(Math.log(camera.zoom / course.goal.zoom)) * centreOf(camera).x
      if (Math.hypot(here.x - there.x, here.y - there.y) + zoomPixels < 1) return this.stop(course.goal)
      this.next(nowMs)
      stage.setCamera(camera)
    })
  }
}
