import plainSource from '../../../shaders/step/plain.frag.glsl?raw'
import type { Bitmap } from '../../core/bitmap.ts'
import type { GpuContext } from './context.ts'
import type { Texture } from './passes.ts'

/** The baseline for benchmarks: Life on a torus the usual way, one cell to a texel and one generation a pass. */
export class PlainLife {
  private readonly area: { x: number; y: number; width: number; height: number }
  private readonly buffers: { texture: Texture; target: WebGLFramebuffer }[]

  constructor(
    private readonly context: GpuContext,
    { width, height, stride, words }: Bitmap,
  ) {
    this.area = { x: 0, y: 0, width, height }
    this.buffers = [0, 1].map(() => {
      const texture = context.createTexture(width, height, { wrap: true })
      return { texture, target: context.createTarget([texture]) }
    })
    const texels = new Uint8Array(width * height * 4)
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++)
        texels[(y * width + x) * 4] = 255 * ((words[y * stride + (x >> 5)] >>> x) & 1)
    }
    context.upload(this.buffers[0].texture, this.area, texels)
  }

  /** Resolves when the steps have finished on the device. */
  step(generations: number): Promise<void> {
    const { context, area, buffers } = this
    const pass = context.pass(plainSource)
    for (let i = 0; i < generations; i++) {
      pass(buffers[1].target, area, { u_cells: buffers[0].texture, u_size: [area.width, area.height] })
      buffers.reverse()
    }
    return context.fences.finished()
  }

  dispose(): void {
    this.context.delete(...this.buffers.flatMap(({ texture, target }) => [texture, target]))
  }
}
