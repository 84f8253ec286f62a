// Finds where something is happening, by comparing two coarse samples of a second run.
import { expand, type Rect } from '../../core/rect.ts'
import type { Sample } from '../../core/sample.ts'
import { Session } from '../../session/session.ts'
import type { Cell } from '../camera.ts'
import { withSampleTexture } from '../picture.ts'
import type { Stage } from '../stage.ts'

/** After this many generations, still lifes and oscillators of period 2, 3, 4 and 6 are as they were. */
const GAP = 12n
const [MOST_BLOCKS, FINEST_LEVEL] = [200, 3]

/** The middle of the busiest area of about a view's size, away from earlier `visits` if there is any other. */
export async function busiestPlace(
  stage: Stage,
  { document: moment, counted, runs, runner }: Session,
  view: Rect,
  visits: readonly Cell[],
  signal: AbortSignal,
): Promise<Cell | null> {
  const whole = stage.board ?? (counted.bounds && expand(counted.bounds, GAP))
  if (!whole) return null
  const level = Math.max(
    FINEST_LEVEL,
    Math.ceil(Math.log2(Math.max(Number(whole.width), Number(whole.height)) / MOST_BLOCKS)),
  )
  await runner.run.checkpoint()
  const [before, after] = await runs.lend(moment, async (run) => {
    const sampleAt = async (generation: bigint): Promise<Map<number, Block>> => {
      await run.seek(generation, { signal })
      return withSampleTexture(run.engine, async () => {
        const sample = await run.engine.sample(whole, level)
        return { sample, texels: stage.renderer.texelsOf(sample) }
      }).then(async ({ sample, texels }) => blocksOf(sample, await texels, whole))
    }
    return [await sampleAt(moment.generation), await sampleAt(moment.generation + GAP)]
  })

  // Changed blocks are added up in squares of half a view, and each square's centre of activity is kept.
  const side = Math.max(Number(view.width < view.height ? view.width : view.height) / 2, 2 ** level)
  const squares = new Map<string, { weight: number; x: number; y: number }>()
  for (const [key, { x, y, cells, signature }] of after) {
    if (before.get(key)?.signature === signature) continue
    const name = `${Math.floor(x / side)} ${Math.floor(y / side)}`
    const sum = squares.get(name) ?? { weight: 0, x: 0, y: 0 }
    squares.set(name, { weight: sum.weight + cells, x: sum.x + x * cells, y: sum.y + y * cells })
  }
  const places = [...squares.values()]
    .sort((a, b) => b.weight - a.weight)
    .map(({ weight, x, y }) => ({
      x: whole.x + BigInt(Math.floor(x / weight)),
      y: whole.y + BigInt(Math.floor(y / weight)),
    }))
  const sinceVisit = (place: Cell): number => {
    const index = visits.findIndex(({ x, y }) => Math.hypot(Number(x - place.x), Number(y - place.y)) < side)
    return index < 0 ? visits.length : index
  }
  return places.reduce<Cell | null>(
    (best, place) => (best && sinceVisit(best) >= sinceVisit(place) ? best : place),
    null,
  )
}

/** An occupied block: its middle, in cells from a corner, and about how full it is. */
interface Block {
  readonly x: number
  readonly y: number
  readonly cells: number
  readonly signature: number
}

function blocksOf(sample: Sample, texels: Uint8Array, corner: Cell): Map<number, Block> {
  const [blocks, side] = [new Map<number, Block>(), 2 ** sample.level]
  const [left, top] = [Number(sample.x - corner.x) + side / 2, Number(sample.y - corner.y) + side / 2]
  for (let i = 0; i < texels.length / 4; i++) {
    if (texels[4 * i] === 0) continue
    const [x, y] = [left + (i % sample.width) * side, top + Math.floor(i / sample.width) * side]
    blocks.set(Math.floor(y / side) * 2 * MOST_BLOCKS + Math.floor(x / side), {
      x,
      y,
      cells: texels[4 * i] ** 2,
      signature: texels[4 * i + 1],
    })
  }
  return blocks
}
