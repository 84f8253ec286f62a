import { type Bitmap, planesFor } from '../../core/bitmap.ts'
import { spanMask } from '../../core/bits.ts'
import { borderPlaces, type Grid, wrap } from '../../core/grid.ts'
import type { BitwiseRule } from '../../core/rule.ts'
import { MemoryBoard } from '../board/memory-board.ts'
import { Circuit, ONES, type Wire, ZERO } from '../logic/circuit.ts'
import { interpret, type Interpreter } from '../logic/emit/interpreter.ts'
import { neighbours, ruleLogic } from '../logic/rule-logic.ts'

/** The words that go through the circuit at a time, which keeps its gates' results in the cache. */
const BATCH_WORDS = 512

/** A board for a bitwise rule that needs no WebAssembly. It skips nothing. */
export class ScriptBoard extends MemoryBoard {
  /** The step from an even generation, and from an odd one. */
  private readonly steps: Interpreter[]
  /** For each place just outside the board, its bit and that of the cell that stands there. */
  private readonly border: Int32Array
  /** A plane has a spare row above and below, and a spare word between rows. This is where its first cell is. */
  private readonly origin: number
  private readonly shape: Omit<Bitmap, 'words'>
  private sides: Int32Array[]

  constructor(rule: BitwiseRule, grid: Grid) {
    super(rule, grid)
    const [stride, height, planes] = [Math.ceil(grid.width / 32) + 1, grid.height + 2, planesFor(rule.states)]
    const origin = (this.origin = stride + 1)
    const bitOf = ([x, y]: number[]): number => 32 * (origin + y * stride) + x
    this.shape = { width: 32 * stride, height, planes, stride }
    this.sides = [0, 1].map(() => new Int32Array(origin + planes * height * stride))
    this.border = Int32Array.from(
      borderPlaces(grid).flatMap((place) => {
        const source = wrap(grid, ...place)
        return source ? [bitOf(place), bitOf(source)] : []
      }),
    )
    this.steps = [ZERO, ONES].map((isOdd) => {
      const c = new Circuit()
      const at = (offset: number): Wire => c.input(String(offset))
      const live = [-stride, 0, stride].flatMap((row) => neighbours(c, at(row - 1), at(row), at(row + 1), 32))
      const ages = Array.from({ length: planes - 1 }, (_, i) => at((i + 1) * height * stride))
      return interpret(c, ruleLogic(rule)(c, live, ages, 0, isOdd), BATCH_WORDS)
    })
  }

  protected cells(): Bitmap {
    return { ...this.shape, words: new Uint32Array(this.sides[0].buffer, 4 * this.origin) }
  }

  protected step(parity: number): void {
    const {
      border,
      origin,
      grid,
      shape: { stride, height, planes },
    } = this
    const [from, to] = this.sides
    const end = origin + grid.height * stride
    for (let i = 0; i < border.length; i += 2)
      from[border[i] >> 5] |= ((from[border[i + 1] >> 5] >>> border[i + 1]) & 1) << border[i]
    for (let at = origin; at < end; at += BATCH_WORDS) {
      const count = Math.min(BATCH_WORDS, end - at)
      this.steps[parity](from, at, count).forEach((words, plane) =>
        to.set(words.subarray(0, count), at + plane * height * stride),
      )
    }
    for (let i = 0; i < border.length; i += 2) from[border[i] >> 5] &= ~(1 << border[i])
    const lastCells = spanMask(0, grid.width - 32 * (stride - 2))
    for (let spare = origin + stride - 1; spare < origin + planes * height * stride; spare += stride) {
      to[spare - 1] &= lastCells
      to[spare] = 0
    }
    this.sides = [to, from]
  }
}
