// regl compiles every pass and owns its state, uniforms and drawing. It knows nothing of integer or array textures,
// several render targets, pixel buffers or fences, so this file reaches past it for those.
import type { Area } from '../../core/rect.ts'
import { Fences } from './fences.ts'
import { bindTexture, type Defines, type Pass, Passes, type Texture } from './passes.ts'

export class GpuContext {
  readonly gl: WebGL2RenderingContext
  readonly renderer: string
  readonly maxTargets: number
  readonly maxSide: number
  readonly fences: Fences
  private readonly passes: Passes

  /** Throws if the browser has no WebGL2. `mostTargets` is a power of two. */
  constructor(canvas: HTMLCanvasElement, mostTargets = 8) {
    const gl = canvas.getContext('webgl2', {
      antialias: false,
      depth: false,
      alpha: false,
      powerPreference: 'high-performance',
    })
    if (!gl) throw new Error('WebGL2 is not available')
    this.gl = gl
    this.renderer = gl.getParameter(
      gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
    )
    this.maxTargets = this.countTargets(mostTargets)
    this.maxSide = gl.getParameter(gl.MAX_TEXTURE_SIZE)
    this.fences = new Fences(gl)
    this.passes = new Passes(gl, this.fences)
  }

  /** Whether the CPU is standing in for a GPU. */
  get isSoftware(): boolean {
    return /SwiftShader|llvmpipe|softpipe|Basic Render/i.test(this.renderer)
  }

  /** The pass for a fragment shader. */
  pass(source: string, defines: Defines = {}): Pass {
    return this.passes.get(source, defines)
  }

  /** One with layers is always RGBA32UI. */
  createTexture(
    width: number,
    height: number,
    { layers = 0, format = this.gl.RGBA8 as number, smooth = false, wrap = false } = {},
  ): Texture {
    const { gl } = this
    const texture = { handle: gl.createTexture(), width, height, layers }
    const kind = bindTexture(gl, texture)
    if (layers > 0) gl.texStorage3D(kind, 1, gl.RGBA32UI, width, height, layers)
    else gl.texStorage2D(kind, 1, format, width, height)
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(kind, filter, smooth ? gl.LINEAR : gl.NEAREST)
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(kind, axis, wrap ? gl.REPEAT : gl.CLAMP_TO_EDGE)
    return texture
  }

  createDepthBuffer(width: number, height: number): WebGLRenderbuffer {
    const { gl } = this
    const buffer = gl.createRenderbuffer()
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer)
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT16, width, height)
    return buffer
  }

  /** A target with one colour attachment for each texture, or for each [texture, layer]. */
  createTarget(
    colours: readonly (Texture | [Texture, number])[],
    depth: WebGLRenderbuffer | null = null,
  ): WebGLFramebuffer {
    const { gl } = this
    const target = gl.createFramebuffer()
    gl.bindFramebuffer(gl.FRAMEBUFFER, target)
    colours.forEach((colour, i) => {
      if (Array.isArray(colour))
        gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + i, colour[0].handle, 0, colour[1])
      else gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + i, gl.TEXTURE_2D, colour.handle, 0)
    })
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depth)
    gl.drawBuffers(colours.map((_, i) => gl.COLOR_ATTACHMENT0 + i))
    return target
  }

  /** Fills an area of a texture. For an array, `data` holds some layers in turn, from `firstLayer` on. */
  upload(
    texture: Texture,
    { x, y, width, height }: Area,
    data: Uint8Array | Uint32Array,
    firstLayer = 0,
  ): void {
    const { gl } = this
    const kind = bindTexture(gl, texture)
    if (texture.layers > 0)
      gl.texSubImage3D(
        kind,
        0,
        x,
        y,
        firstLayer,
        width,
        height,
        data.length / (4 * width * height),
        gl.RGBA_INTEGER,
        gl.UNSIGNED_INT,
        data,
      )
    else gl.texSubImage2D(kind, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data)
  }

  /**
   * Reads an area as it is now, without stalling: it goes to a pixel buffer, behind a fence.
   * The area of each of `attachments` comes in turn.
   */
  async download(
    target: WebGLFramebuffer,
    area: Area,
    { integer = false, attachments = [0] } = {},
  ): Promise<ArrayBuffer> {
    const { gl } = this
    const length = area.width * area.height * (integer ? 16 : 4)
    const [format, type] = integer ? [gl.RGBA_INTEGER, gl.UNSIGNED_INT] : [gl.RGBA, gl.UNSIGNED_BYTE]
    const buffer = gl.createBuffer()
    gl.bindFramebuffer(gl.FRAMEBUFFER, target)
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer)
    gl.bufferData(gl.PIXEL_PACK_BUFFER, length * attachments.length, gl.STREAM_READ)
    attachments.forEach((attachment, i) => {
      gl.readBuffer(gl.COLOR_ATTACHMENT0 + attachment)
      gl.readPixels(area.x, area.y, area.width, area.height, format, type, i * length)
    })
    return this.fences.whenIdle(() => {
      const bytes = new Uint8Array(length * attachments.length)
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer)
      gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, bytes)
      gl.deleteBuffer(buffer)
      return bytes.buffer
    })
  }

  /** Whether an allocation has failed since the last call. This waits for the GPU, so keep it out of the frame loop. */
  takeError(): boolean {
    let failed = false
    for (let i = 0; i < 8 && this.gl.getError() !== this.gl.NO_ERROR; i++) failed = true
    return failed
  }

  delete(...resources: (Texture | WebGLFramebuffer | WebGLRenderbuffer)[]): void {
    for (const resource of resources) {
      if ('handle' in resource) this.gl.deleteTexture(resource.handle)
      else if (resource instanceof WebGLFramebuffer) this.gl.deleteFramebuffer(resource)
      else this.gl.deleteRenderbuffer(resource)
    }
  }

  dispose(): void {
    this.passes.dispose()
    if (!this.gl.isContextLost()) this.gl.getExtension('WEBGL_lose_context')?.loseContext()
  }

  /**
   * How many integer layers can be drawn at once, found by trying. Apple's phone GPUs offer eight draw buffers,
   * but only 512 or 256 bits a pixel across them.
   */
  private countTargets(most: number): number {
    const { gl } = this
    if (most === 1) return 1
    if (most > Math.min(gl.getParameter(gl.MAX_DRAW_BUFFERS), gl.getParameter(gl.MAX_COLOR_ATTACHMENTS)))
      return this.countTargets(most / 2)
    const [texture, depth] = [this.createTexture(1, 1, { layers: most }), this.createDepthBuffer(1, 1)]
    const target = this.createTarget(
      Array.from({ length: most }, (_, layer) => [texture, layer]),
      depth,
    )
    const works = gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE
    this.delete(target, texture, depth)
    return works ? most : this.countTargets(most / 2)
  }
}
