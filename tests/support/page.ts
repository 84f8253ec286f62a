// Uses the built page in Chromium as a visitor would. What is on the board is read through `window.simmer`.
import { readFileSync } from 'node:fs'
import { chromium } from 'playwright'
import { afterAll, expect, inject, onTestFinished } from 'vitest'
import { quickLaunchOptions } from '../../.scripts/browser.js'
import { DEFAULT_SOUP, soupOf, withOptions, worldOf } from '../../src/core/settings.ts'
import { readDocument } from '../../src/formats/read.ts'
import { readLink } from '../../src/formats/saved/link.ts'
import { cellAt, pointOf, showing } from '../../src/view/camera.ts'
import { listCells } from './cells.ts'
import { after } from './objects.ts'
import { readPattern } from './read-pattern.ts'

export const DESKTOP = { viewport: { width: 1080, height: 640 } }
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true }

export const HOLD_MS = 350

export const SOUP = '#size=96x64&density=0.4&seed=tuesday&paused=1'
/** An empty board, zoomed in far enough to draw on, with the corner of cell (0, 0) in the middle of the view. */
export const EMPTY = '#size=64x64&density=0&paused=1&view=0,0,12'
export const R_PENTOMINO = 'x = 3, y = 3\nb2o$2o$bo!'
export const GLIDER_RLE = 'x = 3, y = 3\nbo$2bo$3o!'

/** The button or sheet that each of these controls is behind. */
const HOMES = {
  ...Object.fromEntries(
    ['Seed', 'Patch size', 'Symmetry', 'Sparks', 'Size', 'Usual sizes', 'Edges'].map((label) => [
      label,
      'Settings',
    ]),
  ),
  'Name or notation': 'Rules',
  Engine: 'How Life works',
}

const browsers = new Map()
afterAll(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())))

/** A browser profile of its own, which is closed when the test ends. An uncaught error in it fails the test. */
export async function newProfile({ renderer = 'native', flags = [], beforeLoad, ...options } = {}) {
  const kind = [renderer, ...flags].join()
  if (!browsers.has(kind)) browsers.set(kind, chromium.launch(quickLaunchOptions(renderer, flags)))
  const permissions = ['clipboard-read', 'clipboard-write']
  const browser = await browsers.get(kind)
  const profile = await browser.newContext({ ...DESKTOP, serviceWorkers: 'block', permissions, ...options })
  const errors = []
  profile.setDefaultTimeout(inject('patienceMs'))
  profile.on('weberror', (error) => errors.push(error.error().stack))
  if (beforeLoad) await profile.addInitScript(beforeLoad)
  onTestFinished(async () => {
    await profile.close()
    expect(errors.join('\n')).toBe('')
  })
  return profile
}

/** Opens the page in a new tab, of a new profile unless one is given. */
export async function visit(link = '', { profile, waits = true, ...options } = {}) {
  const tab = new Tab(await (profile ?? (await newProfile(options))).newPage())
  await tab.page.goto(inject('pageAddress') + link)
  if (waits) await tab.ready()
  return tab
}

/** Opens somebody else's page, which has the package. */
export async function visitHost(options) {
  const page = await (await newProfile(options)).newPage()
  await page.goto(new URL('host/', inject('pageAddress')).href)
  await page.waitForFunction(() => window.addBoard)
  return page
}

/** The cells that the reference engine gives for a soup's link, some generations on. */
export async function soupCellsOf(link, generations = 0, engine = 'reference') {
  const soup = withOptions(DEFAULT_SOUP, (await readLink(link)).soup)
  return listCells((await after(worldOf(soup), soupOf(soup), generations, engine)).cells)
}

/** The cells that the reference engine gives for a pattern, some generations on. */
export async function cellsAfter(pattern, generations) {
  return listCells((await after(pattern, pattern, generations, 'reference')).cells)
}

/** Opens the page with the drawing bar up, and gives the way from cells to places in the window. */
export async function startDrawing(link = EMPTY, options = {}) {
  const tab = await visit(link, options)
  await tab.show('Drawing')
  return [tab, (await tab.view()).at]
}

class Tab {
  constructor(page) {
    this.page = page
    this.profile = page.context()
  }

