import { takeCensus } from '../../src/analysis/census/census.ts'
import { SettlingFilter } from '../../src/analysis/settling/settling-filter.ts'
import { proveSettled } from '../../src/analysis/settling/settling.ts'
import { advanceTo } from '../../src/core/engine.ts'
import { formatCount } from '../../src/core/numbers.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'

const ASH_GENERATION = 30_000n

async function soupAt(side, generation) {
  const world = parseWorld(`B3/S23:T${side},${side}`)
  const engine = await buildEngine(world, 'cpu')
  await engine.load({ width: side, height: side, density: 0.375, seed: 'bench', symmetry: 'none' })
  await advanceTo(engine, 0n, generation)
  return { world, snapshot: await engine.read() }
}

/** The time of the first call, which has nothing remembered, and the median of five more. */
async function time(work) {
  const times = []
  for (let i = 0; i < 6; i++) {
    const startMs = performance.now()
    await work()
    times.push(performance.now() - startMs)
  }
  return { firstMs: times[0], medianMs: times.slice(1).sort((a, b) => a - b)[2] }
}

export async function benchCensus(): Promise<void> {
  console.log('| Census of | Objects | Unsettled cells | First, ms | Median, ms | Against 1024² ash |')
  console.log('|---|---|---|---|---|---|')
  const boards = [
    ['1024² ash', await soupAt(1024, ASH_GENERATION)],
    ['4096² ash', await soupAt(4096, ASH_GENERATION)],
    ['1024² soup, generation 0', await soupAt(1024, 0n)],
    ['1024² soup, generation 1,000', await soupAt(1024, 1000n)],
  ] as const
  let baseMs
  for (const [label, { world, snapshot }] of boards) {
    let report
    const { firstMs, medianMs } = await time(() => (report = takeCensus(world, snapshot)))
    baseMs ??= medianMs
    const objects = report.groups.reduce((sum, { count }) => sum + count, 0)
    const figures = [objects, report.unsettledCells, firstMs, medianMs].map((n) => formatCount(Math.round(n)))
    console.log(`| ${label} | ${figures.join(' | ')} | ${(medianMs / baseMs).toFixed(1)}× |`)
  }

  const { world, snapshot } = boards[0][1]
  const proof = await time(() => proveSettled(world, snapshot))
  const screen = new SettlingFilter()
  const samples = 100_000n
  const screening = await time(() => {
    for (let i = 0n; i < samples; i++) screen.add(i, i)
  })
  console.log(`\nProving that the 1024² ash has settled takes ${Math.round(proof.medianMs)} ms.`)
  console.log(
    `Screening one population sample takes ${((1000 * screening.medianMs) / Number(samples)).toFixed(1)} µs.`,
  )
}
