// Makes a run's burn map, by comparing its boards at a fixed series of generations. So the map depends only on the run.
import type { Bitmap } from '../core/bitmap.ts'
import { lowestBit } from '../core/bits.ts'
import { type BurnMap, burnTime } from '../core/burn.ts'
import { measure, toBitmap } from '../core/cells.ts'
import { gridRect } from '../core/grid.ts'
import { MAX_BURN_CELLS } from '../core/limits.ts'
import { centredRect, expand, maxBig, type Rect } from '../core/rect.ts'
import { firstGeneration, type Timeline } from '../document/timeline.ts'
import { buildTwinEngine } from '../engines/catalogue.ts'
import { Replay } from '../engines/replay.ts'

const MAX_MAP_BLOCKS = 2 ** 22
/** On the plane, the map reaches this far beyond the starting cells. */
const PLANE_MARGIN = 512n
/** Up to this age, boards are close enough for a glider's track to be unbroken. Then the gap grows with the age. */
const FINE_AGE = 2 ** 14
const [FINE_GAP, BOARDS_A_DOUBLING] = [4, 256]

export class BurnRecorder {
  private readonly level: number
  private readonly width: number
  private readonly height: number
  private readonly times: Uint8Array

  /** Resolves to null if the board is too large. */
  static async start(timeline: Timeline): Promise<BurnRecorder | null> {
    const { world } = timeline.origin
    const replay = new Replay(await buildTwinEngine(world), timeline)
    await replay.load({ ...timeline, twin: undefined })
    const { cells } = await replay.engine.read()
    const rect = world.grid
      ? gridRect(world.grid)
      : expand(measure(cells).bounds ?? centredRect(1, 1), PLANE_MARGIN)
    if (rect.width * rect.height <= MAX_BURN_CELLS)
      return new BurnRecorder(replay, rect, toBitmap(cells, rect))
    replay.engine.dispose()
    return null
  }

  private constructor(
    readonly replay: Replay,
    private readonly rect: Rect,
    private board: Bitmap,
  ) {
    this.level = Math.max(0, Math.ceil(Math.log2((board.width * board.height) / MAX_MAP_BLOCKS) / 2))
    this.width = 4 * Math.ceil(board.width / 2 ** this.level / 4)
    this.height = Math.ceil(board.height / 2 ** this.level)
    this.times = new Uint8Array(this.width * this.height)
  }

  get map(): BurnMap {
    const { rect, level, width, height, times } = this
    return { generation: this.replay.generation, rect, level, width, height, times }
  }

  /** Takes in the boards up to a generation, for about `budgetMs`. Resolves to whether there are no more. */
  async recordTo(generation: bigint, budgetMs: number): Promise<boolean> {
    const { replay, rect } = this
    const [first, endMs] = [firstGeneration(replay.timeline), performance.now() + budgetMs]
    do {
      const next = replay.generation + this.gapAfter(replay.generation - first)
      if (next > generation) return true
      await replay.runTo(next)
      const { cells } = await replay.engine.read(replay.timeline.origin.world.grid ? undefined : rect)
      this.compare(toBitmap(cells, rect, this.board.planes), Math.round(burnTime(next - first)))
    } while (performance.now() < endMs)
    return false
  }

  /** It is even, so that blinkers count as settled. Larger boards take longer to compare, and are mapped more coarsely. */
  private gapAfter(age: bigint): bigint {
    const fine = BigInt(FINE_GAP * (this.times.length > 2 ** 18 ? 2 : 1)) << BigInt(this.level)
    return age < FINE_AGE ? fine : maxBig(fine, 2n * (age / BigInt(2 * BOARDS_A_DOUBLING)))
  }

  private compare(board: Bitmap, time: number): void {
    const [{ level, width, times }, before, { words, stride, height }] = [this, this.board.words, board]
    for (let at = 0; at < words.length; at++) {
      let changed = words[at] ^ before[at]
      if (changed === 0) continue
      const [x, row] = [32 * (at % stride), ((Math.floor(at / stride) % height) >> level) * width]
      for (; changed !== 0; changed &= changed - 1) times[row + ((x + lowestBit(changed)) >> level)] = time
    }
    this.board = board
  }
}
