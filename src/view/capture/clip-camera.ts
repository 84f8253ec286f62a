// A clip follows what the screen follows. It knows its whole range, so its camera can move evenly.
import { contains, expand, type Rect } from '../../core/rect.ts'
import { between, type Camera, framing, movedTo, visibleRect } from '../camera.ts'
import { Follower } from '../following/follower.ts'
import { Run } from '../../session/run.ts'
import type { Frames } from './loops.ts'

/** The camera for each generation of a clip, or null if the one given can stay still. */
export async function cameraPath(
  { following, ship }: Pick<Follower, 'following' | 'ship'>,
  run: Run,
  camera: Camera,
  { from, to, generationsPerFrame }: Frames,
  signal: AbortSignal,
): Promise<((generation: bigint) => Camera) | null> {
  if (ship)
    return (generation) =>
      movedTo({ ...camera, ...ship.cell }, ship.moveAfter(Number(generation - ship.seen.generation)))
  if (following !== 'pattern') return null
  const boxes: { generation: bigint; bounds: Rect }[] = []
  for (let generation = from; generation <= to; generation += generationsPerFrame) {
    await run.seek(generation, { signal })
    const { bounds } = await run.count()
    if (bounds) boxes.push({ generation, bounds })
  }
  if (boxes.every(({ bounds }) => contains(visibleRect(camera), bounds))) return null

  const [first, last] = [boxes[0], boxes.at(-1)!]
  const [start, end] = [first, last].map(({ bounds }) => framing(camera, bounds, 'fit'))
  const centreAt = (generation: bigint): Camera =>
    between(
      start,
      end,
      Number(generation - first.generation) / Number(last.generation - first.generation || 1n),
    )
  // The closest zoom, up to the screen's own, at which every frame holds all of the pattern.
  let { zoom } = camera
  for (const { generation, bounds } of boxes)
    while (!contains(visibleRect({ ...centreAt(generation), zoom }), expand(bounds, 3n))) zoom *= 0.9
  return (generation) => ({ ...centreAt(generation), zoom })
}
