import type { GpuContext } from './context.ts'
import type { Texture } from './passes.ts'

/** RGBA8 textures that are drawn to together, and grow to fit what is drawn. */
export class Surface {
  textures: Texture[] = []
  target!: WebGLFramebuffer
  private readonly count: number

  constructor(
    private readonly context: GpuContext,
    count = 1,
  ) {
    this.count = count
    this.reserve(1, 1)
  }

  /** Makes room for an area of this size. The contents are lost if it has to grow. */
  reserve(width: number, height: number): void {
    const { context } = this
    const old = this.textures.at(0) ?? { width: 0, height: 0 }
    if (width <= old.width && height <= old.height) return
    this.dispose()
    const roomy = (side: number, oldSide: number): number =>
      Math.min(context.maxSide, Math.max(oldSide, (side + 127) & ~127))
    this.textures = Array.from({ length: this.count }, () =>
      context.createTexture(roomy(width, old.width), roomy(height, old.height), { smooth: true }),
    )
    this.target = context.createTarget(this.textures)
  }

  dispose(): void {
    if (this.textures.length > 0) this.context.delete(this.target, ...this.textures)
    this.textures = []
  }
}
