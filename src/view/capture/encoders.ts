import { transfer } from 'comlink'
import { InputError } from '../../core/errors.ts'
import { Connection } from '../../workers/connection.ts'
import type { GifApi } from '../../workers/gif.worker.ts'

export interface ClipFile {
  readonly bytes: Uint8Array
  readonly extension: 'gif' | 'mp4' | 'webm'
}

export interface ClipEncoder {
  /** Takes a frame of RGBA rows, which the caller must not use again. */
  add(pixels: Uint8Array): Promise<void>
  finish(): Promise<ClipFile>
  /** Frees the encoder, finished or not. */
  close(): Promise<void>
}

export async function createGifEncoder(
  width: number,
  height: number,
  framesPerSecond: number,
  lifetime: AbortSignal,
): Promise<ClipEncoder> {
  const worker = new Connection<GifApi>(
    new Worker(new URL('../../workers/gif.worker.ts', import.meta.url), { type: 'module' }),
    lifetime,
  )
  try {
    await worker.call((remote) => remote.start(width, height, framesPerSecond))
  } catch (error) {
    worker.close()
    throw error
  }
  return {
    add: (pixels) => worker.call((remote) => remote.add(transfer(pixels, [pixels.buffer]))),
    finish: async () => ({ bytes: await worker.call((remote) => remote.finish()), extension: 'gif' }),
    close: async () => worker.close(),
  }
}

/** MP4 where the browser can encode H.264, and otherwise WebM. */
export async function createVideoEncoder(
  width: number,
  height: number,
  framesPerSecond: number,
): Promise<ClipEncoder> {
  const {
    BufferTarget,
    getFirstEncodableVideoCodec,
    Mp4OutputFormat,
    Output,
    VideoSample,
    VideoSampleSource,
    WebMOutputFormat,
  } = await import('mediabunny')
  // Soup is close to noise, and needs far more bits than a film does.
  const bitrate = Math.min(50e6, Math.ceil(width * height * framesPerSecond * 0.7))
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { width, height, bitrate })
  if (!codec)
    throw new InputError(`This browser cannot encode a video of ${width}×${height}. A GIF will work.`)
  const target = new BufferTarget()
  const output = new Output({
    format: codec === 'avc' ? new Mp4OutputFormat() : new WebMOutputFormat(),
    target,
  })
  const source = new VideoSampleSource({ codec, bitrate })
  output.addVideoTrack(source, { frameRate: framesPerSecond })
  await output.start()
  let frames = 0
  return {
    async add(pixels) {
      const timing = { timestamp: frames++ / framesPerSecond, duration: 1 / framesPerSecond }
      const sample = new VideoSample(pixels, {
        format: 'RGBX',
        codedWidth: width,
        codedHeight: height,
        ...timing,
      })
      await source.add(sample).finally(() => sample.close())
    },
    async finish() {
      await output.finalize()
      return { bytes: new Uint8Array(target.buffer!), extension: codec === 'avc' ? 'mp4' : 'webm' }
    },
    close: async () => (output.state === 'started' ? output.cancel() : undefined),
  }
}
