// Clips are rendered frame by frame on a second engine, with no clock involved, so that none is ever dropped.
import { CapacityError, InputError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { nextTask } from '../../core/time.ts'
import { visibleRect } from '../../view/camera.ts'
import { levelFor, onBoard, sampleFrame } from '../../view/picture.ts'
import { firstGeneration } from '../../core/timeline.ts'
import { type ClipEncoder, type ClipFile, createGifEncoder, createVideoEncoder } from './encoders.ts'
import type { Parts } from '../parts.ts'

const MAX_FRAMES = 10_000
const [MIN_SIDE, MAX_SIDE] = [16, 3840]
const MAX_FRAMES_PER_SECOND = 60

export interface ClipOptions {
  readonly format: 'gif' | 'video'
  /** The first frame shows `from`, and the last is at or before `to`. */
  readonly from: bigint
  readonly to: bigint
  readonly generationsPerFrame: bigint
  readonly framesPerSecond: number
  readonly width: number
  readonly height: number
}

function frameCount({ from, to, generationsPerFrame }: ClipOptions): bigint {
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

export async function recordClip(
  { stage, foreground, jobs, runs, lifetime }: Parts,
  options: ClipOptions,
): Promise<ClipFile> {
  const { timeline } = foreground.run
  const { from, generationsPerFrame, framesPerSecond, width, height } = options
  check(options, firstGeneration(timeline))
  const { look } = stage
  const scale =
    stage.camera.zoom *
    stage.camera.pixelRatio *
    Math.max(width / stage.camera.width, height / stage.camera.height)
  // Whole pixels a cell keep a clip sharp, and small.
  const camera = {
    ...stage.camera,
    width,
    height,
    pixelRatio: 1,
    zoom: scale > 0.7 ? Math.round(scale) : scale,
  }
  const cells = onBoard(visibleRect(camera), look.board)
  const frames = Number(frameCount(options))

  return jobs.run('Recording', ({ signal, onProgress }) =>
    runs.lend({ timeline, generation: from }, async (side) => {
      const encoder: ClipEncoder = await (options.format === 'gif' ? createGifEncoder : createVideoEncoder)(
        width,
        height,
        framesPerSecond,
        lifetime,
      )
      const { picture } = side
      try {
        for (let i = 0; i < frames; i++) {
          signal.throwIfAborted()
          await side.seek(from + BigInt(i) * generationsPerFrame, { signal })
          const [sample, frame] = await sampleFrame(side.engine, cells, levelFor(camera, cells))
          picture.update(sample, frame, i === 0 ? 'replaced' : 'advanced', look.palette)
          await encoder.add(await picture.capture(camera, look, { x: 0, y: 0, width, height }))
          onProgress((i + 1) / frames)
          await nextTask()
        }
        return await encoder.finish()
      } finally {
        await encoder.close()
      }
    }),
  )
}
