import { messageOf } from '../core/errors.ts'
import { cssColour } from '../core/palettes.ts'
import type { Size } from '../core/rect.ts'
import { nextTask } from '../core/time.ts'
import { OnScreen } from '../view/on-screen.ts'
import { prefersReducedMotion } from '../view/reduced-motion.ts'
import {
  ATTRIBUTES,
  type Attributes,
  type BackgroundSettings,
  readAttributes,
  SOUP_ATTRIBUTES,
} from './attributes.ts'
import { SmallSoup } from './small-soup.ts'

/** CSS pixels a cell, or more where the element would have more than this many cells. */
const [CELL_PIXELS, USUAL_CELLS] = [5, 2 ** 17]
/** A soup is first shown at this generation, when its static has cleared. */
const FIRST_SHOWN = 120n
const [QUIET_OPACITY, FADE_MS] = [0.3, 1000]
/** Above this speed, blinkers would flicker. */
const STEADY_SPEED = 6
const MAX_STEPS_A_FRAME = 4

// A style element would be refused under a strict Content Security Policy. A constructed sheet is not.
const STYLES = `
  :host { display: block; position: relative; min-height: 150px; overflow: hidden; pointer-events: none; user-select: none }
  :host([hidden]) { display: none }
  canvas { position: absolute; width: 100%; height: 100%; object-fit: cover; image-rendering: pixelated }
  div { position: absolute; inset: 0 }`

/** A soup as decoration. It never listens for input, and does no work while it cannot be seen. */
export class SoupElement extends HTMLElement {
  static readonly observedAttributes = ATTRIBUTES
  private readonly ground = document.createElement('div')
  private readonly canvas = this.ground.appendChild(document.createElement('canvas'))
  /** The attributes that were valid when they were set. */
  private values: Attributes = {}
  private room: Size = { width: 32, height: 32 }
  private seed = String(Math.random())
  private settings: BackgroundSettings = readAttributes({}, this.room, this.seed)
  private soup: SmallSoup | null = null
  private renewals = 0
  private loop = new AbortController()
  private readonly resizes = new ResizeObserver(() => this.fitRoom())

  constructor() {
    super()
    const [shadow, sheet] = [this.attachShadow({ mode: 'open' }), new CSSStyleSheet()]
    sheet.replaceSync(STYLES)
    shadow.adoptedStyleSheets = [sheet]
    this.ground.ariaHidden = 'true'
    shadow.append(this.ground)
  }

  connectedCallback(): void {
    this.resizes.observe(this)
    this.fitRoom()
    this.restartLoop()
  }

  disconnectedCallback(): void {
    this.resizes.disconnect()
    this.loop.abort()
  }

  /** A bad value is reported, and the soup goes on as it was. */
  attributeChangedCallback(name: keyof Attributes, old: string | null, value: string | null): void {
    if (value === old) return
    const values = { ...this.values, [name]: value ?? undefined }
    try {
      this.settings = readAttributes(values, this.room, this.seed)
    } catch (error) {
      return console.error(`<simmer-soup ${name}>: ${messageOf(error)}`)
    }
    this.values = values
    if (SOUP_ATTRIBUTES.some((each) => each === name)) [this.soup, this.renewals] = [null, 0]
    this.restartLoop()
  }

  /** The board is made again only when its cells would be much larger or smaller, and not as a phone's bars come and go. */
  private fitRoom(): void {
    const { clientWidth: width, clientHeight: height } = this
    if (width === 0 || height === 0 || this.values.size !== undefined) return
    const cell = Math.max(CELL_PIXELS, Math.sqrt((width * height) / USUAL_CELLS))
    const shown = Math.max(width / this.room.width, height / this.room.height)
    if (this.soup && shown < 1.4 * cell && shown > cell / 1.4) return
    this.room = {
      width: Math.max(16, Math.ceil(width / cell)),
      height: Math.max(16, Math.ceil(height / cell)),
    }
    this.settings = readAttributes(this.values, this.room, this.seed)
    this.soup = null
    this.restartLoop()
  }

  private restartLoop(): void {
    this.loop.abort()
    if (this.isConnected) void this.run((this.loop = new AbortController()).signal)
  }

  private async run(stop: AbortSignal): Promise<void> {
    const onScreen = new OnScreen(this, stop)
    matchMedia('(prefers-reduced-motion)').addEventListener('change', () => this.restartLoop(), {
      signal: stop,
    })
    let [lastMs, owed] = [await onScreen.nextFrame(), 0]
    for (let isDrawn = false; !stop.aborted;) {
      const { soup: settings, fade, speed, isPaused } = this.settings
      const seed = this.renewals > 0 ? `${settings.seed} ${this.renewals}` : settings.seed
      const soup = (this.soup ??= new SmallSoup({ ...settings, seed }, fade))
      soup.embers.fade = fade
      if (soup.generation < FIRST_SHOWN) {
        soup.step(settings.sparks)
        await nextTask()
        continue
      }
      if (!isDrawn) this.draw(soup)
      if (isPaused || prefersReducedMotion()) return
      const nowMs = await onScreen.nextFrame()
      owed = Math.min(MAX_STEPS_A_FRAME, owed + ((nowMs - lastMs) * speed) / 1000)
      ;[lastMs, isDrawn] = [nowMs, owed < 1]
      for (; owed >= 1 && !stop.aborted; owed--) soup.step(settings.sparks)
      if (soup.hasDiedDown && !stop.aborted) await this.renew()
    }
  }

  private async renew(): Promise<void> {
    const fading = this.canvas.animate({ opacity: 0 }, { duration: FADE_MS, fill: 'forwards' })
    await fading.finished
    this.canvas.width = 0
    fading.cancel()
    this.soup = null
    this.renewals++
  }

  private draw({ embers }: SmallSoup): void {
    const { canvas, ground } = this
    const { palette, speed, isTransparent, isQuiet } = this.settings
    const { width, height } = embers
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height })
      if (!prefersReducedMotion()) canvas.animate({ opacity: [0], offset: [0] }, FADE_MS)
    }
    ground.style.background = isTransparent ? '' : cssColour(palette.background)
    canvas.style.opacity = String(isQuiet ? QUIET_OPACITY : 1)
    const { buffer } = embers.pixels(palette, { transparent: true, isSteady: speed > STEADY_SPEED })
    canvas.getContext('2d')!.putImageData(new ImageData(new Uint8ClampedArray(buffer), width), 0, 0)
  }
}
