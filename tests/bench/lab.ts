// The soup search in the command, and twins on the page.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { watch } from './clock.ts'
import { builtCommand, ONE_CORE } from './command.ts'
import { contest, digits, HEADING, median, printTable, RENDERERS, timed, withBrowser } from './rig.ts'

const searchOf = (cli, soups) => [
  ...ONE_CORE,
  process.execPath,
  cli,
  ...`search --root k_bench --soups ${soups} --threads 1`.split(' '),
]

export async function benchSearch({ earlier }) {
  const [, cli] = builtCommand()
  const rate = (program) => () => 5e7 / timed(...searchOf(program, 50_000)).ms
  if (earlier)
    printTable(HEADING, [await contest('50,000 soups, a second', 'EARLIER', 5, rate(cli), rate(earlier.cli))])
  const { ms, memory } = await followed(searchOf(cli, 300_000))
  printTable(
    ['Soups', 'Soups a second', 'MB in each fifth'],
    [['300,000', digits(3e8 / ms), memory.map(digits).join(', ')]],
  )
}

/** How long a program takes, and its median resident memory in each fifth of that time. */
async function followed([program, ...args]) {
  const [startMs, sizes] = [performance.now(), []]
  const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'inherit'] })
  const residentMb = () =>
    Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1]) / 1024
  const timer = setInterval(() => sizes.push(residentMb()), 500)
  const [status] = await once(child, 'exit').finally(() => clearInterval(timer))
  if (status !== 0) throw new Error(`${program} ended with status ${status}.`)
  const memory = [0, 1, 2, 3, 4].map((i) =>
    median(sizes.slice((i * sizes.length) / 5, ((i + 1) * sizes.length) / 5)),
  )
  return { ms: performance.now() - startMs, memory }
}

/** A 1024² soup that never settles, so that every cell of both boards is stepped and nearly half of them differ. */
export async function benchTwin(site) {
  const rows = []
  for (const renderer of RENDERERS) {
    await withBrowser(site, renderer, async ({ openBare }) => {
      for (const engine of ['gpu', 'cpu']) {
        const link = `rule=B34/S34&engine=${engine}`
        const play = (twin) => async () => {
          const page = await openBare(`seed=bench&speed=max&${link}${twin}`)
          const [rate] = await watch(page, 4000, 2000)
          await page.close()
          return (rate * 2 ** 20) / 1e9
        }
        const step = (twin) => async () => {
          const page = await openBare(`seed=bench&paused=1&look=plain&${link}${twin}`)
          const ms = await page.evaluate(async () => {
            await window.simmer.step(500)
            const startMs = performance.now()
            await window.simmer.step(4000)
            return performance.now() - startMs
          })
          await page.close()
          return (4000 * 2 ** 20) / ms / 1e6
        }
        for (const [how, speed] of Object.entries({ playing: play, '`step`': step }))
          rows.push(
            await contest(`${renderer}, ${engine}, ${how}`, 'one board', 5, speed('&twin=0,0'), speed('')),
          )
      }
    })
  }
  printTable(HEADING, rows)
}
