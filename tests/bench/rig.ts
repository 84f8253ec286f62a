// What the browser benchmarks share: the built page, a browser for each renderer, and tables.
import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium } from 'playwright'
import { build, preview } from 'vite'
import { launchOptions } from '../../.scripts/browser.js'

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]
export const digits = (value) => Number(value.toPrecision(3)).toLocaleString('en-US')
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

export const square = (side) => ({ width: side, height: side })
export const billions = ({ width, height }, generations, ms) => (width * height * generations) / ms / 1e6

export const STEPPING = 'paused=1'
export const RENDERERS = ['swiftshader', 'native']
export const HEADING = ['Work', 'Simmer', 'Beside', 'Its speed', 'Median ratio', 'Range']

/** A table row from rounds in which each side gives its billions of cell updates a second. */
export async function contest(work, rival, rounds, ours, theirs) {
  const results = []
  for (let i = 0; i < rounds; i++) results.push([await ours(), await theirs()])
  const ratios = results.map(([a, b]) => a / b)
  const [simmer, other] = [0, 1].map((side) => digits(median(results.map((pair) => pair[side]))))
  const range = `${digits(Math.min(...ratios))}–${digits(Math.max(...ratios))}`
  return [work, simmer, rival, other, `${digits(median(ratios))}×`, range]
}

/** Runs a program under GNU time. `output` is the last line that it printed. */
export function measured(...command) {
  // Node reads these certificates as it starts, which can take a tenth of a second.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined }
  const startMs = performance.now()
  const run = spawnSync('/usr/bin/time', ['-f', '%M', ...command.map(String)], { encoding: 'utf8', env })
  if (run.error) throw run.error
  const lastLine = (text) => text.trim().split('\n').at(-1)
  return {
    ...run,
    ms: performance.now() - startMs,
    output: lastLine(run.stdout),
    peakMb: lastLine(run.stderr) / 1024,
  }
}

/** Like `measured`, for a program that must succeed. */
export function timed(...command) {
  const run = measured(...command)
  if (run.status !== 0) throw new Error(`${command.join(' ')} failed: ${run.stderr}`)
  return run
}

export function printTable(heading, rows) {
  for (const row of [heading, heading.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`)
  console.log()
}

/** Builds the page and the harness, and serves them while `use` runs. */
export async function withSite(use) {
  const folder = mkdtempSync(join(tmpdir(), 'simmer-bench-'))
  await build({ logLevel: 'error', build: { outDir: folder } })
  await build({
    configFile: false,
    logLevel: 'error',
    root: 'tests/bench',
    base: './',
    worker: { format: 'es' },
    build: { outDir: join(folder, 'harness') },
  })
  const server = await preview({ configFile: false, build: { outDir: folder }, preview: { port: 0 } })
  const [address] = server.resolvedUrls.local
  const { EARLIER } = process.env
  try {
    for (const args of EARLIER
      ? [
          ['--outDir', join(folder, 'earlier')],
          ['--mode', 'command'],
        ]
      : [])
      execFileSync('npx', ['vite', 'build', '--logLevel', 'error', ...args], { cwd: EARLIER })
    const earlier = EARLIER && { address: `${address}earlier/`, cli: join(EARLIER, 'dist/lib/cli.js') }
    await use({ address, folder, earlier })
  } finally {
    await server.close()
    rmSync(folder, { recursive: true })
  }
}

/** Runs `use` with a fresh browser, in a 1280×720 window. */
export async function withBrowser({ address }, renderer, use) {
  const browser = await chromium.launch(launchOptions(renderer))
  const context = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    serviceWorkers: 'block',
  })
  // tsx wraps functions in this helper, and the functions sent to the page take its name along.
  await context.addInitScript('window.__name = (f) => f')
  const open = async (path, ready) => {
    const page = await context.newPage()
    await page.goto(address + path)
    await page.waitForFunction(ready)
    return page
  }
  const devtools = await browser.newBrowserCDPSession()

  /** The resident memory of all the browser's processes. It is read from /proc, so only Linux gives it. */
  const memoryMb = async () => {
    if (process.platform !== 'linux') return NaN
    const { processInfo } = await devtools.send('SystemInfo.getProcessInfo')
    const kilobytes = ({ id }) =>
      Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8'))?.[1] ?? 0)
    return processInfo.reduce((sum, each) => sum + kilobytes(each), 0) / 1024
  }

  try {
    return await use({
      context,
      memoryMb,
      openBare: (link) => open(`#${link}`, 'window.simmer'),
      openHarness: () => open('harness/', 'window.timePlain'),

      /** Simmer's own page, with history, autosave and the lab's chart on. */
      async openPage(link = STEPPING) {
        const page = await open(`#${link}`, 'window.simmer')
        await page.keyboard.press('l')
        await page.getByRole('img', { name: 'Population against generation' }).waitFor()
        return page
      },

      /** The result of `work`, and the most that the browser's memory rose by during it. */
      async peakDuring(work) {
        const before = await memoryMb()
        let [peak, done] = [before, false]
        const working = work().finally(() => (done = true))
        while (!done) {
          peak = Math.max(peak, await memoryMb())
          await sleep(100)
        }
        return [await working, peak - before]
      },
    })
  } finally {
    await browser.close()
  }
}

/** Milliseconds for a `step` that follows `soup` at once, with whatever that soup has set going. */
export async function timeSoup(page, soup, generations) {
  // Chromium slows the tabs that are behind.
  await page.bringToFront()
  return page.evaluate(
    async ([options, count]) => {
      await window.simmer.soup({ rule: 'B3/S23', edges: 'torus', density: 0.5, seed: 'bench', ...options })
      const start = performance.now()
      await window.simmer.step(count)
      return performance.now() - start
    },
    [soup, generations],
  )
}

export const simmerOn = (page, soup, generations) => async () => {
  const ms = await timeSoup(page, soup, generations)
  // Left like this, the page would render a still during the rival's turn. At generation 0 there is none.
  await page.evaluate(() => window.simmer.soup())
  await sleep(500)
  return billions(soup, generations, ms)
}

/** Runs the probe, as the page does by itself at a quiet moment, and goes back to the lab. */
export async function tune(page) {
  await page.keyboard.press('b')
  await page.getByRole('button', { name: 'Benchmark this device' }).click()
  const report = await page.getByText('cell updates a second').textContent({ timeout: 120_000 })
  await page.keyboard.press('l')
  return report.match(/^\d+×\d+ \(.*\)$/gm).join('; ')
}
