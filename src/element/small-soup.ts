import { toBitmap } from '../core/cells.ts'
import { planesFor } from '../core/bitmap.ts'
import { gridRect } from '../core/grid.ts'
import type { Rect } from '../core/rect.ts'
import type { BitwiseRule } from '../core/rule.ts'
import { soupOf, type SoupSettings, worldOf } from '../core/settings.ts'
import { soupCells, soupKey, soupRect } from '../core/soup.ts'
import { generationsToSparks, SPARK_PERIOD, sparkCells } from '../core/sparks.ts'
import { ScriptBoard } from '../engines/cpu/script-board.ts'
import { Embers } from '../formats/images/embers.ts'

/** A soup has died down when fewer than this share of its cells change, for this many generations on end. */
const [LIVELY_SHARE, PATIENCE] = [0.002, 10 * SPARK_PERIOD]

/** A soup with its trails. It has the cells that a link with the same settings gives. */
export class SmallSoup {
  readonly embers: Embers
  generation = 0n
  private readonly board: ScriptBoard
  private readonly frame: Rect
  private dullFor = 0

  constructor(
    private readonly settings: SoupSettings,
    fade: number,
  ) {
    const { rule, grid } = worldOf(settings)
    this.frame = gridRect(grid!)
    this.board = new ScriptBoard(rule as BitwiseRule, grid!)
    this.board.write(toBitmap(soupCells(soupOf(settings)), this.frame, planesFor(rule.states)), 0, 0)
    this.embers = new Embers(this.frame, fade, { isSoup: settings.patch === 0 })
    this.addSample()
  }

  get hasDiedDown(): boolean {
    return this.dullFor > PATIENCE
  }

  /** One generation, with sparks at this rate. */
  step(rate: number): void {
    const { settings, frame } = this
    const { width, height, symmetry } = settings
    const wait = generationsToSparks(this.generation)
    const sparks = {
      rate,
      key: soupKey(settings),
      rect: soupRect({ ...soupOf(settings), width, height }),
      symmetry,
    }
    const after = (): Int32Array | undefined =>
      wait === 1 ? sparkCells(sparks, this.generation + 1n, frame) : undefined
    this.board.advance(1, 0, Number(this.generation % 2n), { wait, after })
    this.generation++
    this.addSample()
    this.dullFor = this.embers.changes < LIVELY_SHARE * width * height ? this.dullFor + 1 : 0
  }

  private addSample(): void {
    const { width, height } = this.embers
    const texels = this.board.sample({ x: 0, y: 0, width, height }, 0)
    this.embers.add({ ...this.frame, generation: this.generation, level: 0, width, height, texels })
  }
}
