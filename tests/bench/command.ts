// The built command, on one core unless it says otherwise. For `stepping`, a run of no generations is taken off each side.
import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { billions, contest, digits, HEADING, printTable, square, timed } from './rig.ts'

export const ONE_CORE = ['taskset', '-c', '0']

/** Builds the command, and gives the words that run it. */
export function builtCommand() {
  execFileSync('npx', ['vite', 'build', '--mode', 'command', '--logLevel', 'error'])
  return [process.execPath, 'dist/lib/cli.js', 'run']
}

/** Saves a soup for the unbounded plane. Gives the milliseconds that QuickLife takes to run it to a generation. */
function quickLifeOn(simmer, side, increment, file) {
  timed(...simmer, '--size', side, '--seed', 'bench', '--out', file)
  writeFileSync(file, readFileSync(file, 'utf8').replace(/:T\d+,\d+/, ''))
  return (count) =>
    timed(...ONE_CORE, 'bgolly', '-q', '-q', '-a', 'QuickLife', '-m', count, '-i', increment, file).ms
}

export async function benchCommand({ folder }) {
  const simmer = builtCommand()
  const soup = (side, generations, threads) => [
    ...simmer,
    '--size',
    side,
    '--seed',
    'bench',
    '--generations',
    generations,
    '--threads',
    threads,
  ]
  const rows = []
  for (const [side, generations] of [
    [4096, 1000],
    [4096, 10_000],
    [1024, 3000],
  ]) {
    const golly = quickLifeOn(simmer, side, generations, join(folder, 'soup.rle'))
    const ours = (count) => timed(...ONE_CORE, ...soup(side, count, 1)).ms
    const whole = (ms) => () => billions(square(side), generations, ms(generations))
    const stepping = (ms) => () => billions(square(side), generations, ms(generations) - ms(0))
    for (const [how, speedOf] of Object.entries({ stepping, 'whole process': whole })) {
      const work = `${side}², ${digits(generations)} generations, ${how}`
      rows.push(await contest(work, 'QuickLife', side > 1024 ? 5 : 15, speedOf(ours), speedOf(golly)))
    }
  }
  const on = (threads) => () => billions(square(8192), 2000, timed(...soup(8192, 2000, threads)).ms)
  rows.push(
    await contest('8192², 2,000 generations, two threads, whole process', 'one thread', 5, on(2), on(1)),
  )
  printTable(HEADING, rows)

  const [small, large] = [64, 32_768].map((side) => timed(...soup(side, 4, 1)).peakMb)
  console.log(`A 32,768² board takes ${digits(((large - small) * 2 ** 23) / 32_768 ** 2)} bits a cell.\n`)
}
