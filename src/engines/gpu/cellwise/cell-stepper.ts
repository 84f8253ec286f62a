import packSource from '../../../../shaders/cellwise/pack.frag.glsl?raw'
import unpackSource from '../../../../shaders/cellwise/unpack.frag.glsl?raw'
import { CapacityError } from '../../../core/errors.ts'
import { formatCount } from '../../../core/numbers.ts'
import type { LargerRule } from '../../../core/rules/larger.ts'
import type { TableRule } from '../../../core/rules/table.ts'
import type { KernelShape } from '../kernel.ts'
import type { Pass } from '../passes.ts'
import type { Stepping } from '../stepper.ts'
import type { BoardStorage } from '../storage.ts'
import { largerStep } from './larger-step.ts'
import { tableStep } from './table-step.ts'
import { type CellStep, type Sheet, Workspace } from './workspace.ts'

/** A cell takes two bytes under a table, and eleven under Larger than Life. */
const MAX_CELLS = { table: 2 ** 28, larger: 2 ** 26 }
const MAX_UNCHECKED_CELLS = 2 ** 21

/**
 * Steps a rule that bitwise logic cannot run, with a texel for each cell. Each batch ends by packing the cells into the
 * board's own textures, so counting, drawing and editing need not know.
 */
export class CellStepper implements Stepping {
  readonly isSkipping = false
  private readonly space: Workspace
  private readonly step: CellStep
  private readonly unpack: Pass
  private readonly pack: Pass[]
  private sheets: Sheet[]
  private isUnpacked = false

  constructor(storage: BoardStorage, rule: LargerRule | TableRule) {
    const { context, grid } = storage
    const longest = context.maxSide - 2 * rule.range - 4
    const tooLarge = (side: number): CapacityError =>
      new CapacityError(
        `A ${formatCount(grid.width)}×${formatCount(grid.height)} board is too large for this device under this rule. ${formatCount(side)}×${formatCount(side)} should fit.`,
      )
    if (grid.width * grid.height > MAX_CELLS[rule.family] || Math.max(grid.width, grid.height) > longest)
      throw tooLarge(2 ** Math.floor(Math.log2(Math.min(longest, Math.sqrt(MAX_CELLS[rule.family])))))
    const space = (this.space = new Workspace(storage))
    this.sheets = [0, 1].map(() => space.sheet(grid.width, grid.height, 8))
    this.step = rule.family === 'table' ? tableStep(space, rule) : largerStep(space, rule)
    this.unpack = storage.pass(unpackSource)
    this.pack = storage.tilePasses(packSource)
    if (grid.width * grid.height > MAX_UNCHECKED_CELLS && context.takeError()) {
      this.dispose()
      context.fences.throwIfLost()
      throw tooLarge(1024)
    }
  }

  invalidate(): void {
    this.isUnpacked = false
  }

  prepare(): Promise<unknown> {
    return Promise.all([this.unpack, ...this.pack, ...this.space.passes].map((pass) => pass.prepare()))
  }

  run(_shape: KernelShape, generations: number, parity: number): void {
    const { storage } = this.space
    if (!this.isUnpacked) {
      const [{ target, width, height }] = this.sheets
      storage.inBands({ x: 0, y: 0, width, height }, storage.planes, (band) =>
        this.unpack(target, band, storage.uniforms()),
      )
    }
    this.isUnpacked = true
    for (let i = 0; i < generations; i++) {
      const [from, into] = this.sheets
      this.step(from, into, (parity + i) & 1)
      this.sheets = [into, from]
    }
    storage.draw(this.pack, storage.front, storage.tiles, { u_cells: this.sheets[0] })
  }

  dispose(): void {
    this.space.dispose()
  }
}
