// Larger than Life and rule tables. Each side has one core, and a run of no generations is taken off.
import { join } from 'node:path'
import { gollyPath } from '../support/golly.ts'
import { builtCommand, ONE_CORE } from './command.ts'
import {
  billions,
  contest,
  digits,
  HEADING,
  printTable,
  simmerOn,
  square,
  STEPPING,
  timed,
  withBrowser,
} from './rig.ts'

const BOARD = square(1024)
const BOSCO = 'R5,C0,M1,S34..58,B34..45,NM'
/** Bosco's rule, scaled to the larger neighbourhood. */
const RANGE_50 = 'R50,C0,M1,S2866..4890,B2866..3794,NM'

export async function benchWider(site) {
  const simmer = [...ONE_CORE, ...builtCommand(), '--rules', gollyPath('../Rules')]
  const stepping = (generations, ms) => () => billions(BOARD, generations, ms(generations) - ms(0))
  const soup = (rule, count) => [...simmer, '--rule', rule, '--seed', 'bench', '--generations', count]
  const ours = (rule, generations) => stepping(generations, (count) => timed(...soup(rule, count)).ms)
  const rows = []
  for (const [name, rule, algorithm, generations] of [
    ['Bosco', BOSCO, 'Larger than Life', 500],
    ['WireWorld', 'WireWorld', 'RuleLoader', 500],
    ['Langton’s loops', 'Langtons-Loops', 'RuleLoader', 100],
  ]) {
    const file = join(site.folder, 'soup.rle')
    timed(...soup(rule, 0), '--out', file)
    const golly = [
      ...ONE_CORE,
      'bgolly',
      '-q',
      '-q',
      '-a',
      algorithm,
      '-s',
      `${gollyPath('../Rules')}/`,
      '-i',
      1,
    ]
    const theirs = stepping(generations, (count) => timed(...golly, '-m', count, file).ms)
    rows.push(
      await contest(
        `${name}, ${digits(generations)} generations`,
        'bgolly',
        3,
        ours(rule, generations),
        theirs,
      ),
    )
  }
  rows.push(await contest('Range 50, the command', 'range 5', 5, ours(RANGE_50, 1000), ours(BOSCO, 1000)))
  await withBrowser(site, 'native', async ({ openBare }) => {
    const page = await openBare(`${STEPPING}&engine=gpu`)
    const onGpu = (rule, generations = 30) => simmerOn(page, { ...BOARD, rule }, generations)
    rows.push(await contest('Range 50, the GPU engine', 'range 5', 3, onGpu(RANGE_50), onGpu(BOSCO)))
    rows.push(
      await contest('WireWorld, the GPU engine', 'Life', 3, onGpu('WireWorld', 1000), onGpu('B3/S23', 1000)),
    )
  })
  printTable(HEADING, rows)
}
