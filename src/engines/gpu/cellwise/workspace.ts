import dataSource from '../../../../shaders/cellwise/data.glsl?raw'
import type { GpuContext } from '../context.ts'
import type { Defines, Pass, Texture, Uniforms } from '../passes.ts'
import type { BoardStorage } from '../storage.ts'

const DATA_WIDTH = 2048

/** A texture of one whole number a texel, that can be drawn to. */
export interface Sheet extends Texture {
  readonly target: WebGLFramebuffer
}

/** The textures and passes of one board that is stepped a cell at a time. */
export class Workspace {
  readonly passes: Pass[] = []
  private readonly context: GpuContext
  private readonly owned: (Texture | WebGLFramebuffer)[] = []

  constructor(readonly storage: BoardStorage) {
    this.context = storage.context
  }

  sheet(width: number, height: number, bits: 8 | 32): Sheet {
    const { context } = this
    const texture = context.createTexture(width, height, { format: context.gl[`R${bits}UI`] })
    const target = context.createTarget([texture])
    this.owned.push(texture, target)
    return { ...texture, target }
  }

  /** Numbers for `numberAt` in shaders/cellwise/data.glsl. */
  list(numbers: ArrayLike<number>): Texture {
    const { gl } = this.context
    const height = Math.ceil(numbers.length / DATA_WIDTH)
    const words = new Uint32Array(DATA_WIDTH * height)
    words.set(numbers)
    const texture = this.context.createTexture(DATA_WIDTH, height, { format: gl.R32UI })
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, DATA_WIDTH, height, gl.RED_INTEGER, gl.UNSIGNED_INT, words)
    this.owned.push(texture)
    return texture
  }

  /** A function that fills a sheet. `reads` is about how many texels it fetches for each. */
  pass(source: string, defines: Defines, reads: number): (into: Sheet, uniforms: Uniforms) => void {
    const pass = this.context.pass(`${dataSource}\n${source}`, { DATA_WIDTH, ...defines })
    this.passes.push(pass)
    return (into, uniforms) =>
      this.storage.inBands({ x: 0, y: 0, width: into.width, height: into.height }, reads, (band) =>
        pass(into.target, band, uniforms),
      )
  }

  dispose(): void {
    this.context.delete(...this.owned)
  }
}

/** Writes the next generation of some cells, from one of this parity. */
export type CellStep = (from: Sheet, into: Sheet, parity: number) => void
