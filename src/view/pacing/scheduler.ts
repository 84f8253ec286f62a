// Decides how much work each frame gives the GPU. It is pure: tests/unit/scheduler.test.ts runs it on a model device.

/** A frame's picture is due this many refreshes after it is asked for, so the device still has work when the next comes. */
const [LEAD, MOVING_LEAD] = [1.35, 1.1]
/** Where drawing takes most of a refresh, as on a software renderer, it gets this share of the time, within a limit. */
const [SLOW_DRAW_SHARE, MAX_PICTURE_MS] = [0.1, 250]
/** Where drawing would still take more than this share, the limit is stretched, up to this. */
const [MAX_DRAW_SHARE, LONGEST_PICTURE_MS] = [0.35, 400]
/** The share of a frame that the page's thread may spend on submitting. */
const SUBMIT_SHARE = 0.7
/** Kernels take up to this many generations a pass. A change of pass length wakes every sleeping tile. */
const STRIDE = 8
/** Fences are polled, so a short batch says little, and the next may be only so much larger. */
const MAX_GROWTH = 4
const PICTURE_SHARE = 0.8
const MAX_LATENCY_MS = 10
/** How much of an average each new frame leaves. */
const MEMORY = 0.75

/** A frame's work: some generations, and then a picture. */
export interface Batch {
  readonly submittedMs: number
  readonly generations: number
}

/** When fences before a batch, after its generations and after its picture were seen to have passed. */
export interface Fenced {
  readonly begunMs: number
  readonly steppedMs: number
  readonly drawnMs: number
}

/**
 * Keeps a little over one frame's work queued, so that the device never waits for the page, and the camera never waits
 * long for the device. Fences are seen late, but all by the same amount, so the gaps between them are true durations.
 */
export class Scheduler {
  drawMs = 0
  private readonly isSoftware: boolean
  private leastDrawMs = MAX_PICTURE_MS
  private readonly inFlight = new Set<Batch>()
  private readonly intervals: number[] = []
  private lastFrameMs = NaN
  private latencyMs = MAX_LATENCY_MS
  private lastFinishMs = -Infinity
  /** Fading sums over recent batches. */
  private recent = { generations: 0, stepMs: 0, submitMs: 0 }
  private largest = 0

  constructor(isSoftware = false) {
    this.isSoftware = isSoftware
  }

  /** Call at every animation frame. */
  tick(frameMs: number): void {
    if (frameMs > this.lastFrameMs) this.intervals.push(frameMs - this.lastFrameMs)
    if (this.intervals.length > 16) this.intervals.shift()
    this.lastFrameMs = frameMs
  }

  /** Call when a generation may have become much dearer, as after an edit. */
  forgetRate(): void {
    this.recent = { generations: 0, stepMs: 0, submitMs: 0 }
    this.largest = 0
    this.leastDrawMs = MAX_PICTURE_MS
  }

  /** The most generations to submit now, or 0 if the device has enough to do and this frame should be let go. */
  room(nowMs: number, cameraMoves: boolean): number {
    const { periodMs, drawMs, recent } = this
    const isSlow = drawMs > periodMs / 2
    const slowMs = cameraMoves
      ? Math.min(MAX_PICTURE_MS, drawMs / 0.7)
      : Math.max(
          Math.min(MAX_PICTURE_MS, drawMs / SLOW_DRAW_SHARE),
          Math.min(LONGEST_PICTURE_MS, drawMs / MAX_DRAW_SHARE),
        )
    const pictureMs = isSlow ? Math.max(periodMs, slowMs) : periodMs
    const backlogMs = this.backlogMs(nowMs)
    if (backlogMs > periodMs * (isSlow && !cameraMoves ? 1.5 : 0.9)) return 0
    if (recent.generations === 0) return this.inFlight.size > 0 ? 0 : 2
    const spareMs = pictureMs + periodMs * ((cameraMoves ? MOVING_LEAD : LEAD) - 1) - backlogMs - drawMs
    const fits = Math.min(
      (recent.generations * Math.max(spareMs, periodMs / 4)) / recent.stepMs,
      (recent.generations * SUBMIT_SHARE * pictureMs) / recent.submitMs,
      MAX_GROWTH * this.largest,
    )
    if (fits >= STRIDE) return STRIDE * (cameraMoves ? Math.floor : Math.round)(fits / STRIDE)
    return !cameraMoves && this.stepMs(STRIDE) <= MAX_PICTURE_MS ? STRIDE : 2
  }

  submitted(batch: Batch): void {
    this.inFlight.add(batch)
  }

  /** `submitMs` is what the batch's generations cost the page's thread. */
  finished(batch: Batch, fenced: Fenced, submitMs: number): void {
    const { recent } = this
    const { begunMs, steppedMs, drawnMs } = this.isSoftware ? this.unbunched(batch, fenced) : fenced
    this.inFlight.delete(batch)
    this.latencyMs = Math.min(this.latencyMs, begunMs - batch.submittedMs)
    this.lastFinishMs = drawnMs - this.latencyMs
    // One slow picture, spent compiling, should not count for much.
    const drawMs = Math.min(drawnMs - steppedMs, 3 * this.drawMs + this.periodMs)
    this.drawMs += (1 - MEMORY) * (drawMs - this.drawMs)
    if (this.isSoftware) this.drawMs = Math.max(this.drawMs, this.leastDrawMs)
    this.largest = Math.max(batch.generations, MEMORY * this.largest)
    this.recent = {
      generations: MEMORY * recent.generations + batch.generations,
      stepMs: MEMORY * recent.stepMs + Math.max(0.05, steppedMs - begunMs),
      submitMs: MEMORY * recent.submitMs + submitMs,
    }
  }

  /** Call for a batch whose fences will never pass. */
  lost(batch: Batch): void {
    this.inFlight.delete(batch)
  }

  stepMs(generations: number): number {
    return (generations * this.recent.stepMs) / (this.recent.generations || 1)
  }

  /**
   * A software renderer may report no fence until the whole frame is on the screen. So a batch is timed from when it
   * could start, and its picture is taken to cost most of what the shortest batch did, which had hardly any generations.
   */
  private unbunched({ submittedMs }: Batch, { steppedMs, drawnMs }: Fenced): Fenced {
    const begunMs = Math.max(submittedMs, this.lastFinishMs)
    this.leastDrawMs = Math.min(this.leastDrawMs, PICTURE_SHARE * (drawnMs - begunMs))
    return { begunMs, steppedMs: Math.min(steppedMs, drawnMs - this.leastDrawMs), drawnMs }
  }

  /** Frames that were missed only lengthen the intervals, so a short one is the screen's own. */
  private get periodMs(): number {
    return Math.min(
      1000 / 30,
      this.intervals.toSorted((a, b) => a - b).at(this.intervals.length >> 2) ?? 1000 / 60,
    )
  }

  /** How long the device will take to finish what it has. A batch whose fence is unseen cannot have ended long ago. */
  private backlogMs(nowMs: number): number {
    let freeMs = this.lastFinishMs
    for (const { submittedMs, generations } of this.inFlight) {
      const endMs = Math.max(freeMs, submittedMs) + this.stepMs(generations) + this.drawMs
      freeMs = Math.max(endMs, nowMs - this.latencyMs)
    }
    return Math.max(0, freeMs - nowMs)
  }
}
