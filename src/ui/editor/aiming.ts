import { computed, signal } from '@preact/signals-core'
import type { Advice, Placement } from '../../analysis/aim/advice.ts'
import { type Cells, measure, NO_CELLS } from '../../core/cells.ts'
import { without } from '../../core/compare.ts'
import type { Pattern } from '../../core/pattern.ts'
import { centredRect, contains } from '../../core/rect.ts'
import { LIFE } from '../../core/rule.ts'
import { revisionAt } from '../../document/timeline.ts'
import type { Run } from '../../session/run.ts'
import type { AimApi } from '../../workers/aim.worker.ts'
import { Connection } from '../../workers/connection.ts'
import type { App } from '../app/app.ts'

/** More cells than these could not be run in time. */
const [MAX_BOARD_CELLS, MAX_PART_CELLS] = [2500n, 600n]
const NEAR_ORIGIN = centredRect(2 ** 24, 2 ** 24)
const SLICE_MS = 60
/** A stream attracts a part from this many pixels, and at least this many cells. */
const [REACH_PIXELS, MIN_REACH] = [48, 6]

/** Some cells where they would land. `lifted` are those on the board that they are, if they are being moved. */
export interface Aim {
  readonly cells: Cells
  readonly lifted?: Cells
  /** Whether they may snap to a clean placement unasked. */
  readonly snaps: boolean
}

function choose(advice: Advice | null, picked: string | null, snaps: boolean): Placement | undefined {
  const [own, ...others] = advice?.placements ?? []
  const attracting = snaps && own && !own.isClean ? others.find(({ attracts }) => attracts) : undefined
  return advice?.placements.find(({ name }) => name === picked) ?? attracting ?? own
}

/** Whether more searching could not change where the cells go. */
function isFinal(advice: Advice | null, chosen: Placement | undefined): boolean {
  return (
    !advice || advice.isComplete || chosen !== advice.placements[0] || !chosen?.attracts || chosen.isClean
  )
}

/** Keeps asking what some cells would do where they are. Until an answer comes, the last one stands. */
export class Aiming {
  readonly advice = signal<Advice | null>(null)
  /** The name of the placement that the user has picked. It holds wherever there is one of that name. */
  readonly picked = signal<string | null>(null)
  readonly chosen = computed(() => choose(this.advice.value, this.picked.value, this.snaps.value))
  private readonly snaps = signal(true)
  private worker?: Connection<AimApi>
  private aim: Aim | null = null
  /** These stand for the aim and the board: as they are, and as the advice has them. */
  private key = ''
  private answered = ''
  private asking: Promise<void> | null = null
  private hasPaused = false

  constructor(private readonly app: App) {}

  /** The placement that has taken the place of the cells as they are, if any has. */
  get snapped(): Placement | undefined {
    const chosen = this.chosen.value
    return chosen === this.advice.value?.placements[0] ? undefined : chosen
  }

  /** Whether it is known where the cells go. */
  get isDecided(): boolean {
    const isAnswered = this.answered === this.key && isFinal(this.advice.value, this.chosen.value)
    return !this.aim || !this.asking || !this.snaps.value || isAnswered
  }

  /** The board is held still for as long as something is aimed at it. */
  set(wanted: Aim | null): void {
    const { session } = this.app
    const aim = wanted && this.suits(wanted) ? wanted : null
    const { x, y, tiles } = aim?.cells ?? NO_CELLS
    const key = aim ? [x, y, tiles, aim.snaps, revisionAt(session.document), session.generation].join() : ''
    if (key === this.key) return
    const isNew = !this.aim
    ;[this.aim, this.key] = [aim, key]
    if (!aim) {
      this.advice.value = this.picked.value = null
      if (this.hasPaused) session.setRunning(true)
      this.hasPaused = false
      return
    }
    if (isNew) {
      this.hasPaused = session.running
      session.setRunning(false)
    }
    this.snaps.value = aim.snaps
    if (!aim.snaps) this.advice.value = this.picked.value = null
    this.asking ??= this.ask()
      .catch(session.runner.report)
      .finally(() => (this.asking = null))
  }

  /** Gives a function that finds what the cells, as they are aimed now, snap to. They can be let go before it has its turn. */
  decision(): (run: Run) => Promise<Placement | undefined> {
    const [{ aim, snapped, isDecided }, picked] = [this, this.picked.value]
    return async (run) => {
      if (isDecided) return snapped
      for (const board = await run.read(); ;) {
        const advice = await this.advise(aim!, board)
        const chosen = choose(advice, picked, true)
        if (isFinal(advice, chosen)) return chosen === advice?.placements[0] ? undefined : chosen
      }
    }
  }

  /** The placement after the chosen one, going round. */
  get next(): Placement | undefined {
    const placements = this.advice.value?.placements ?? []
    const after = placements.findLastIndex(({ name }) => name === this.chosen.value?.name) + 1
    return placements.length > 1 ? placements[after % placements.length] : undefined
  }

  private suits({ cells, lifted = NO_CELLS }: Aim): boolean {
    const { world, counted } = this.app.session
    const { population, bounds } = measure(cells)
    const others = counted.population - measure(lifted).population
    return (
      world.rule.name === LIFE.name &&
      !world.strip &&
      others > 0n &&
      others <= MAX_BOARD_CELLS &&
      population <= MAX_PART_CELLS &&
      [bounds, counted.bounds].every((box) => box && contains(NEAR_ORIGIN, box))
    )
  }

  private advise({ cells, lifted = NO_CELLS }: Aim, { grid, cells: board }: Pattern): Promise<Advice | null> {
    this.worker ??= new Connection<AimApi>(
      new Worker(new URL('../../workers/aim.worker.ts', import.meta.url), { type: 'module' }),
      this.app.lifetime,
    )
    const reach = Math.max(MIN_REACH, Math.round(REACH_PIXELS / this.app.camera.zoom))
    const request = { grid, board: without(board, lifted), part: cells, reach }
    return this.worker.call((remote) => remote.advise(request, SLICE_MS))
  }

  private async ask(): Promise<void> {
    for (let isComplete = false; this.aim && !isComplete;) {
      const { aim, key } = this
      const advice = await this.advise(aim, (await this.app.session.read()).pattern)
      if (!this.aim) return
      const hasFound = !advice || advice.isComplete || advice.placements.length > 1
      // Cells that have snapped stay so while the search for their next place goes on.
      if (hasFound || !this.snapped) [this.advice.value, this.answered] = [advice, key]
      isComplete = key === this.key && (advice?.isComplete ?? true)
    }
  }
}
