// Identification by simulation: some cells are run on their own, and are an object if they come back.
import { mod } from '../../core/bits.ts'
import type { Area } from '../../core/rect.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { lcm } from '../tiles/lcm.ts'
import type { ObjectKind } from './report.ts'
import { type Cycle, haloOf, separate } from './separate.ts'
import { boundsOf, moved, type Orientation, shapeKey, symmetriesOf } from '../tiles/shape.ts'
import { Simulation } from '../tiles/simulation.ts'
import { type Points, Tiles } from '../tiles/tiles.ts'
import { apgcodeOf } from './wechsler.ts'

/** An object in one orientation, starting from one phase. */
interface Form extends Cycle {
  readonly apgcode: string
  readonly kind: ObjectKind
  readonly period: number
  /** The cells that the apgcode spells. */
  readonly specimen: Points
  /** For each phase, the dead cells that touch it. */
  readonly halos: Points[]
  /** What it covers in one whole period. */
  readonly envelope: Area
  /** What a report gives: the envelope, or for a spaceship the bounds of its first phase. */
  readonly box: Area
}

/** A form with its (0, 0) at a place on the board. */
export interface Placed {
  readonly form: Form
  readonly x: number
  readonly y: number
}

/** What is remembered is dropped once it holds this many cells. */
const MAX_REMEMBERED_CELLS = 2 ** 18

class Identifier {
  private readonly symmetries: Orientation[]
  /** By shape: its objects, or the longest period that it was tried for in vain. */
  private readonly known = new Map<string, Placed[] | number>()
  private rememberedCells = 0

  constructor(readonly rule: LifeLikeRule) {
    this.symmetries = symmetriesOf(rule)
  }

  identify(points: Points, maxPeriod: number): Placed[] | null {
    const bounds = boundsOf(points)
    const key = shapeKey(points, bounds)
    if (!key) return null
    let found = this.known.get(key) ?? 0
    if (typeof found === 'number' && found < maxPeriod) {
      const cycle = this.findCycle(moved(points, -bounds.x, -bounds.y), key, maxPeriod)
      found = cycle ? this.objectsOf(cycle) : maxPeriod
      this.remember(key, found, key.length * (cycle?.phases.length ?? 1))
    }
    if (typeof found === 'number') return null
    // What is remembered must not find more than a fresh try would, or a result would depend on earlier ones.
    if (periodOfAll(found) > maxPeriod) return null
    return found.map(({ form, x, y }) => ({ form, x: x + bounds.x, y: y + bounds.y }))
  }

  private remember(key: string, found: Placed[] | number, cells: number): void {
    if ((this.rememberedCells += cells) > MAX_REMEMBERED_CELLS) {
      this.known.clear()
      this.rememberedCells = 0
    }
    this.known.set(key, found)
  }

  private findCycle(points: Points, key: string, maxPeriod: number): Cycle | null {
    // Away from the corner, a small pattern stays within one tile.
    const inset = 8
    const start = Tiles.of(moved(points, inset, inset))
    const trial = new Simulation(this.rule, start)
    while (trial.generation < maxPeriod && !trial.asleep) {
      trial.step()
      if (trial.population > maxGrowth(key.length)) return null
      if (trial.population !== key.length) continue
      const now = trial.tiles.points()
      const bounds = boundsOf(now)
      if (shapeKey(now, bounds) !== key) continue
      const replay = new Simulation(this.rule, start)
      const phases = Array.from({ length: trial.generation }, (_, phase) =>
        moved(replay.advance(Math.sign(phase)).tiles.points(), -inset, -inset),
      )
      return { phases, dx: bounds.x - inset, dy: bounds.y - inset }
    }
    return null
  }

  private objectsOf(cycle: Cycle): Placed[] {
    const { phases, dx, dy } = cycle
    const period = phases.length
    const parts = separate(this.rule, cycle)
    if (parts.length > 1) return parts.flatMap((part) => this.identify(part, period) ?? [])
    const kind = dx !== 0 || dy !== 0 ? 'spaceship' : period > 1 ? 'oscillator' : 'still life'
    const { apgcode, specimen } = apgcodeOf(kind, phases, this.symmetries)
    const halos = phases.map((phase) => haloOf(this.rule, phase))
    const envelope = boundsOf(phases.flat())
    const box = kind === 'spaceship' ? boundsOf(phases[0]) : envelope
    return [{ form: { ...cycle, apgcode, kind, period, specimen, halos, envelope, box }, x: 0, y: 0 }]
  }
}

/** The population past which a trial is given up, so that explosive rules stay quick. */
const maxGrowth = (startingCells: number): number => 256 + 8 * startingCells

/** The generations after which all the objects are in their first phase again. */
export function periodOfAll(objects: Placed[]): number {
  return objects.reduce((all, { form }) => lcm(all, form.period), 1)
}

let current: Identifier | undefined

/** The objects that some cells make, or null unless together they repeat within `maxPeriod` generations. */
export function identify(rule: LifeLikeRule, points: Points, maxPeriod: number): Placed[] | null {
  if (current?.rule.name !== rule.name) current = new Identifier(rule)
  return current.identify(points, maxPeriod)
}

/** An object's cells some generations from now, or ago. */
export function cellsAfter({ form, x, y }: Placed, generations: number): Points {
  const laps = Math.floor(generations / form.period)
  return moved(form.phases[mod(generations, form.period)], x + laps * form.dx, y + laps * form.dy)
}

/** Whether a board shows the object as it would be after some generations on its own, with nothing touching it. */
export function standsOn(board: Tiles, { form, x, y }: Placed, generations: number): boolean {
  const laps = Math.floor(generations / form.period)
  const phase = generations - laps * form.period
  const [left, top] = [x + laps * form.dx, y + laps * form.dy]
  return (
    allAre(true, board, form.phases[phase], left, top) && allAre(false, board, form.halos[phase], left, top)
  )
}

function allAre(live: boolean, board: Tiles, points: Points, left: number, top: number): boolean {
  for (let i = 0; i < points.length; i += 2) {
    if (board.has(left + points[i], top + points[i + 1]) !== live) return false
  }
  return true
}

/** The box that a report gives for an object. */
export function boxAround({ form: { box }, x, y }: Placed): Area {
  return { x: x + box.x, y: y + box.y, width: box.width, height: box.height }
}
