import type { Engine } from '../../core/engine.ts'
import { gridSuffix } from '../../core/grid.ts'
import { keyOf, type World } from '../../core/rule.ts'
import { createBoardEngine } from '../board/create-board-engine.ts'
import type { GpuContext } from './context.ts'
import { type BoardHost, GpuBoard, type Trial } from './gpu-board.ts'
import type { KernelShape } from './kernel.ts'
import { passesTrial, trialGrid } from './self-test.ts'
import {
  describeShape,
  fitShape,
  shapesFor,
  SMALL_BOARD_CELLS,
  startingShapes,
  type Tuning,
} from './shapes.ts'
import { Surface } from './surface.ts'

const MAX_UNFINISHED_PROBES = 3
const MIN_WARMED_CELLS = 2 ** 18

export function createGpuEngine(host: BoardHost, world: World): Promise<Engine> {
  return createBoardEngine('gpu', world, (rule, grid) => GpuBoard.create(host, rule, grid))
}

/** A GPU, with what is known of it: which programs it runs correctly, and which kernels it runs fastest. */
export class GpuDevice implements BoardHost {
  readonly samples: Surface
  /** Below this, a pass costs the same however many tiles sleep. */
  readonly minSkippingTiles = 64
  /** Whether a probe has been finished on this renderer, or has been begun so often that it may be what crashes it. */
  probed = false
  tuning: Tuning
  private readonly verdicts = new Map<string, boolean | Promise<boolean>>()

  constructor(
    readonly context: GpuContext,
    private readonly storage?: Storage,
  ) {
    this.samples = new Surface(context)
    this.tuning = startingShapes(context)
    this.recall()
  }

  shapeFor(cells: number): KernelShape {
    return this.tuning[cells <= SMALL_BOARD_CELLS ? 'small' : 'large']
  }

  trusts(trial: Trial): boolean | Promise<boolean> {
    const { job, rule, grid, shape } = trial
    // Among Life's relatives, only the kernel depends on the rule itself.
    const subject = job === 'stepping' || rule.family !== 'life-like' ? keyOf(rule) : rule.states
    const key = [job, subject, gridSuffix(trialGrid(grid)), describeShape(shape)].join()
    if (!this.verdicts.has(key)) {
      const verdict = passesTrial(this, trial)
      this.verdicts.set(key, verdict)
      // A lost context is reported by whoever waits for this, or by the next draw.
      verdict.then(
        (passed) => this.verdicts.set(key, passed),
        () => {},
      )
    }
    return this.verdicts.get(key)!
  }

  /** Compiles and tests the deep kernel that a large board would otherwise wait for at its first long step. */
  async warmUp({ rule, grid }: World): Promise<void> {
    if (!grid || grid.width * grid.height < MIN_WARMED_CELLS) return
    const shape = fitShape(this.shapeFor(grid.width * grid.height), rule, grid, this.context)
    await this.trusts({ job: 'stepping', rule, grid, shape })
  }

  /** Finds the fastest kernels, and remembers them for this renderer. */
  async tune(onProgress?: (share: number) => void, signal?: AbortSignal): Promise<void> {
    const { probe } = await import('./probe.ts')
    const unfinished = this.recall()
    this.remember(unfinished + 1)
    try {
      this.tuning = await probe(this, onProgress, signal)
    } catch (error) {
      if (signal?.aborted) this.remember(unfinished)
      throw error
    } finally {
      this.probed ||= !signal?.aborted
    }
    this.remember([this.tuning.small, this.tuning.large].map(describeShape))
  }

  private get storageKey(): string {
    return `simmer-kernels-3 ${this.context.renderer}`
  }

  /** What is stored is the fastest shapes, or else how many probes never ended. */
  private remember(result: string[] | number): void {
    try {
      this.storage?.setItem(this.storageKey, JSON.stringify(result))
    } catch {
      // With storage blocked, the only loss is that the probe runs again on the next visit.
    }
  }

  /** Returns how many probes never ended. */
  private recall(): number {
    try {
      const result: unknown[] | number = JSON.parse(this.storage?.getItem(this.storageKey) ?? '0')
      if (typeof result === 'number') {
        this.probed ||= result >= MAX_UNFINISHED_PROBES
        return result
      }
      const [small, large] = result.map((name) =>
        shapesFor(this.context).find((shape) => describeShape(shape) === name),
      )
      if (small && large) [this.tuning, this.probed] = [{ small, large }, true]
    } catch {
      // What cannot be read is as if it had never been stored.
    }
    return 0
  }
}
