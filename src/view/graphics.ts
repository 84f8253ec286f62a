import { signal } from '@preact/signals-core'
import { messageOf } from '../core/errors.ts'
import { GpuContext } from '../engines/gpu/context.ts'
import { GpuDevice } from '../engines/gpu/device.ts'
import { ContextLostError, DriverFaultError } from '../engines/gpu/errors.ts'
import { createGlRenderer } from './gl-renderer.ts'
import type { Renderer } from './picture.ts'

/**
 * The wait before each new context, after the first loss, the second and the third. After a fourth, the GPU is given
 * up: a browser that is short of contexts takes one from another board for each that it gives out, without end.
 */
const BACK_OFF_MS = [0, 250, 1000]
/** A context that lasts this long starts the count again. */
const STABLE_MS = 60_000

/** What this browser runs and draws with: a WebGL2 device for as long as one can be had, and then a 2D canvas. */
export class Graphics {
  /** Called when the device has broken down, and `replace` is due. */
  onBreakdown = (): void => {}
  device: GpuDevice | null = null
  renderer!: Renderer
  /** Why there is no device, for the user. */
  readonly notice = signal<string | null>(null)
  private fault: DriverFaultError | null = null
  private losses = 0
  private openedMs = 0

  static async open(lifetime: AbortSignal, storage?: Storage): Promise<Graphics> {
    const graphics = new Graphics(lifetime, storage)
    if (!(await graphics.tryDevice())) await graphics.replace()
    return graphics
  }

  private constructor(
    private readonly lifetime: AbortSignal,
    private readonly storage?: Storage,
  ) {
    lifetime.addEventListener('abort', () => this.device?.context.dispose())
  }

  get isBroken(): boolean {
    return this.device !== null && (this.fault !== null || this.device.context.gl.isContextLost())
  }

  /** Takes note of an error, and says whether it is the device's doing. */
  causes(error: unknown): boolean {
    if (error instanceof DriverFaultError && !this.fault) {
      this.fault = error
      this.onBreakdown()
    }
    return error instanceof DriverFaultError || error instanceof ContextLostError || this.isBroken
  }

  /** A lost context comes back empty, if at all, so a new one takes its place. A faulty driver is not tried again. */
  async replace(): Promise<void> {
    this.device?.context.dispose()
    this.device = null
    if (performance.now() - this.openedMs > STABLE_MS) this.losses = 0
    while (!this.fault && this.losses < BACK_OFF_MS.length) {
      await new Promise((resolve) => setTimeout(resolve, BACK_OFF_MS[this.losses++]))
      if (await this.tryDevice()) return
    }
    await this.useCanvas(this.fault?.message ?? 'The browser keeps taking the graphics device away.')
  }

  /** Returns false if it is worth trying again later. */
  private async tryDevice(): Promise<boolean> {
    this.lifetime.throwIfAborted()
    this.openedMs = performance.now()
    const canvas = document.createElement('canvas')
    let context: GpuContext | undefined
    try {
      context = new GpuContext(canvas)
      const device = new GpuDevice(context, this.storage)
      this.lifetime.throwIfAborted()
      this.renderer = createGlRenderer(canvas, device)
      this.device = device
      canvas.addEventListener('webglcontextlost', () => this.isBroken && this.onBreakdown())
      return true
    } catch (error) {
      const wasLost = error instanceof ContextLostError || context?.gl.isContextLost()
      context?.dispose()
      this.lifetime.throwIfAborted()
      // After a reset, a browser may need a moment before it gives out a new context.
      if (wasLost || (!context && this.losses > 0)) return false
      await this.useCanvas(context ? messageOf(error) : 'This browser has no WebGL2.')
      return true
    }
  }

  private async useCanvas(reason: string): Promise<void> {
    const { createCanvasRenderer } = await import('./canvas-renderer.ts')
    this.lifetime.throwIfAborted()
    this.renderer = createCanvasRenderer(document.createElement('canvas'))
    this.notice.value = `${reason} Life runs on the CPU instead. The cells are the same, only slower.`
  }
}
