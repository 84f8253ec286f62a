import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { LIFE } from '../../src/core/rule.ts'
import { soupCells } from '../../src/core/soup.ts'
import { writePattern } from '../../src/formats/patterns/write.ts'
import { digits, printTable, sleep, timeSoup, withBrowser } from './rig.ts'

/** Keeps the bytes and width of every live texture and depth buffer in `window.allocations`. */
function watchAllocations() {
  const prototype = WebGL2RenderingContext.prototype
  const allocations = (window.allocations = new Map())
  const after = (name, note) => {
    const original = prototype[name]
    prototype[name] = function (...args) {
      original.apply(this, args)
      note(this, ...args)
    }
  }
  after('texStorage3D', (gl, _kind, _levels, _format, w, h, layers) =>
    allocations.set(gl.getParameter(gl.TEXTURE_BINDING_2D_ARRAY), w * h * layers * 16),
  )
  after('texStorage2D', (gl, _kind, _levels, format, w, h) =>
    allocations.set(gl.getParameter(gl.TEXTURE_BINDING_2D), w * h * (format === gl.RGBA8 ? 4 : 16)),
  )
  after('renderbufferStorage', (gl, _kind, _format, w, h) =>
    allocations.set(gl.getParameter(gl.RENDERBUFFER_BINDING), w * h * 2),
  )
  for (const name of ['deleteTexture', 'deleteRenderbuffer'])
    after(name, (_gl, resource) => allocations.delete(resource))
}

export const COST_HEADING = ['On the page', 'Time', 'Peak memory', 'Longest freeze']

/** Times `work` in a fresh page, and finds the longest that the page went without answering. */
export function costOf(site, prepare, work) {
  return withBrowser(site, 'native', async ({ openPage, peakDuring }) => {
    const page = await openPage('paused=1&size=64x64')
    await prepare(page)
    await sleep(2500)
    await page.evaluate(() => {
      let last = performance.now()
      window.longestMs = 0
      setInterval(
        () => (window.longestMs = Math.max(window.longestMs, -last + (last = performance.now()))),
        5,
      )
    })
    const [ms, peakMb] = await peakDuring(async () => {
      const start = performance.now()
      await work(page)
      return performance.now() - start
    })
    // The autosave that follows is part of the cost.
    await sleep(1500)
    return [
      `${digits(ms / 1000)} s`,
      `+${digits(peakMb)} MB`,
      `${digits(await page.evaluate('longestMs'))} ms`,
    ]
  })
}

export async function benchMemory(site) {
  const rows = []
  await withBrowser(site, 'native', async ({ context, openPage }) => {
    await context.addInitScript(watchAllocations)
    for (const side of [4096, 32_768]) {
      const page = await openPage(`paused=1&size=${side}x${side}&generation=16`)
      const bytes = await page.evaluate(() =>
        window.simmer.status().then(() => [...window.allocations.values()].reduce((a, b) => a + b)),
      )
      rows.push([
        `Every texture for a ${side}² board, screen-sized ones too`,
        '',
        `${digits(bytes / 2 ** 20)} MB`,
        '',
      ])
      await page.close()
    }
  })

  const measure = async (name, prepare, work) =>
    rows.push([name, ...(await costOf(site, prepare, (page) => page.evaluate(work)))])

  for (const side of [4096, 5792, 8192]) {
    const cells = soupCells({ width: side, height: side, seed: 'file', density: 0.5, symmetry: 'none' })
    const rle = writePattern({ rule: LIFE, grid: null, cells, generation: 0n }, 'rle')
    writeFileSync(join(site.folder, 'large.rle'), rle)
    const fetchFile = (page) =>
      page.evaluate(async () => void (window.file = await (await fetch('large.rle')).bytes()))
    await measure(`Open a ${digits(rle.length / 1e6)} MB RLE`, fetchFile, () =>
      window.simmer.open(window.file),
    )
  }
  const makeSoup = (page) => timeSoup(page, { width: 16_384, height: 16_384 }, 1)
  await measure(
    'Export a 16,384² soup as PNG',
    makeSoup,
    async () => (await window.simmer.export('png')).length,
  )
  printTable(COST_HEADING, rows)
}

function soak(site, link, minutes) {
  return withBrowser(site, 'native', async ({ openBare, memoryMb }) => {
    const page = await openBare(link)
    const [readings, addresses] = [[], new Set()]
    for (let minute = 1; minute <= minutes; minute++) {
      await sleep(60_000)
      readings.push(Math.round(await memoryMb()))
      addresses.add(/seed=\w+/.exec(page.url())[0])
    }
    const { generation } = await page.evaluate(() => window.simmer.status())
    printTable(
      ['Minute', ...readings.map((_, i) => i + 1), 'Soups seen', 'Last generation'],
      [['Browser memory, MB', ...readings, addresses.size, generation.toLocaleString('en-US')]],
    )
  })
}

/** Half an hour of watch mode, touring rules and looks. */
export const benchSoak = (site) => soak(site, 'watch=1&tour=1', 30)

/** Ten minutes at max, under a rule that never settles. */
export const benchSprint = (site) => soak(site, 'rule=B34/S34&speed=max', 10)
