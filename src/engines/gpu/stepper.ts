import stepSource from '../../../shaders/step/step.frag.glsl?raw'
import type { BitwiseRule } from '../../core/rule.ts'
import { backgroundPeriod } from '../../core/rules/background.ts'
import { Border } from './border.ts'
import { type KernelShape, kernelSource } from './kernel.ts'
import type { Pass } from './passes.ts'
import { Skipper } from './skipper.ts'
import type { BoardStorage } from './storage.ts'

/** What steps a board's textures. */
export interface Stepping {
  readonly isSkipping: boolean
  /** Call when the board was written to. */
  invalidate(busy: boolean): void
  prepare(shape: KernelShape): Promise<unknown>
  run(shape: KernelShape, passes: number, parity: number): void
  dispose(): void
}

/** Runs step passes over a board's textures, with the border and skipping passes that go between them. */
export class Stepper implements Stepping {
  private readonly border: Border | null
  private readonly skipper: Skipper | null
  private readonly kernels = new Map<string, Pass[]>()

  /** With no `maySkip`, it never skips. */
  constructor(
    private readonly storage: BoardStorage,
    private readonly rule: BitwiseRule,
    maySkip: (() => boolean) | null,
  ) {
    this.border = storage.edges === 'bordered' ? new Border(storage, rule) : null
    this.skipper = maySkip && new Skipper(storage, maySkip)
  }

  get isSkipping(): boolean {
    return this.skipper?.sleeping ?? false
  }

  invalidate(busy: boolean): void {
    this.border?.invalidate()
    this.skipper?.invalidate(busy)
  }

  prepare(shape: KernelShape): Promise<unknown> {
    return Promise.all([...this.kernel(shape), ...(this.border?.fill ?? [])].map((pass) => pass.prepare()))
  }

  run(shape: KernelShape, passes: number, parity: number): void {
    const { storage } = this
    const kernel = this.kernel(shape)
    // Skipping needs each pass to do the same as the last.
    const skipper = shape.generations % backgroundPeriod(this.rule) === 0 ? this.skipper : null
    if (!skipper) this.skipper?.invalidate(false)
    for (let i = 0; i < passes; i++) {
      // The survey comes first, because the border pass overwrites part of the back buffer.
      const [area, depth] = skipper?.prepare(shape.generations) ?? [storage.tiles, 'ignore']
      this.border?.prepare(shape.generations)
      const uniforms = {
        u_generations: shape.generations,
        u_isOdd: ((parity + i * shape.generations) & 1) === 1,
      }
      storage.draw(kernel, storage.back, area, uniforms, depth)
      storage.swap()
      // Flushing early lets the GPU start while the rest is being submitted.
      if (i % 16 === 3) storage.context.gl.flush()
    }
    // A review only tunes later passes, and a lost context is reported by those.
    this.skipper?.review().catch(() => {})
  }

  dispose(): void {
    this.skipper?.dispose()
  }

  private kernel(shape: KernelShape): Pass[] {
    const key = `${shape.generations} ${shape.unrolled}`
    const { edges } = this.storage
    let kernel = this.kernels.get(key)
    if (!kernel) {
      kernel = this.storage.groups.map(([first, count]) => {
        const body = kernelSource(this.rule, shape, edges === 'masked', first, count)
        return this.storage.pass(stepSource.replace(/^ *KERNEL$/m, body), {
          TARGETS: count,
          FOLDED: edges === 'folded',
        })
      })
      this.kernels.set(key, kernel)
    }
    return kernel
  }
}
