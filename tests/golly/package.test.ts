// Uses the package as a stranger would: from `npm pack`, installed in an empty folder.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { gzipSync } from 'node:zlib'
import { chromium } from 'playwright'
import { build, createServer, preview } from 'vite'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { launchOptions } from '../../.scripts/browser.js'
import { runInShell } from '../support/command.ts'

const PROJECT = resolve(import.meta.dirname, '../..')
const SOUP = { width: 96, height: 64, seed: 'embedded' }

const CONSUMER = `
import { createEngine, InputError, parse, type Pattern, soup, write } from 'simmer-life'

const pentomino: Pattern = await parse('b2o$2o$bo!')
const engine = await createEngine(pentomino, { engine: 'hashlife' })
await engine.step(1103)
const population: bigint = (await parse(write(await engine.read(), 'mc'))).population
engine.dispose()
try {
  // @ts-expect-error The types know the kinds of edge.
  soup({ edges: 'cylinder' })
} catch (error) {
  if (!(error instanceof InputError)) throw error
}
export const result = population
`

const APP = `
import { mount } from 'simmer-life'

async function show(id, options, generations) {
  const simmer = await mount(document.getElementById(id), options)
  simmer.pause()
  await simmer.soup(${JSON.stringify(SOUP)})
  await simmer.step(generations)
  return simmer
}
const boards = Promise.all([show('first', { engine: 'gpu' }, 30), show('second', { engine: 'cpu' }, 70)])
window.statuses = boards.then((both) => Promise.all(both.map((simmer) => simmer.status())))
`

let folder
const shell = (command, cwd = folder) => runInShell(command, cwd)
const simmerJson = (flags) => JSON.parse(shell(`npx --no-install simmer ${flags} --json`))
const save = (name, text) => writeFileSync(join(folder, name), text)

beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), 'simmer-package-'))
  shell(`npm pack --pack-destination "${folder}"`, PROJECT)
  const [tarball] = readdirSync(folder)
  save('package.json', '{ "private": true, "type": "module" }')
  shell(`npm install --prefer-offline --no-audit --no-fund ./${tarball}`)
  save('main.js', APP)
  save(
    'index.html',
    `<!doctype html><link rel="icon" href="data:,">
    <div id="first" style="height: 300px"></div><div id="second" style="height: 300px"></div>
    <script type="module" src="./main.js"></script>`,
  )
})

afterAll(() => rmSync(folder, { recursive: true, force: true }))

test('the command runs a million-cell soup down to ash', () => {
  const { generation, population, bounds } = simmerJson('run --seed tuesday --generations 5000')
  expect([generation, bounds.width, bounds.height]).toEqual([5000, 1024, 1024])
  expect(population / 2 ** 20).toBeCloseTo(0.03, 2)
})

test('the command writes pictures, and reads its PNG back', () => {
  const saved = simmerJson('run --size 64 --generations 9 --out soup.png')
  expect(simmerJson('run soup.png')).toEqual(saved)
  expect(simmerJson('run --size 64 --generations 9 --out soup.gif')).toEqual(saved)
  expect(readFileSync(join(folder, 'soup.gif'), 'latin1')).toMatch(/^GIF89a/)
})

test('the command’s worker threads start, and agree with a single thread', () => {
  const census = (threads) => simmerJson(`census --size 48 --seeds 1..4 --threads ${threads}`)
  expect(census(2)).toEqual(census(1))
})

test.each(['--edges torus', '--edges klein --rule 345/2/4', '--edges unbounded --engine cpu'])(
  'a large board with %s has the same cells on any number of threads',
  (flags) => {
    const cellsOn = (threads) => {
      simmerJson(`run --size 3001x3000 ${flags} --generations 600 --threads ${threads} --out board.png`)
      return readFileSync(join(folder, 'board.png'))
    }
    const alone = cellsOn(1)
    expect([2, 5].map((threads) => cellsOn(threads).equals(alone))).toEqual([true, true])
  },
)

test('a TypeScript program with no DOM types checks against the package, and runs in Node', () => {
  save('consumer.ts', CONSUMER)
  const types = `--types node --typeRoots "${join(PROJECT, 'node_modules/@types')}"`
  const tsc = join(PROJECT, 'node_modules/.bin/tsc')
  shell(`"${tsc}" consumer.ts --strict --module nodenext --target es2022 --lib es2022 ${types}`)
  expect(shell(`node -e "import('./consumer.js').then(({ result }) => console.log(String(result)))"`)).toBe(
    '116\n',
  )
})

