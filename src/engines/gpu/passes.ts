// Fragment shaders as regl commands.
import createRegl from 'regl'
import cover from '../../../shaders/cover.vert.glsl?raw'
import type { Area } from '../../core/rect.ts'
import { DriverFaultError } from './errors.ts'
import type { Fences } from './fences.ts'

export interface Texture {
  readonly handle: WebGLTexture
  readonly width: number
  readonly height: number
  /** 0 for a plain 2D texture. */
  readonly layers: number
}

/** Somewhere to draw. null is the canvas. */
export type Target = WebGLFramebuffer | null

export type Uniforms = Record<string, number | boolean | readonly number[] | Texture>

/** `test` draws only where the depth buffer holds 1, and `write` stores the shader's depth. */
export type DepthUse = 'ignore' | 'test' | 'write'

export type Defines = Record<string, string | number | boolean>

export interface Pass {
  (target: Target, area: Area, uniforms: Uniforms, depth?: DepthUse): void
  /** Compiles it while the page goes on. Otherwise the first draw does, and the page waits. */
  prepare(): Promise<void>
}

const HEADER = [
  '#version 300 es',
  ...['float', 'int', 'sampler2D', 'usampler2D', 'usampler2DArray'].map((type) => `precision highp ${type};`),
]
const VERTEX_SHADER = [...HEADER, cover].join('\n')
/** A board and its picture take about a dozen, and each rule that is tried a few more. */
const MAX_PROGRAMS = 64

/** regl's types leave this out. */
type Command = createRegl.DrawCommand & { destroy(): void }

export function bindTexture(gl: WebGL2RenderingContext, texture: Texture, unit = 0): number {
  const kind = texture.layers > 0 ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D
  gl.activeTexture(gl.TEXTURE0 + unit)
  gl.bindTexture(kind, texture.handle)
  return kind
}

/** A context's compiled programs. Those that have gone longest without a draw are deleted, and compiled again if need be. */
export class Passes {
  private readonly regl: createRegl.Regl
  private readonly corners: createRegl.Buffer
  private readonly compiled = new Map<string, { command: Command | null; lastDraw: number }>()
  private readonly linking = new Map<string, Promise<void>>()
  private draws = 0
  private lastLinked!: WebGLProgram

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly fences: Fences,
  ) {
    // Passes bind their own textures, so regl is told that a sampler is an int: the number of a texture unit.
    const describe = gl.getActiveUniform.bind(gl)
    gl.getActiveUniform = (program, index) => {
      const info = describe(program, index)
      const samplers: number[] = [gl.SAMPLER_2D, gl.UNSIGNED_INT_SAMPLER_2D, gl.UNSIGNED_INT_SAMPLER_2D_ARRAY]
      return info && samplers.includes(info.type) ? { name: info.name, size: info.size, type: gl.INT } : info
    }
    // A build has regl without its checks, which would not say that a program had failed to link.
    const link = gl.linkProgram.bind(gl)
    gl.linkProgram = (program) => link((this.lastLinked = program))
    this.regl = createRegl({ gl: gl as WebGLRenderingContext })
    this.corners = this.regl.buffer([-1, -1, 3, -1, -1, 3])
  }

  get(source: string, defines: Defines): Pass {
    const { gl } = this
    const lines = Object.entries(defines).flatMap(([name, value]) =>
      value === false ? [] : `#define ${name} ${value}`,
    )
    const frag = [...HEADER, ...lines, source].join('\n')
    let program = this.compiled.get(frag)
    const draw = (target: Target, area: Area, uniforms: Uniforms, depth: DepthUse = 'ignore'): void => {
      this.fences.throwIfLost()
      if (!program?.command) program = this.compile(frag)
      program.lastDraw = ++this.draws
      const props: Record<string, unknown> = {
        area,
        useDepth: depth !== 'ignore',
        writeDepth: depth === 'write',
        depthFunc: depth === 'write' ? 'always' : 'less',
      }
      let unit = 0
      for (const name in uniforms) {
        const value = uniforms[name]
        const isTexture = typeof value === 'object' && 'handle' in value
        if (isTexture) bindTexture(gl, value, unit)
        props[name] = isTexture ? unit++ : value
      }
      // regl is never given a framebuffer, so it leaves this binding alone.
      gl.bindFramebuffer(gl.FRAMEBUFFER, target)
      program.command!(props)
    }
    const prepare = (): Promise<void> => {
      const linking = this.linking.get(frag) ?? this.link(frag).finally(() => this.linking.delete(frag))
      this.linking.set(frag, linking)
      return linking
    }
    return Object.assign(draw, { prepare })
  }

  dispose(): void {
    this.regl.destroy()
  }

  private compile(frag: string): { command: Command | null; lastDraw: number } {
    const { regl, compiled } = this
    if (compiled.has(frag)) return compiled.get(frag)!
    if (compiled.size >= MAX_PROGRAMS) this.evictOldest()
    const prop = <T>(name: string): T => regl.prop<Record<string, unknown>, string>(name) as T
    const names = [...frag.matchAll(/^uniform \w+ (\w+)/gm)].map(([, name]) => name)
    try {
      const command = regl({
        vert: VERTEX_SHADER,
        frag,
        attributes: { a_corner: this.corners },
        count: 3,
        uniforms: Object.fromEntries(names.map((name) => [name, prop(name)])),
        viewport: prop<Area>('area'),
        depth: { enable: prop('useDepth'), mask: prop('writeDepth'), func: prop('depthFunc') },
      }) as Command
      if (!this.gl.getProgramParameter(this.lastLinked, this.gl.LINK_STATUS))
        throw new Error(this.gl.getProgramInfoLog(this.lastLinked) ?? '')
      compiled.set(frag, { command, lastDraw: ++this.draws })
    } catch (error) {
      // To regl, a lost context looks like a shader that will not compile.
      this.fences.throwIfLost()
      throw new DriverFaultError('compiling a shader', { cause: error })
    }
    this.fences.throwIfLost()
    return compiled.get(frag)!
  }

  private evictOldest(): void {
    const [frag, program] = [...this.compiled].reduce((a, b) => (b[1].lastDraw < a[1].lastDraw ? b : a))
    program.command!.destroy()
    program.command = null
    this.compiled.delete(frag)
  }

  /** regl waits for its programs to link. So the same one is linked first without waiting, for the browser's cache to have. */
  private async link(frag: string): Promise<void> {
    const { gl, fences } = this
    fences.throwIfLost()
    if (this.compiled.has(frag)) return
    const parallel = gl.getExtension('KHR_parallel_shader_compile')
    const program = gl.createProgram()
    for (const [kind, source] of [
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, frag],
    ] as const) {
      const shader = gl.createShader(kind)
      fences.throwIfLost()
      gl.shaderSource(shader!, source)
      gl.compileShader(shader!)
      gl.attachShader(program, shader!)
      gl.deleteShader(shader)
    }
    gl.linkProgram(program)
    do await fences.finished()
    while (parallel && gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR) === false)
    // Asking for the result is what puts it in the cache.
    gl.getProgramParameter(program, gl.LINK_STATUS)
    this.compile(frag)
    gl.deleteProgram(program)
  }
}
