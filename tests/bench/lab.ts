// The soup search in the command, and twins on the page.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { watch } from './clock.ts'
import { builtCommand, ONE_CORE, quickLifeOn } from './command.ts'
import { contest, digits, HEADING, median, printTable, RENDERERS, withBrowser } from './rig.ts'

/** The machine's speed wanders, so the rate is also scaled to one on which QuickLife's 4096² soup takes this long. */
const STANDARD_MS = 4000

export async function benchSearch({ folder }) {
  const simmer = builtCommand()
  const golly = quickLifeOn(simmer, 4096, 1000, join(folder, 'soup.rle'))
  const quickLifeMs = () => golly(1000) - golly(0)
  const rows = []
  for (const [soups, rounds] of [
    [100_000, 3],
    [1_000_000, 1],
  ]) {
    const results = []
    for (let round = 0; round < rounds; round++) {
      const before = quickLifeMs()
      const { ms, memory } = await followed([
        ...ONE_CORE,
        ...simmer.slice(0, -1),
        ...`search --root k_bench --soups ${soups} --threads 1`.split(' '),
      ])
      const [rate, rivalMs] = [(1000 * soups) / ms, (before + quickLifeMs()) / 2]
      results.push({ figures: [rate, rivalMs / 1000, (rate * rivalMs) / STANDARD_MS], memory })
    }
    const figures = [0, 1, 2].map((i) => digits(median(results.map((each) => each.figures[i]))))
    rows.push([digits(soups), ...figures, results[0].memory.map(digits).join(', ')])
  }
  printTable(['Soups', 'Soups a second', 'QuickLife, s', 'Scaled to 4 s', 'MB in each fifth'], rows)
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
