// The fast path for small soups on the plane. It proves the ordinary ones settled and names their ash, and gives up on
// anything else. docs/census.md describes the method.
import { mod } from '../../core/bits.ts'
import type { Cells } from '../../core/cells.ts'
import type { Snapshot } from '../../core/engine.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { Field, STRIDE } from '../../engines/cpu/field.ts'
import type { Ash } from '../census/census.ts'
import { periodOfAll, standsOn } from '../census/identify.ts'
import { Simulation } from '../tiles/simulation.ts'
import { cellsOf, Tiles } from '../tiles/tiles.ts'
import { AshReader } from './ash-reader.ts'
import { EscapedShips, LEG } from './escaped-ships.ts'

/** Populations are compared this many steps apart: 12 generations cover the common periods, and 120 most others. */
const [SHORT_LAG, LONG_LAG] = [3, 30]
const REMEMBERED_STEPS = 32
/** A proof is tried when the population has repeated for this many steps, and at each doubling up to the last. */
const [FIRST_TRY, LAST_TRY] = [8, 256]

export interface QuickAsh extends Ash {
  /** The soup had not settled before this generation. */
  readonly activeUntil: number
}

/** Where the fast path left a soup. `isCrowded` means that it is spreading over a vast area. */
export interface GivenUp extends Snapshot {
  readonly isCrowded: boolean
}

export class QuickSoups {
  private readonly field: Field
  private readonly reader: AshReader
  private readonly populations = new Int32Array(REMEMBERED_STEPS)

  constructor(readonly rule: LifeLikeRule) {
    this.field = new Field(rule)
    this.reader = new AshReader(rule)
  }

  settle(soup: Cells, maxGenerations: number): QuickAsh | GivenUp {
    const ash = this.run(soup, maxGenerations, true)
    if (ash || this.field.outgrown === 'crowded')
      return ash ?? { cells: soup, generation: 0n, isCrowded: true }
    return this.run(soup, maxGenerations, false) ?? this.giveUp()
  }

  /** The first generation at which a soup was its ash, run backwards. Null if its gliders leave the field before that. */
  lifespan(soup: Cells, { objects, generation, activeUntil }: QuickAsh): number | null {
    this.field.load(soup)
    while (this.field.generation < activeUntil && !this.field.outgrown) this.field.step()
    if (this.field.generation < activeUntil) return null
    for (const run = new Simulation(this.rule, this.board()); ; run.step()) {
      const offset = activeUntil + run.generation - Number(generation)
      if (offset === 0 || isExactly(run, objects, offset)) return activeUntil + run.generation
    }
  }

  private run(soup: Cells, maxGenerations: number, releasesGliders: boolean): QuickAsh | null {
    const { field, populations } = this
    const escaped = new EscapedShips(field, this.reader)
    field.load(soup)
    populations.fill(-1)
    // The steps for which the population has repeated at each lag.
    let [short, long] = [0, 0]
    for (let step = 0; ; step++, field.step()) {
      const { generation } = field
      if (releasesGliders && generation % LEG === 0 && !field.outgrown) {
        if (!escaped.haveKeptClear()) return null
        escaped.review()
      }
      const population = field.population + escaped.population
      short = population === populations[(step - SHORT_LAG) & (REMEMBERED_STEPS - 1)] ? short + 1 : 0
      long = population === populations[(step - LONG_LAG) & (REMEMBERED_STEPS - 1)] ? long + 1 : 0
      populations[step & (REMEMBERED_STEPS - 1)] = population
      const calm = field.asleep ? LAST_TRY : Math.max(short, long)
      const isDue = calm >= FIRST_TRY && (calm & (calm - 1)) === 0
      if (isDue && !escaped.haveKeptClear()) return null
      const objects = isDue && this.reader.read(this.board(), this.envelope(), escaped.ships)
      if (objects) {
        const fits = (lag: number): boolean => (lag * STRIDE) % periodOfAll(objects) === 0
        const calmSteps = fits(SHORT_LAG) ? short + SHORT_LAG : fits(LONG_LAG) ? long + LONG_LAG : step
        const activeUntil = STRIDE * Math.max(0, step - calmSteps)
        return {
          objects,
          origin: { x: 0n, y: 0n },
          generation: BigInt(generation),
          unsettledCells: 0,
          activeUntil,
        }
      }
      if (calm >= LAST_TRY || field.outgrown || generation + STRIDE > maxGenerations) return null
    }
  }

  private board(): Tiles {
    const tiles = new Tiles(null)
    this.field.forEachRow((x, y, bits) => tiles.addRow(x, y, bits))
    return tiles
  }

  private envelope(): Tiles {
    const tiles = new Tiles(null)
    this.field.forEachEnvelopeRow((x, y, bits) => tiles.addRow(x, y, bits))
    return tiles
  }

  private giveUp(): GivenUp {
    const { generation, outgrown } = this.field
    return { cells: cellsOf(this.board()), generation: BigInt(generation), isCrowded: outgrown === 'crowded' }
  }
}

function isExactly({ tiles, population }: Simulation, objects: Ash['objects'], offset: number): boolean {
  const cells = objects.reduce((sum, { form }) => sum + form.phases[mod(offset, form.period)].length / 2, 0)
  return cells === population && objects.every((object) => standsOn(tiles, object, offset))
}
