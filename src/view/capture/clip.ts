// Clips are rendered frame by frame on a second engine, with no clock involved, so that none is ever dropped.
import { CapacityError, InputError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { trailGenerations } from '../../core/style.ts'
import { nextTask } from '../../core/time.ts'
import { firstGeneration } from '../../document/timeline.ts'
import { resized } from '../camera.ts'
import { drawLabels } from '../labels.ts'
import { addSample, coverageFor } from '../picture.ts'
import { Viewer } from '../viewer.ts'
import { cameraPath } from './clip-camera.ts'
import { type ClipEncoder, type ClipFile, createGifEncoder, createVideoEncoder } from './encoders.ts'
import { crossfade, type Frames, onePeriod } from './loops.ts'
import { StillRenderer } from '../still-renderer.ts'

const MAX_FRAMES = 10_000
const [MIN_SIDE, MAX_SIDE] = [16, 3840]
const MAX_FRAMES_PER_SECOND = 60
const MAX_TRACED_STRIDE = 8n
/** Players and sites refuse a shorter video, or show only a flicker. */
const MIN_VIDEO_SECONDS = 2

export interface ClipOptions {
  readonly format: 'gif' | 'video'
  /** The first frame shows `from`, and the last is at or before `to`. */
  readonly from: bigint
  readonly to: bigint
  readonly generationsPerFrame: bigint
  readonly framesPerSecond: number
  readonly width: number
  readonly height: number
  /** Ends where it began: after exactly one period if what it shows has one, and otherwise by a crossfade. */
  readonly loops: boolean
  readonly hasLabels: boolean
}

function frameCount({ from, to, generationsPerFrame }: Frames): bigint {
  return (to - from) / generationsPerFrame + 1n
}

function check(options: ClipOptions, first: bigint): void {
  const { from, to, generationsPerFrame, framesPerSecond, width, height, format } = options
  if (from < first)
    throw new InputError(`A clip cannot start at generation ${from}, because this run starts at ${first}.`)
  if (to < from) throw new InputError(`A clip cannot end at generation ${to}, before it starts at ${from}.`)
  if (generationsPerFrame < 1n) throw new InputError('A clip needs at least 1 generation a frame.')
  if (!(framesPerSecond >= 1 && framesPerSecond <= MAX_FRAMES_PER_SECOND)) {
    throw new InputError(
      `A clip plays 1 to ${MAX_FRAMES_PER_SECOND} frames a second, not ${framesPerSecond}.`,
    )
  }
  if (![width, height].every((side) => Number.isInteger(side) && side >= MIN_SIDE && side <= MAX_SIDE)) {
    throw new InputError(
      `A clip cannot be ${width}×${height} pixels: each side is from ${MIN_SIDE} to ${MAX_SIDE}.`,
    )
  }
  if (format === 'video' && (width % 2 === 1 || height % 2 === 1))
    throw new InputError(`A video needs even sides, not ${width}×${height}.`)
  if (frameCount(options) > MAX_FRAMES) {
    throw new CapacityError(
      `That is ${formatCount(frameCount(options))} frames, and the limit is ${formatCount(MAX_FRAMES)}. Use more generations a frame.`,
    )
  }
}

/** Films what the camera sees. */
export async function recordClip(
  { stage, session, follower, tasks, lifetime }: Viewer,
  options: ClipOptions,
): Promise<ClipFile> {
  const { timeline, jobs, runs } = session
  const renderer = new StillRenderer(stage, session, tasks)
  const { framesPerSecond, width, height } = options
  check(options, firstGeneration(timeline))
  const [{ paint }, lead] = [stage, trailGenerations(stage.style)]
  const camera = resized(stage.camera, options)
  const labels = (options.hasLabels && timeline.notes?.labels) || []

  return jobs.run('Recording', ({ signal, onProgress }) =>
    runs.lend({ ...timeline, generation: options.from }, async (side) => {
      side.leavesCheckpoints = true
      const path = await cameraPath(follower, side, camera, options, signal)
      const cameraAt = path ?? (() => camera)
      const period =
        options.loops && !path
          ? await onePeriod(side, coverageFor(camera, paint).rect, options, lead, signal)
          : null
      const plan = period ?? options
      const [frames, stride] = [Number(frameCount(plan)), plan.generationsPerFrame]
      const fade = options.loops && !period ? crossfade(frames) : null
      // A video that would be too short goes round again if it loops, and otherwise rests on its last frame.
      const least = options.format === 'video' ? Math.ceil(MIN_VIDEO_SECONDS * framesPerSecond) : 1
      const total = options.loops ? frames * Math.ceil(least / frames) : Math.max(frames, least)
      const create = options.format === 'gif' ? createGifEncoder : createVideoEncoder
      const encoder: ClipEncoder = await create(width, height, framesPerSecond, lifetime)
      const picture = stage.renderer.createPicture()
      try {
        for (let i = 0; i < total; i++) {
          const index = options.loops ? i % frames : Math.min(i, frames - 1)
          const generation = plan.from + BigInt(index) * stride
          const coverage = coverageFor(cameraAt(generation), paint)
          if (index === 0)
            await renderer.accumulateTrails(side, [[picture, coverage]], generation, lead, paint, signal)
          side.leavesCheckpoints = false
          // Up to a point, the generations between frames leave their trails too.
          const each = stride <= MAX_TRACED_STRIDE && lead > 0n ? 1n : stride
          while (side.generation < generation) {
            await side.seek(side.generation + each, { signal })
            await addSample(picture, side.engine, coverage, 'advanced', paint)
          }
          const area = { x: 0, y: 0, width, height }
          const pixels = await picture.capture(cameraAt(generation), paint, area)
          drawLabels(pixels, area, cameraAt(generation), labels, paint.palette)
          fade?.(pixels, index)
          await encoder.add(pixels)
          onProgress((i + 1) / total)
          signal.throwIfAborted()
          await nextTask()
        }
        return await encoder.finish()
      } finally {
        picture.dispose()
        await encoder.close()
      }
    }),
  )
}
