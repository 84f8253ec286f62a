import { fromPoints } from '../../core/cells-builder.ts'
import { type Cells, measure, translate } from '../../core/cells.ts'
import { differing } from '../../core/compare.ts'
import { advanceTo, type Edit, type Engine, type Snapshot, type Stats } from '../../core/engine.ts'
import { maxBig, minBig, type Place, type Rect } from '../../core/rect.ts'
import type { Sample } from '../../core/sample.ts'
import type { Sparks } from '../../core/sparks.ts'
import { sampleDifference } from './sample-difference.ts'

/** When pictures are more generations apart than this, nobody can see that the difference is one picture late. */
const MAX_WATCHED_STRIDE = 8n

/** Two engines that are kept in step. They may be of any kinds, since they are compared by their cells. */
export class Pair {
  /** The change under way, during which the two may stand at different generations. */
  private change: Promise<unknown> | null = null
  private readonly queries = new Set<Promise<unknown>>()
  private generation = 0n
  /** The most to ask for at once. One engine may leap far ahead where the other has to crawl after it. */
  private stride = 1n
  private sampledAt = 0n
  private lately: { difference?: Cells; isComing: boolean } = { isComing: false }

  constructor(
    private readonly own: Engine,
    readonly twin: Engine,
  ) {}

  load(start: Snapshot, cells: Cells): Promise<void> {
    const { generation } = start
    return this.restart(generation, async () => {
      await this.twin.load({ generation, cells })
      await this.own.load({ generation, cells: start.cells })
    })
  }

  /** Makes the twin a copy of the board, with one cell flipped. */
  async branch({ x, y }: Place): Promise<void> {
    const place = { x, y, width: 1n, height: 1n }
    const [snapshot, there] = await Promise.all([this.own.read(), this.own.read(place)])
    await this.restart(snapshot.generation, async () => {
      await this.twin.load(snapshot)
      const cells = translate(fromPoints([[0, 0]]), x, y)
      await this.twin.write({ kind: there.cells.root === 0 ? 'paint' : 'erase', cells })
    })
  }

  write(edit: Edit): Promise<void> {
    return this.restart(this.generation, () => this.own.write(edit).then(() => this.twin.write(edit)))
  }

  advance(generations: bigint, budgetMs: number, sparks?: Sparks): Promise<bigint> {
    const engines = [this.own, this.twin]
    const asked = budgetMs === Infinity ? generations : minBig(generations, this.stride)
    return this.changing(async () => {
      const reached = await Promise.all(engines.map((engine) => engine.advance(asked, budgetMs / 2, sparks)))
      const [behind, ahead] = [reached.reduce(minBig), reached.reduce(maxBig)]
      await Promise.all(engines.map((engine, i) => advanceTo(engine, reached[i], ahead, { sparks })))
      const done = behind - this.generation
      this.stride = done < asked ? 2n * done + 1n : maxBig(this.stride, 4n * done)
      return (this.generation = ahead)
    })
  }

  read(): Promise<Snapshot & { twinCells: Cells }> {
    return this.query(async () => {
      const [own, twin] = await Promise.all([this.own.read(), this.twin.read()])
      return { ...own, twinCells: twin.cells }
    })
  }

  stats(): Promise<Stats> {
    return this.query(async () => {
      const [stats, difference] = await Promise.all([this.own.stats(), this.differenceIn()])
      return { ...stats, differing: measure(difference).population }
    })
  }

  sample(rect: Rect, level: number, isApproximate = false): Promise<Sample> {
    return this.query(async () => {
      const { lately } = this
      const late =
        isApproximate && this.generation - this.sampledAt > MAX_WATCHED_STRIDE ? lately.difference : undefined
      this.sampledAt = this.generation
      const refresh = async (): Promise<Cells> => {
        lately.isComing = true
        return (lately.difference = await this.differenceIn(rect).finally(() => (lately.isComing = false)))
      }
      // Waiting for the cells would leave the GPU idle. Whatever fails here fails the next step too.
      if (late && !lately.isComing) this.query(refresh).catch(() => {})
      const [sample, difference] = await Promise.all([
        this.own.sample(rect, level, isApproximate),
        late ?? refresh(),
      ])
      return { ...sample, difference: sampleDifference(difference, rect, sample) }
    })
  }

  /** Frees the twin once it has answered what it was asked. */
  end(): void {
    void Promise.allSettled(this.queries).then(() => this.twin.dispose())
  }

  private async differenceIn(rect?: Rect): Promise<Cells> {
    const [own, twin] = await Promise.all([this.own.read(rect), this.twin.read(rect)])
    return differing(own.cells, twin.cells)
  }

  private restart(generation: bigint, work: () => Promise<void>): Promise<void> {
    return this.changing(async () => {
      await work()
      this.generation = generation
      this.stride = 1n
      this.lately = { isComing: false }
    })
  }

  private changing<T>(work: () => Promise<T>): Promise<T> {
    const change = work().finally(() => (this.change = null))
    this.change = change.catch(() => {})
    return this.change.then(() => {}).then(() => change)
  }

  /** One that is asked during a change is put to the engines as that ends, before its caller can begin another. */
  private query<T>(ask: () => Promise<T>): Promise<T> {
    const answer = this.change ? this.change.then(ask) : ask()
    this.queries.add(answer)
    return answer.finally(() => this.queries.delete(answer))
  }
}
