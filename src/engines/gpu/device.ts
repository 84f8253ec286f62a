import type { Engine } from '../../core/engine.ts'
import type { World } from '../../core/rule.ts'
import { createBoardEngine } from '../board/create-board-engine.ts'
import type { GpuContext } from './context.ts'
import { type BoardHost, GpuBoard } from './gpu-board.ts'
import type { KernelShape } from './kernel.ts'
import { probe, SMALL_BOARD_CELLS, type Tuning } from './probe.ts'
import { passesSelfTest } from './self-test.ts'
import { describeShape, shapesFor } from './shapes.ts'
import { Surface } from './surface.ts'

export function createGpuEngine(host: BoardHost, world: World): Promise<Engine> {
  return createBoardEngine('gpu', world, (rule, grid) => new GpuBoard(host, rule, grid))
}

/** A GPU, with what is known of it: which kernels it runs correctly, and which it runs fastest. */
export class GpuDevice implements BoardHost {
  readonly context: GpuContext
  readonly samples: Surface
  readonly skipping = true
  private readonly shapes: KernelShape[]
  private readonly verdicts = new Map<KernelShape, boolean | Promise<void>>()
  private tuning: Tuning | null

  constructor(context: GpuContext) {
    this.context = context
    this.samples = new Surface(context)
    this.shapes = shapesFor(context.maxTargets)
    this.tuning = this.recall()
  }

  get tuned(): boolean {
    return this.tuning !== null
  }

  /** The start-up self-test. It takes the one-generation kernel, which compiles quickly and runs the first frames. */
  works(): Promise<boolean> {
    return passesSelfTest(this, { ...this.shapeFor(0), depth: 1, unrolled: false })
  }

  shapeFor(cells: number): KernelShape {
    return this.tuning?.[cells <= SMALL_BOARD_CELLS ? 'small' : 'large'] ?? this.shapes[0]
  }

  trusts(shape: KernelShape): boolean | Promise<void> {
    if (!this.verdicts.has(shape)) {
      this.verdicts.set(
        shape,
        passesSelfTest(this, shape).then((passed) => void this.verdicts.set(shape, passed)),
      )
    }
    return this.verdicts.get(shape)!
  }

  /** Finds the fastest kernels, and remembers them for this renderer. */
  async tune(onProgress?: (share: number) => void, signal?: AbortSignal): Promise<void> {
    this.tuning = await probe(this, onProgress, signal)
    try {
      localStorage.setItem(
        this.storageKey,
        JSON.stringify([this.tuning.small, this.tuning.large].map(describeShape)),
      )
    } catch {
      // With storage blocked, the only loss is that the probe runs again on the next visit.
    }
  }

  private get storageKey(): string {
    return `simmer-kernels-1 ${this.context.renderer}`
  }

  private recall(): Tuning | null {
    try {
      const names: unknown[] = JSON.parse(localStorage.getItem(this.storageKey) ?? '[]')
      const [small, large] = names.map((name) => this.shapes.find((shape) => describeShape(shape) === name))
      return small && large ? { small, large } : null
    } catch {
      return null
    }
  }
}
