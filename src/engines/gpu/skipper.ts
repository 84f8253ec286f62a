import compareSource from '../../../shaders/skip/compare.frag.glsl?raw'
import wakeSource from '../../../shaders/skip/wake.frag.glsl?raw'
import type { Area } from '../../core/rect.ts'
import type { DepthUse, Pass, Texture } from './passes.ts'
import type { BoardStorage } from './storage.ts'

/** A survey wakes every tile within this many cells of a change, so it holds for this many generations. */
const REACH = 16
/** With more than this share of tiles awake, surveys cost more than they save, and they stop for a while. */
const BUSY_SHARE = 0.8
const REST_GENERATIONS = 512
/** Hardly a tile of a fresh soup sleeps before this. */
const BOILING_GENERATIONS = 1024

/**
 * Skips what has settled, exactly.
 *
 * A survey compares the two buffers, which are one pass apart. Where nothing within 16 cells differs, no news can
 * arrive for 16 generations, so further passes of that length would write what both buffers already hold. Such
 * tiles are put to sleep in the depth buffer. Passes are also confined to a box around the waking tiles.
 */
export class Skipper {
  /** Whether a survey's result is in force. */
  sleeping = false
  /** Asked when a survey is due. */
  private readonly isAllowed: () => boolean
  private readonly borderStart: readonly number[]
  private readonly changed: Texture
  private readonly awake: Texture
  private readonly changedTarget: WebGLFramebuffer
  private readonly awakeTarget: WebGLFramebuffer
  private readonly compare: Pass
  private readonly wake: Pass
  /** How many generations the back buffer is behind the front, or 0 if it is not its past at all. */
  private lag = 0
  /** Generations until the next survey. */
  private wait = 0
  private box: Area
  private surveys = 0
  /** Changes whenever every tile is woken, which makes reports still on their way worthless. */
  private epoch = 0
  private reporting = false

  constructor(
    private readonly storage: BoardStorage,
    isAllowed: () => boolean,
  ) {
    const { context, tiles, depth, grid, edges } = storage
    this.isAllowed = isAllowed
    const hasSeam = edges === 'bordered' || edges === 'folded'
    this.borderStart = hasSeam
      ? [Math.floor(grid.width / 32), Math.floor(grid.height / storage.tileRows)]
      : [tiles.width, tiles.height]
    this.box = tiles
    this.changed = context.createTexture(tiles.width, tiles.height, { wrap: true })
    this.awake = context.createTexture(tiles.width, tiles.height)
    this.changedTarget = context.createTarget([this.changed], depth)
    this.awakeTarget = context.createTarget([this.awake], depth)
    this.compare = storage.pass(compareSource, { REACH })
    this.wake = storage.pass(wakeSource, { REACH })
  }

  /** Call when the board was written to. A fresh soup is `busy`, and is not surveyed for a while. */
  invalidate(busy: boolean): void {
    this.lag = 0
    this.wakeAll(busy ? BOILING_GENERATIONS : 0)
  }

  /** Call before each pass. Says where to draw it, and how to use the depth buffer. */
  prepare(generations: number): [Area, DepthUse] {
    if (this.lag !== generations) this.wakeAll(this.sleeping ? 0 : this.wait)
    else if (this.wait < generations && this.isAllowed()) this.survey()
    else if (this.wait < generations) this.wakeAll(REACH)
    this.lag = generations
    this.wait -= generations
    return [this.box, this.sleeping ? 'test' : 'ignore']
  }

  /** Call after a batch of passes. Fetches which tiles are awake, to tighten the box or to stop surveying. */
  async review(): Promise<void> {
    if (!this.sleeping || this.reporting) return
    const { box, epoch, surveys } = this
    this.reporting = true
    const awake = new Uint32Array(await this.storage.context.download(this.awakeTarget, box))
    this.reporting = false
    if (epoch !== this.epoch) return
    let [count, left, right, top, bottom] = [0, box.width, 0, box.height, 0]
    for (let y = 0, i = 0; y < box.height; y++) {
      for (let x = 0; x < box.width; x++, i++) {
        if (awake[i] === 0) continue
        count++
        left = Math.min(left, x)
        right = Math.max(right, x)
        top = Math.min(top, y)
        bottom = y
      }
    }
    const { tiles } = this.storage
    if (count > BUSY_SHARE * tiles.width * tiles.height) return this.wakeAll(REST_GENERATIONS)
    const found = { x: box.x + left, y: box.y + top, width: right - left + 1, height: bottom - top + 1 }
    this.box =
      count === 0 ? { x: box.x, y: box.y, width: 1, height: 1 } : this.grown(found, this.surveys - surveys)
  }

  dispose(): void {
    this.storage.context.delete(this.changed, this.awake, this.changedTarget, this.awakeTarget)
  }

  private wakeAll(wait: number): void {
    this.sleeping = false
    this.wait = wait
    this.box = this.storage.tiles
    this.epoch++
  }

  private survey(): void {
    const { storage } = this
    const uniforms = {
      ...storage.uniforms(),
      u_previous: storage.back.texture,
      u_borderStart: this.borderStart,
    }
    // A sleeping tile was marked unchanged when it fell asleep, and still is.
    storage.inBands(this.box, storage.tileCells, (band) => {
      this.compare(this.changedTarget, band, uniforms, this.sleeping ? 'test' : 'ignore')
    })
    this.box = this.grown(this.box, 1)
    this.wake(this.awakeTarget, this.box, { u_changed: this.changed, ...storage.uniforms() }, 'write')
    this.sleeping = true
    this.wait = REACH
    this.surveys++
  }

  /** A box widened by what can wake in some surveys. On an axis where that would wrap, it takes the whole texture. */
  private grown(box: Area, surveys: number): Area {
    const { tiles, tileRows } = this.storage
    const widen = (start: number, length: number, by: number, limit: number): [number, number] =>
      start - by < 0 || start + length + by > limit ? [0, limit] : [start - by, length + 2 * by]
    const [x, width] = widen(box.x, box.width, surveys, tiles.width)
    const [y, height] = widen(box.y, box.height, surveys * Math.ceil(REACH / tileRows), tiles.height)
    return { x, y, width, height }
  }
}
