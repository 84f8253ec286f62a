import { computed, signal } from '@preact/signals-core'
import type { Advice, Placement } from '../../analysis/aim/advice.ts'
import { type Cells, measure, NO_CELLS } from '../../core/cells.ts'
import { without } from '../../core/compare.ts'
import { centredRect, contains } from '../../core/rect.ts'
import { LIFE } from '../../core/rule.ts'
import { revisionAt } from '../../document/timeline.ts'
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

/** Keeps asking what some cells would do where they are. Until an answer comes, the last one stands. */
export class Aiming {
  readonly advice = signal<Advice | null>(null)
  /** The name of the placement that the user has picked. It holds wherever there is one of that name. */
  readonly picked = signal<string | null>(null)
  readonly chosen = computed((): Placement | undefined => {
    const placements = this.advice.value?.placements ?? []
    const [own] = placements
    return (
      placements.find(({ name }) => name === this.picked.value) ??
      (this.snaps.value && own && !own.isClean
        ? placements.slice(1).find(({ attracts }) => attracts)
        : undefined) ??
      own
    )
  })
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

  get isBusy(): boolean {
    return this.asking !== null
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

  /** Resolves when it is known where the cells go. */
  async settled(): Promise<void> {
    const isDecided = (): boolean =>
      !this.snaps.value ||
      (this.answered === this.key &&
        (this.snapped !== undefined || !this.chosen.value?.attracts || this.chosen.value.isClean))
    while (this.asking && !isDecided()) await new Promise(requestAnimationFrame)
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

  private async ask(): Promise<void> {
    const { session, lifetime } = this.app
    const worker = (this.worker ??= new Connection<AimApi>(
      new Worker(new URL('../../workers/aim.worker.ts', import.meta.url), { type: 'module' }),
      lifetime,
    ))
    for (let isComplete = false; this.aim && !isComplete;) {
      const [{ cells, lifted = NO_CELLS }, key] = [this.aim, this.key]
      const { grid, cells: board } = (await session.read()).pattern
      const reach = Math.max(MIN_REACH, Math.round(REACH_PIXELS / this.app.camera.zoom))
      const request = { grid, board: without(board, lifted), part: cells, reach }
      const advice = await worker.call((remote) => remote.advise(request, SLICE_MS))
      if (!this.aim) return
      const hasFound = !advice || advice.isComplete || advice.placements.length > 1
      // Cells that have snapped stay so while the search for their next place goes on.
      if (hasFound || !this.snapped) [this.advice.value, this.answered] = [advice, key]
      isComplete = key === this.key && (advice?.isComplete ?? true)
    }
  }
}
