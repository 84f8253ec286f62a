// Draws a dive on a canvas of its own, and keeps its time. The board underneath is taken along, a generation for each period.
import { signal } from '@preact/signals-core'
import { proxy } from 'comlink'
import type { Cells } from '../../core/cells.ts'
import type { Place, Rect } from '../../core/rect.ts'
import { LIFE, worldIn } from '../../core/rule.ts'
import { lookOf, paletteOf } from '../../core/style.ts'
import { Connection } from '../../workers/connection.ts'
import type { DiveApi } from '../../workers/dive.worker.ts'
import { type Camera, visibleRect } from '../camera.ts'
import { Graphics } from '../graphics.ts'
import { addSample, coverageFor, type Paint, type Picture } from '../picture.ts'
import type { Viewer } from '../viewer.ts'
import { type Position, Scales } from './position.ts'

/** Generations a second at a zoom of 1, which moves a glider at about 50 pixels a second. It grows a little faster than cells shrink. */
const [SPEED, SPEED_EXPONENT] = [200, 1.15]
/** With more metapixels than this in view, only whole periods are shown, since those need no stepping. Fewer while rising, which brings new ones into view. */
const [MAX_STEPPED, MAX_STEPPED_RISING] = [12, 3]
const STRIDES_A_SECOND = 30
/** A picture that is enlarged more than this is too blurred. */
const MAX_LEAD = 2.5

export class Diver {
  readonly position
  readonly isPaused = signal(false)
  readonly canvas: HTMLCanvasElement
  /** The position that the picture was sampled at. */
  private shown: Position | null = null
  private readonly picture: Picture
  /** The generations that are due at the depth shown. */
  private owed = 0
  private sampledMs = performance.now()

  static async start(viewer: Viewer, lifetime: AbortSignal): Promise<Diver> {
    const { session } = viewer
    const worker = new Connection<DiveApi>(
      new Worker(new URL('../../workers/dive.worker.ts', import.meta.url), { type: 'module' }),
      lifetime,
    )
    const read = async (generation: bigint, window: Rect): Promise<Cells> => {
      lifetime.throwIfAborted()
      if (generation !== session.generation) await session.dispatch({ type: 'seek', generation })
      return (await session.read(window)).pattern.cells
    }
    const [scales, graphics] = await Promise.all([
      worker.call((remote) => remote.start(worldIn(session.world), proxy(read))),
      Graphics.open(lifetime),
    ])
    return new Diver(viewer, worker, new Scales(scales), graphics)
  }

  private constructor(
    private readonly viewer: Viewer,
    private readonly worker: Connection<DiveApi>,
    readonly scales: Scales,
    private readonly graphics: Graphics,
  ) {
    this.position = signal<Position>({
      depth: 0,
      camera: viewer.stage.camera,
      generation: viewer.session.generation,
    })
    this.canvas = graphics.renderer.canvas
    this.picture = graphics.renderer.createPicture()
  }

  /** Whether the canvas has anything to show in place of the board. */
  get isUnder(): boolean {
    return this.shown !== null && this.position.peek().depth > 0
  }

  /** Whether the picture is too far behind the camera for it to go on down. */
  get isBehind(): boolean {
    const [position, { shown }] = [this.position.peek(), this]
    if (!shown) return position.depth > 0
    return this.scales.convert(position, shown.depth).camera.zoom > MAX_LEAD * shown.camera.zoom
  }

  move(camera: Camera): void {
    this.position.value = this.scales.settle({ ...this.position.peek(), camera })
  }

  /** A place to head for, one depth below a position. */
  aim({ depth, generation }: Position, near: Place): Promise<Place> {
    return this.worker.call((remote) => remote.aim(depth + 1, generation, { x: near.x, y: near.y }))
  }

  /** Draws the last picture through the camera as it is now, so that a move never waits for the worker. */
  present(): void {
    const { width, height, pixelRatio } = this.viewer.stage.camera
    const position = this.position.peek()
    if (position.camera.width !== width || position.camera.height !== height)
      this.move({ ...position.camera, width, height, pixelRatio })
    if (!this.shown || !this.isUnder) return
    if (this.canvas.width !== width || this.canvas.height !== height)
      Object.assign(this.canvas, { width, height })
    this.picture.show(this.scales.convert(this.position.peek(), this.shown.depth).camera, this.paint)
  }

  /** Takes a new picture, and says whether there was any need to. */
  async refresh(): Promise<boolean> {
    const { shown, paint } = this
    if (this.position.peek().depth === 0) {
      this.shown = null
      return false
    }
    const position = (this.position.value = { ...this.position.peek(), generation: this.dueGeneration() })
    const { depth, camera, generation } = position
    if (shown?.camera === camera && shown.generation === generation) return false
    const engine = {
      kind: 'hashlife',
      sample: (area: Rect, level: number) =>
        this.worker.call((remote) =>
          remote.sample(depth, generation, area, level, this.scales.cellShare(position)),
        ),
    } as const
    const change = shown?.depth === depth ? 'advanced' : 'replaced'
    await addSample(
      this.picture,
      engine,
      coverageFor({ ...camera, screenPixelRatio: 1 }, paint),
      change,
      paint,
    )
    this.shown = position
    await this.graphics.renderer.idle()
    return true
  }

  private get paint(): Paint {
    const { style, paint } = this.viewer.stage
    const look = lookOf(style) === 'plain' ? 'plain' : 'embers'
    return {
      ...paint,
      look,
      palette: paletteOf(style, LIFE),
      board: null,
      tiles: false,
      isSoup: false,
      start: 0n,
    }
  }

  private dueGeneration(): bigint {
    const [{ depth, camera, generation }, { shown }] = [this.position.peek(), this]
    const [{ side, period }, { width, height }] = [this.scales.at(depth), visibleRect(camera)]
    const speed = this.isPaused.peek() ? 0 : SPEED / camera.zoom ** SPEED_EXPONENT
    const isRising = shown !== null && (shown.depth > depth || shown.camera.zoom > camera.zoom)
    const isFar = Number(width * height) / side ** 2 > (isRising ? MAX_STEPPED_RISING : MAX_STEPPED)
    const stride = isFar ? period : 2 ** Math.max(0, Math.floor(Math.log2(speed / STRIDES_A_SECOND)))
    const seconds = (performance.now() - this.sampledMs) / 1000
    this.sampledMs = performance.now()
    this.owed = Math.min(
      (shown?.depth === depth ? this.owed : 0) + speed * seconds,
      Math.max(stride, speed / 4),
    )
    const [strides, past] = [Math.floor(this.owed / stride), generation % BigInt(stride)]
    this.owed %= stride
    // From far out, a period that has begun is finished at once.
    const taken = isFar && past > 0n ? Math.max(1, strides) : strides
    return taken > 0 ? generation - past + BigInt(taken * stride) : generation
  }
}
