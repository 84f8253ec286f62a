// "Benchmark this device": Simmer's kernel beside the plain shader, checked against the CPU.
import { toBitmap } from '../core/cells.ts'
import { advanceTo, type Engine } from '../core/engine.ts'
import { InputError } from '../core/errors.ts'
import { createGrid, gridRect } from '../core/grid.ts'
import { LIFE } from '../core/rule.ts'
import { type Soup, soupBitmap, soupKey } from '../core/soup.ts'
import { createGpuEngine, type GpuDevice } from '../engines/gpu/device.ts'
import { PlainLife } from '../engines/gpu/plain-life.ts'
import { withShape } from '../engines/gpu/self-test.ts'
import { describeShape } from '../engines/gpu/shapes.ts'
import { createRemoteEngine } from '../workers/remote-engine.ts'
import { Viewer } from './viewer.ts'

const SIDES = [1024, 4096]
const MIN_TIMING_MS = 300
const CHECKED_GENERATIONS = 67n

interface BenchmarkRow {
  readonly side: number
  readonly kernel: string
  /** Cell updates a second. */
  readonly simmer: number
  readonly plain: number
  readonly matchesCpu: boolean
}

export interface BenchmarkReport {
  readonly renderer: string
  readonly rows: readonly BenchmarkRow[]
}

export function benchmarkDevice({ session, graphics, lifetime }: Viewer): Promise<BenchmarkReport> {
  return session.query(() =>
    session.jobs.run('Benchmarking', async ({ signal, onProgress }) => {
      const { device } = graphics
      if (!device) throw new InputError('There is no working WebGL2 here, so there is no GPU to benchmark.')
      await device.tune((share) => onProgress(share / 2), signal)
      const rows: BenchmarkRow[] = []
      for (const side of SIDES) {
        onProgress(0.5 + rows.length / SIDES.length / 2)
        rows.push(await measureBoard(device, side, signal, lifetime))
      }
      session.playback.resetClock()
      return { renderer: device.context.renderer, rows }
    }),
  )
}

/** Skipping is off, so that every cell counted was really updated, however long the timing runs. */
async function measureBoard(
  device: GpuDevice,
  side: number,
  signal: AbortSignal,
  lifetime: AbortSignal,
): Promise<BenchmarkRow> {
  const world = { rule: LIFE, grid: createGrid(side, side) }
  const soup: Soup = { width: side, height: side, seed: 'benchmark', density: 0.5, symmetry: 'none' }
  const shape = device.shapeFor(side * side)
  const rate = async (first: number, step: (generations: number) => Promise<unknown>): Promise<number> => {
    await step(first)
    for (let generations = first; ; generations *= 2) {
      signal.throwIfAborted()
      const startMs = performance.now()
      await step(generations)
      const elapsedMs = performance.now() - startMs
      if (elapsedMs >= MIN_TIMING_MS) return (side * side * generations * 1000) / elapsedMs
    }
  }
  const checked = async (engine: Engine): Promise<Uint32Array> => {
    await engine.load(soup)
    await advanceTo(engine, 0n, CHECKED_GENERATIONS, { signal })
    return toBitmap((await engine.read()).cells, gridRect(world.grid)).words
  }
  const [gpu, cpu] = [
    await createGpuEngine(withShape(device, shape), world),
    await createRemoteEngine('cpu', world, lifetime),
  ]
  const plain = new PlainLife(device.context, soupBitmap(soupKey(soup), side, side))
  try {
    const [actual, expected] = [await checked(gpu), await checked(cpu)]
    let generation = CHECKED_GENERATIONS
    const simmer = await rate(16, (count) =>
      advanceTo(gpu, generation, (generation += BigInt(count))).then(() => gpu.stats()),
    )
    const matchesCpu = actual.every((word, i) => word === expected[i])
    return {
      side,
      kernel: describeShape(shape),
      simmer,
      plain: await rate(1, (count) => plain.step(count)),
      matchesCpu,
    }
  } finally {
    for (const each of [gpu, cpu, plain]) each.dispose()
  }
}
