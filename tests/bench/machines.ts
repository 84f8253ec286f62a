// The built-in computers and the dive, on the page.
import { digits, median, printTable, sleep, withBrowser } from './rig.ts'

const ROUNDS = 5
const PERIODS = { 'Turing machine': 524_288, 'Life in Life': 393_216 }

const generationOf = (page) => page.evaluate(async () => Number((await window.simmer.status()).generation))
const click = (page, name) => page.getByRole('button', { name, exact: true }).click()

/** Runs `use` on a new page, and adds the longest that it went without answering, and the browser's memory at the end. */
async function round({ openBare, memoryMb }, link, use) {
  const page = await openBare(link)
  await click(page, 'More')
  await click(page, 'Computers')
  await sleep(1500)
  await page.evaluate(() => {
    let lastMs = performance.now()
    window.freezeMs = 0
    setInterval(() => {
      window.freezeMs = Math.max(window.freezeMs, performance.now() - lastMs)
      lastMs = performance.now()
    }, 5)
  })
  const result = [...(await use(page)), await page.evaluate('freezeMs'), await memoryMb()]
  await page.close()
  return result
}

async function timeMachine(page, name) {
  const [period, startMs] = [PERIODS[name], performance.now()]
  await click(page, name)
  await page.waitForFunction(() => document.querySelector('.notes-bar'))
  while ((await generationOf(page)) === 0) await sleep(10)
  const openMs = performance.now() - startMs
  // The steps are timed from the fourth to the twelfth, at the speed that the machine opens with.
  const marks = []
  for (const steps of [4, 12]) {
    while ((await generationOf(page)) < steps * period) await sleep(20)
    marks.push([await generationOf(page), performance.now()])
  }
  return [openMs / 1000, (1000 * (marks[1][0] - marks[0][0])) / period / (marks[1][1] - marks[0][1])]
}

async function timeDive(page) {
  const startMs = performance.now()
  await click(page, 'Dive in')
  await page.locator('.dive.under').waitFor()
  const openMs = performance.now() - startMs
  await page.getByText('These are ordinary cells').waitFor({ timeout: 60_000 })
  return [openMs / 1000, NaN]
}

export function benchMachines(site) {
  return withBrowser(site, 'native', async (browser) => {
    const jobs = [
      ...Object.keys(PERIODS).map((name) => [name, 'paused=1', (page) => timeMachine(page, name)]),
      ['A dive into the running default soup', 'seed=bench&view=0,0,24', timeDive],
    ]
    const rows = []
    for (const [name, link, use] of jobs) {
      const rounds = []
      for (let i = 0; i < ROUNDS; i++) rounds.push(await round(browser, link, use))
      rows.push([
        name,
        ...rounds[0].map((_, i) => digits(median(rounds.map((each) => each[i]))).replace('NaN', '')),
      ])
    }
    printTable(
      ['Work', 'Seconds to start', 'Steps a second', 'Longest freeze, ms', 'Browser’s memory, MB'],
      rows,
    )
  })
}
