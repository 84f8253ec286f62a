// Workers, listeners and graphics contexts are bounded and end, and so does recovery.
import { expect, test } from 'vitest'
import { GLIDER_RLE, SOUP, soupCellsOf, visit, visitHost } from '../support/page.ts'

const SMALL = { width: 96, height: 64, density: 0.4, seed: 'tuesday', paused: true }

/** A page that is not Simmer's, on which `addBoard` mounts one. */

function countWorkers() {
  window.workers = { alive: new Set(), most: 0 }
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args)
      window.workers.most = Math.max(window.workers.most, window.workers.alive.add(this).size)
    }
    terminate() {
      window.workers.alive.delete(this)
      super.terminate()
    }
  }
}

/** A browser may keep a connected observer, and with it all that its callback can reach. Here it always does. */
function keepObservers() {
  window.observers = new Set()
  window.ResizeObserver = class extends ResizeObserver {
    observe(...args) {
      window.observers.add(this)
      super.observe(...args)
    }
    disconnect() {
      window.observers.delete(this)
      super.disconnect()
    }
  }
}

test('200 files opened at once share a few workers', async () => {
  const tab = await visit(`${SOUP}&engine=gpu`, { beforeLoad: countWorkers })
  const most = await tab.page.evaluate(async () => {
    await Promise.all(
      Array.from({ length: 200 }, (_, i) =>
        window.simmer.open(`x = 0, y = 0, rule = B3/S23:T256,8\n${i + 1}o!`),
      ),
    )
    return window.workers.most
  })
  expect(most).toBeLessThanOrEqual(4)
  expect(await tab.status()).toMatchObject({ population: 200n })
})

test('no worker outlives a dispose, at whatever moment it comes', async () => {
  const page = await visitHost({ beforeLoad: countWorkers })
  const result = await page.evaluate(
    async ([options, pattern]) => {
      for (const waitMs of [0, 5, 30, 100]) {
        const simmer = await window.addBoard({ ...options, engine: 'cpu' })
        const calls = Promise.allSettled([simmer.soup({ width: 200 }), simmer.open(pattern), simmer.census()])
        await new Promise((resolve) => setTimeout(resolve, waitMs))
        simmer.dispose()
        await calls
      }
      // This one has no worker yet when it ends, and is then asked for work.
      const ended = await window.addBoard(options)
      ended.dispose()
      await ended.open(pattern).catch(() => {})
      return { most: window.workers.most, alive: window.workers.alive.size }
    },
    [SMALL, GLIDER_RLE],
  )
  expect(result.most).toBeGreaterThan(1)
  expect(result.alive).toBe(0)
})

test('a board that is disposed while its lab loads is freed', async () => {
  const page = await visitHost({ beforeLoad: keepObservers })
  const held = new Promise((resolve) => void page.route('**/lab-*.js', resolve, { times: 1 }))
  await page.evaluate(async (options) => {
    window.board = await window.addBoard(options, 500)
    window.root = new WeakRef(document.querySelector('.simmer'))
    document.querySelector('.board').dispatchEvent(new KeyboardEvent('keydown', { key: 'l', bubbles: true }))
  }, SMALL)
  const route = await held
  await page.evaluate(() => (window.board.dispose(), delete window.board))
  await route.continue()
  await page.evaluate(`import('${route.request().url()}').then(() => {})`)
  const isFreed = () => page.requestGC().then(() => page.evaluate(() => !window.root.deref()))
  await expect.poll(isFreed).toBe(true)
  expect(await page.evaluate(() => window.observers.size)).toBe(0)
})

test('a mounted board offers no link, since its page would not open one', async () => {
  const page = await visitHost()
  await page.evaluate((options) => window.addBoard(options, 600).then(() => {}), SMALL)
  await page.locator('.board').press('k')
  await page.getByRole('button', { name: 'Save PNG' }).waitFor()
  expect(await page.getByRole('button', { name: 'Copy link' }).count()).toBe(0)
})

test('boards that take contexts from each other end with one on the CPU, and none wrong', async () => {
  const beforeLoad = () => {
    const getContext = Reflect.get(HTMLCanvasElement.prototype, 'getContext')
    window.contexts = new Set()
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      if (kind === 'webgl2') window.contexts.add(this)
      return getContext.call(this, kind, ...rest)
    }
  }
  const page = await visitHost({ beforeLoad, flags: ['--max-active-webgl-contexts=3'] })
  await page.evaluate(async (options) => {
    window.boards = []
    for (let i = 0; i < 4; i++) window.boards.push(await window.addBoard({ ...options, controls: false }))
  }, SMALL)
  await page.getByText('keeps taking the graphics device away').first().waitFor({ timeout: 60_000 })
  const statuses = await page.evaluate(() =>
    Promise.all(window.boards.map((board) => board.step(20).then(() => board.status()))),
  )
  const population = BigInt((await soupCellsOf(SOUP, 20)).length)
  expect(statuses).toMatchObject(Array.from({ length: 4 }, () => ({ population })))
  expect(statuses.map(({ engine }) => engine)).toContain('cpu')
  expect(await page.evaluate(() => window.contexts.size)).toBeLessThanOrEqual(4 * 4)
})

test('a context that is lost during a compile does not stop playback', async () => {
  const tab = await visit(`${SOUP}&engine=gpu`)
  await tab.click('Play')
  await tab.page.evaluate(() => {
    const gl = (window.doomed = document.querySelector('canvas').getContext('webgl2'))
    gl.compileShader = () => gl.getExtension('WEBGL_lose_context')?.loseContext()
    return window.simmer.soup({ rule: 'B36/S23' })
  })
  await expect.poll(tab.generation).toBeGreaterThan(20n)
  await tab.click('Pause')
  expect(await tab.page.evaluate(() => window.doomed.isContextLost())).toBe(true)
  expect(await tab.cells()).toEqual(await soupCellsOf(`${SOUP}&rule=B36/S23`, await tab.generation()))
  expect(await tab.notices()).toEqual([])
})

test('a driver that gets dead edges wrong is noticed, and the CPU takes over', async () => {
  const beforeLoad = () => {
    const shaderSource = Reflect.get(WebGL2RenderingContext.prototype, 'shaderSource')
    WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
      shaderSource.call(this, shader, source.replace('y>=0 && y<u_size.y?~0u:0u', '0u'))
    }
  }
  const link = `${SOUP}&edges=dead`
  const tab = await visit(`${link}&generation=20`, { beforeLoad })
  await tab.sees('Life runs on the CPU instead')
  expect(await tab.cells()).toEqual(await soupCellsOf(link, 20))
})
