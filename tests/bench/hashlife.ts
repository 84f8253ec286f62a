import { fileURLToPath } from 'node:url'
import { formatCount } from '../../src/core/numbers.ts'
import { gollyPath } from '../support/golly.ts'
import { timed } from './rig.ts'

const RUNS = 5
const JOBS = [
  ['Turing machine', 'Life/Signal-Circuitry/Turing-Machine-3-state.rle', 1_104_000],
  ['metapixel-galaxy', 'HashLife/metapixel-galaxy.mc.gz', 282_624],
  ['metacatacryst', 'HashLife/metacatacryst.mc', 2 ** 30],
]

function timeGolly(path, generations) {
  const run = timed('bgolly', '-a', 'HashLife', '-m', generations, '-i', generations, path)
  return { ...run, seconds: run.ms / 1000, population: run.output.split(':')[1].replace(/\D/g, '') }
}

function timeSimmer(path, generations) {
  const script = fileURLToPath(new URL('hashlife-run.ts', import.meta.url))
  const run = timed(process.execPath, '--import', import.meta.resolve('tsx'), script, path, generations)
  const { population, ms, startBytes } = JSON.parse(run.output)
  return { ...run, population, seconds: ms / 1000, startMb: startBytes / 2 ** 20 }
}

const median = (runs) => runs.toSorted((a, b) => a.seconds - b.seconds)[runs.length >> 1]

/** Prints Simmer's HashLife beside `bgolly -a HashLife`. */
export async function benchHashLife(): Promise<void> {
  console.log(
    `Median of ${RUNS} runs, from opening the file to counting the cells. Node's start-up time is left out.\n`,
  )
  console.log(
    '| Pattern | Generations | Simmer | bgolly | Simmer’s speed | Simmer peak memory (at start) | bgolly peak memory |',
  )
  console.log('|---|--:|--:|--:|--:|--:|--:|')
  for (const [name, file, generations] of JOBS) {
    // The two take turns, so that other work on the machine slows both alike.
    const pairs = Array.from({ length: RUNS }, () =>
      [timeSimmer, timeGolly].map((time) => time(gollyPath(file), generations)),
    )
    const [ours, theirs] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])))
    if (ours.population !== theirs.population) {
      throw new Error(`${name} has ${ours.population} cells in Simmer and ${theirs.population} in bgolly.`)
    }
    const cells = [
      name,
      formatCount(generations),
      `${ours.seconds.toFixed(2)} s`,
      `${theirs.seconds.toFixed(2)} s`,
      `${(theirs.seconds / ours.seconds).toFixed(2)}×`,
      `${ours.peakMb.toFixed(0)} MB (${ours.startMb.toFixed(0)})`,
      `${theirs.peakMb.toFixed(0)} MB`,
    ]
    console.log(`| ${cells.join(' | ')} |`)
  }
}
