// The two ways to make a clip end where it began.
import { toBitmap } from '../../core/cells.ts'
import { minBig, type Rect } from '../../core/rect.ts'
import type { Run } from '../run/run.ts'

/** No period is looked for in a larger view than this, nor a longer one. */
const [MAX_COMPARED_CELLS, MAX_PERIOD] = [2n ** 22n, 1000n]
const MAX_FADE_FRAMES = 12

/** The period of the cells in a rectangle, if they come back twice and the first time is within a range. */
export async function periodWithin(
  run: Run,
  rect: Rect,
  { from, to }: { from: bigint; to: bigint },
  signal: AbortSignal,
): Promise<bigint | null> {
  if (rect.width * rect.height > MAX_COMPARED_CELLS) return null
  const wordsAt = async (generation: bigint): Promise<Uint32Array> => {
    await run.seek(generation, { signal })
    return toBitmap((await run.read(rect)).cells, rect).words
  }
  const first = await wordsAt(from)
  const isBackAt = async (generation: bigint): Promise<boolean> => {
    const words = await wordsAt(generation)
    return words.length === first.length && words.every((word, i) => word === first[i])
  }
  for (let period = 1n; period <= minBig(MAX_PERIOD, to - from + 1n); period++)
    if (await isBackAt(from + period)) return (await isBackAt(from + 2n * period)) ? period : null
  return null
}

/** Takes a clip's frames in order. It holds back the first few, giving null for them, and fades the last few into those. */
export function crossfade(frames: number): (pixels: Uint8Array) => Uint8Array | null {
  const length = Math.min(MAX_FADE_FRAMES, Math.floor(frames / 3))
  const held: Uint8Array[] = []
  let left = frames
  return (pixels) => {
    if (frames - --left <= length) return (held.push(pixels), null)
    if (left >= length) return pixels
    const [start, share] = [held[length - 1 - left], (length - left) / (length + 1)]
    for (let i = 0; i < pixels.length; i++) pixels[i] += Math.round((start[i] - pixels[i]) * share)
    return pixels
  }
}