test('a plain script tag can load the package, with no bundler', async () => {
  save(
    'plain.html',
    `<!doctype html><link rel="icon" href="data:,"><div id="first"></div><div id="second"></div>
    <script type="module">${APP.replace("'simmer-life'", "'./node_modules/simmer-life/dist/lib/index.js'")}</script>`,
  )
  const server = await preview({ ...config(), build: { outDir: '.' }, preview: { port: 0 } })
  await expectTwoBoards(server, 'plain.html')
})

test('a board with all its sheets runs under the documented content security policy', async () => {
  const [policy] = /^default-src[^`]*/m.exec(readFileSync(join(PROJECT, 'docs/library.md'), 'utf8'))
  save('strict.js', APP.replace("'simmer-life'", "'./node_modules/simmer-life/dist/lib/index.js'"))
  save(
    'strict.html',
    `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}"><link rel="icon" href="data:,">
<div id="first" style="height: 600px"></div><div id="second"></div><script type="module" src="strict.js"></script>`,
  )
  const server = await preview({ ...config(), build: { outDir: '.' }, preview: { port: 0 } })
  await expectTwoBoards(server, 'strict.html', async (page) => {
    for (const [key, name] of [
      ['k', 'Save and share'],
      ['l', 'Soup lab'],
    ]) {
      await page.locator('#first .board').press(key)
      await page.getByRole('dialog', { name }).waitFor()
    }
    await page.getByRole('button', { name: 'Large view' }).first().click()
    await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: 'Save PNG' }).click()])
  })
})

test.each(['a plain page', 'Vite'])(
  '<simmer-soup> runs in %s, from under 25 kB, with the cells of its link',
  async (kind) => {
    const script = 'node_modules/simmer-life/dist/lib/background.js'
    expect(gzipSync(readFileSync(join(folder, script))).length).toBeLessThan(25_000)
    save('soup.js', `import 'simmer-life/background'`)
    save(
      'soup.html',
      `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'self'">
${kind === 'Vite' ? '<script type="module" src="./soup.js">' : `<script src="${script}">`}</script>
<simmer-soup size="96x64" seed="embedded" density="0.5" sparks="40" palette="chalk" speed="1" paused></simmer-soup>`,
    )
    if (kind === 'Vite')
      await build({ ...config(), build: { rolldownOptions: { input: join(folder, 'soup.html') } } })
    const server = await preview({
      ...config(),
      build: { outDir: kind === 'Vite' ? 'dist' : '.' },
      preview: { port: 0 },
    })
    onTestFinished(() => server.close())
    const browser = await chromium.launch(launchOptions('swiftshader'))
    onTestFinished(() => browser.close())
    const page = await browser.newPage()
    const messages = []
    page.on('console', (message) => message.text().includes('404') || messages.push(message.text()))
    await page.goto(`${server.resolvedUrls.local[0]}soup.html`)
    const liveCells = () =>
      page.locator('simmer-soup canvas').evaluate(
        (canvas) =>
          canvas
            .getContext('2d')
            .getImageData(0, 0, 96, 64)
            .data.filter((alpha, i) => i % 4 === 3 && alpha === 255).length,
      )
    const { population } = simmerJson('run --size 96x64 --seed embedded --sparks 40 --generations 120')
    await expect.poll(liveCells).toBe(population)
    expect(messages.filter((text) => !text.includes('willReadFrequently'))).toEqual([])
  },
)

const config = () => ({ root: folder, configFile: false, logLevel: 'error' })
const SERVERS = {
  'in development': async () => (await createServer({ ...config(), server: { port: 0 } })).listen(),
  'once built': async () => {
    await build({ ...config(), base: './' })
    return preview({ ...config(), base: '/some/path/', preview: { port: 0 } })
  },
}

test.each(Object.keys(SERVERS))('a Vite app runs two boards on one page, %s', async (mode) =>
  expectTwoBoards(await SERVERS[mode]()),
)

async function expectTwoBoards(server, path = '', use = async () => {}) {
  onTestFinished(() => server.close())
  const browser = await chromium.launch(launchOptions('swiftshader'))
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  const faults = []
  page.on('pageerror', (error) => faults.push(error.message))
  page.on(
    'console',
    (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
  )
  page.on('response', (response) => response.status() >= 400 && faults.push(response.url()))
  await page.goto(server.resolvedUrls.local[0] + path)
  await page.waitForFunction(() => 'statuses' in window)

  const expected = (engine, generations) => {
    const flags = `run --size ${SOUP.width}x${SOUP.height} --seed ${SOUP.seed} --generations ${generations}`
    return { engine, generation: BigInt(generations), population: BigInt(simmerJson(flags).population) }
  }
  expect(await page.evaluate(() => window.statuses)).toMatchObject([expected('gpu', 30), expected('cpu', 70)])
  expect(page.workers().length).toBeGreaterThan(0)
  await use(page)
  expect(faults).toEqual([])
}