  ready = () => this.page.waitForFunction(() => window.simmer)
  reload = () => this.page.reload().then(this.ready)
  call = (method, ...args) => this.page.evaluate(([name, all]) => window.simmer[name](...all), [method, args])
  status = () => this.call('status')
  generation = async () => (await this.status()).generation
  address = () => this.page.evaluate(() => location.hash)
  follow = (link) => this.page.evaluate((hash) => void (location.hash = hash), link)
  button = (name) => this.page.getByRole('button', { name, exact: typeof name === 'string' })
  control = (label) => this.page.getByLabel(label, { exact: true })
  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText())
  notices = () => this.page.locator('.notice > span').allTextContents()
  /** For gestures that are told apart by how long they last. It resolves after a timer that the page has set for so long. */
  outlast = (ms) => this.page.evaluate((wait) => new Promise((resolve) => setTimeout(resolve, wait + 1)), ms)
  /** Lets some frames be drawn, in which anything that was going to move would have. */
  frames = (count) =>
    this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame)
    }, count)
  /** Waits for some text to show. */
  sees = (text) => this.page.getByText(text).first().waitFor()

  async board() {
    const text = await this.page.evaluate(async () =>
      new TextDecoder().decode(await window.simmer.export('mc')),
    )
    return readPattern(text)
  }

  /** The PNG that `simmer.picture` gives. */
  async picture(size = this.page.viewportSize()) {
    const text = await this.page.evaluate(
      async (wanted) => (await window.simmer.picture(wanted)).toBase64(),
      size,
    )
    return Buffer.from(text, 'base64')
  }

  /** A PNG of the window without the controls. */
  screen = () => this.page.screenshot({ style: '.simmer > :not(.board) { visibility: hidden }' })

  cells = async () => listCells((await this.board()).cells)

  async click(...names) {
    for (const name of names) await this.button(name).click()
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key)
  }

  /** Presses the key for a sheet or bar, and waits for it to load. */
  async show(name) {
    const key = {
      Drawing: 'd',
      Rewind: 't',
      Patterns: 'p',
      'Soup lab': 'l',
      'Save and share': 'k',
      Looks: 'v',
      Rules: 'g',
      Scenes: 'e',
      'How Life works': '?',
    }[name]
    await this.press(key)
    await this.page.locator(`[role][aria-label="${name}"]`).waitFor()
  }

  slider = (name) => this.page.locator('.slider', { hasText: name }).locator('[type=range]')

  /** Opens the rules' buttons for births and survivals. */
  async showToggles() {
    if (!(await this.control('Name or notation').isVisible())) await this.show('Rules')
    if (!(await this.button('Born with 3').isVisible()))
      await this.page.getByText('Births and survivals').click()
  }

  /** Opens one of the lab's questions. */
  ask = (question) => this.page.getByRole('heading', { name: question }).click()

  /** Types a value or picks an option, after opening whatever holds it. */
  async set(label, value) {
    const control = this.control(label)
    const home = HOMES[label]
    if (home && !(await control.isVisible())) await (home === 'Settings' ? this.click(home) : this.show(home))
    if (await control.evaluate((element) => element.matches('select'))) await control.selectOption(value)
    else await control.fill(String(value)).then(() => control.press('Enter'))
  }

  async paste(text) {
    await this.page.evaluate((content) => navigator.clipboard.writeText(content), text)
    await this.press('ControlOrMeta+v')
  }

  async drop(name, content) {
    const base64 = Buffer.from(content).toString('base64')
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer()
        transfer.items.add(new File([Uint8Array.from(atob(file.base64), (c) => c.charCodeAt(0))], file.name))
        return transfer
      },
      { name, base64 },
    )
    await this.page.dispatchEvent('.board', 'drop', { dataTransfer })
  }

  /** The rows of the CSV file that a button saves. */
  async saveCsv(button) {
    const text = new TextDecoder().decode((await this.save(button)).bytes)
    return text
      .trim()
      .split('\n')
      .map((line) => line.split(','))
  }

  /** The file that a button saves. */
  async save(button) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.click(button)])
    return { name: download.suggestedFilename(), bytes: new Uint8Array(readFileSync(await download.path())) }
  }

  /** Where the camera is, as a PNG of the board records it, and the way between cells and places in the window. */
  async view() {
    const png = await this.page.evaluate(async () => [...(await window.simmer.export('png'))])
    const { view } = await readDocument(Uint8Array.from(png))
    const box = await this.page.locator('.board').boundingBox()
    const camera = showing({ width: box.width, height: box.height, pixelRatio: 1 }, view)
    return {
      ...camera,
      cellAt: (x, y) => Object.values(cellAt(camera, { x: x - box.x, y: y - box.y })).map(Number),
      at: (x, y) => {
        const corner = pointOf(camera, { x: BigInt(x), y: BigInt(y) })
        return [box.x + corner.x + camera.zoom / 2, box.y + corner.y + camera.zoom / 2]
      },
    }
  }

  /** Presses the mouse at the first place, jumps through the others, and lets go. */
  async drag([first, ...rest], options) {
    const { mouse } = this.page
    await mouse.move(...first)
    await mouse.down(options)
    for (const place of rest) await mouse.move(...place)
    await mouse.up(options)
  }

  /** Puts down one finger for each path, moves them along together, and lifts them. */
  touch = (...paths) => this.touchAfter(0, ...paths)

  /** The same, but the fingers first rest for a time. */
  async touchAfter(restMs, ...paths) {
    const devtools = await this.profile.newCDPSession(this.page)
    // The events carry their own times, so the fingers are as quick on any machine.
    let timestamp = Date.now() / 1000
    const send = (type, touchPoints) =>
      devtools.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: (timestamp += 0.012) })
    for (const i of paths[0].keys()) {
      await send(
        i === 0 ? 'touchStart' : 'touchMove',
        paths.map((path, id) => ({ id, x: path[i][0], y: path[i][1] })),
      )
      if (i === 0 && restMs) await this.outlast(restMs)
    }
    await send('touchEnd', [])
  }

  /** Clicks each cell with the mouse. */
  async dab(cells) {
    const { at } = await this.view()
    for (const cell of cells) await this.page.mouse.click(...at(...cell))
  }
}
