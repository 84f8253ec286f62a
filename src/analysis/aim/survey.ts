import type { Grid } from '../../core/grid.ts'
import { LIFE } from '../../core/rule.ts'
import { Simulation } from '../tiles/simulation.ts'
import type { Points, Tiles } from '../tiles/tiles.ts'
import { type Glider, takeGliders, tilesOf } from './gliders.ts'

/** Gliders are looked for this often, in generations. */
export const SAMPLE_EVERY = 20
/** A run stops at this many cells. */
export const MAX_SURVEYED_CELLS = 6000
const DRAIN_EVERY = 10

/** A glider, with the first and last generations at which it was seen. */
export interface Flight extends Glider {
  readonly first: number
  readonly last: number
}

export const laneKey = ({ dx, dy, lane }: Omit<Glider, 'clock'>): string => `${dx} ${dy} ${lane}`
export const gliderKey = (glider: Glider): string => `${laneKey(glider)} ${glider.clock}`

/** Runs some cells under Life, and records their gliders. */
export class Survey {
  readonly flights = new Map<string, Flight>()
  /** The board at the end of the run. */
  readonly end: Tiles
  /** Whether it grew too large, and was stopped early. */
  readonly isCutShort: boolean
  private readonly drains: Points[] = []

  constructor(
    points: Points,
    private readonly grid: Grid | null,
    readonly generations: number,
  ) {
    const simulation = new Simulation(LIFE, tilesOf(points, grid))
    for (; ; simulation.advance(SAMPLE_EVERY)) {
      const { generation } = simulation
      const { gliders, rest } = takeGliders(simulation.tiles, generation)
      for (const glider of gliders) {
        const key = gliderKey(glider)
        this.flights.set(key, {
          ...glider,
          first: this.flights.get(key)?.first ?? generation,
          last: generation,
        })
      }
      this.drains[0] = rest
      if (generation >= generations || simulation.population > MAX_SURVEYED_CELLS) break
    }
    this.end = simulation.tiles
    this.isCutShort = simulation.generation < generations
  }

  /**
   * The board after the end, when `rounds` times its gliders have been taken away and it has run on a little.
   * Every reaction then finishes and none starts, so an eater or a reflector is seen whole.
   */
  drained(rounds: number): Points {
    while (this.drains.length <= rounds) {
      const { tiles } = new Simulation(LIFE, tilesOf(this.drains.at(-1)!, this.grid)).advance(DRAIN_EVERY)
      this.drains.push(takeGliders(tiles, 0).rest)
    }
    return this.drains[rounds]
  }
}
