// The two ways to make a clip end where it began.
import { planesFor } from '../../core/bitmap.ts'
import { toBitmap } from '../../core/cells.ts'
import { maxBig, minBig, type Rect } from '../../core/rect.ts'
import { crc32 } from '../../formats/files/bytes.ts'
import { Run } from '../../session/run.ts'

/** No period is looked for in a larger view than this, nor a longer one. */
const [MAX_COMPARED_CELLS, MAX_PERIOD] = [2n ** 22n, 1000n]
const MAX_FADE_FRAMES = 12

/** The generations that a clip shows. */
export interface Frames {
  readonly from: bigint
  readonly to: bigint
  readonly generationsPerFrame: bigint
}

/**
 * The frames of exactly one period, if the cells in a rectangle repeat through the whole range. They start a whole number
 * of periods late, after `lead` generations, so that the trails repeat too.
 */
export async function onePeriod(
  run: Run,
  rect: Rect,
  range: Frames,
  lead: bigint,
  signal: AbortSignal,
): Promise<Frames | null> {
  const { from, to, generationsPerFrame } = range
  if (rect.width * rect.height > MAX_COMPARED_CELLS) return null
  const digestAt = async (generation: bigint): Promise<number> => {
    await run.seek(generation, { signal })
    const { words } = toBitmap(
      (await run.read(rect)).cells,
      rect,
      planesFor(run.timeline.origin.world.rule.states),
    )
    return crc32(new Uint8Array(words.buffer))
  }
  const phases = [await digestAt(from)]
  for (let next; (next = await digestAt(from + BigInt(phases.length))) !== phases[0];)
    if (phases.push(next) > minBig(MAX_PERIOD, to - from + 1n)) return null
  const period = BigInt(phases.length)
  const start = from + ((lead + period - 1n) / period) * period
  for (
    let at = from + period;
    at <= maxBig(to, start + period);
    at += at <= start + period ? 1n : generationsPerFrame
  )
    if ((await digestAt(at)) !== phases[Number((at - from) % period)]) return null
  let stride = maxBig(1n, minBig(generationsPerFrame, period / 2n))
  while (period % stride !== 0n) stride--
  return { from: start, to: start + period - 1n, generationsPerFrame: stride }
}

/** Takes a clip's frames in order, and fades the last few into the first. */
export function crossfade(frames: number): (pixels: Uint8Array, index: number) => void {
  const length = Math.min(MAX_FADE_FRAMES, Math.floor(frames / 4))
  let first: Uint8Array
  return (pixels, index) => {
    if (index === 0) first = pixels.slice()
    const share = (index - (frames - 1 - length)) / (length + 1)
    for (let i = 0; share > 0 && i < pixels.length; i++)
      pixels[i] += Math.round((first[i] - pixels[i]) * share)
  }
}
