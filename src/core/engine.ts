import type { Cells, Extent } from './cells.ts'
import type { Rect } from './rect.ts'
import type { Sample } from './sample.ts'
import { type Soup, soupCells } from './soup.ts'
import type { Sparks } from './sparks.ts'

export const ENGINE_KINDS = ['gpu', 'cpu', 'reference', 'hashlife'] as const
export type EngineKind = (typeof ENGINE_KINDS)[number]

export interface Snapshot {
  readonly generation: bigint
  readonly cells: Cells
}

/** What a run starts from: a soup at generation 0, or given cells. */
export type Start = Soup | Snapshot

export interface Stats extends Extent {
  readonly generation: bigint
  /** With a twin, the cells in which the two differ. */
  readonly differing?: bigint
}

/** `paint` overwrites with the non-zero cells, `erase` kills wherever they are, and `clear` empties a rectangle. */
export type Edit =
  | { readonly kind: 'paint' | 'erase'; readonly cells: Cells }
  | { readonly kind: 'clear'; readonly rect: Rect }

/**
 * Runs one `World`, which is fixed when the engine is made. It starts empty, at generation 0.
 * Cells outside a finite grid are dropped.
 *
 * Await each change (`load`, `write`, `advance`) before the next call. A query (`read`, `stats`, `sample`)
 * describes the board as it was when asked, so it may be left pending while the run goes on.
 * A change that throws a `CapacityError` leaves the board as it was.
 */
export interface Engine {
  readonly kind: EngineKind
  /** How many cells a query about the whole board would have to visit now, if the engine can tell. */
  readonly spanCells?: number
  /** Replaces the board and its generation. */
  load(start: Start): Promise<void>
  write(edit: Edit): Promise<void>
  /**
   * Works for about `budgetMs` towards `generations` more steps, and resolves to the generation reached.
   * Callers loop, so stopping the loop cancels a long step. HashLife may need several calls before it moves.
   * The GPU may still be finishing the last slice; any query waits for it. Given a budget of Infinity, it submits
   * the steps without waiting at all, for a caller that paces it. Only an engine on a finite grid takes `sparks`.
   */
  advance(generations: bigint, budgetMs: number, sparks?: Sparks): Promise<bigint>
  /** Tells the engine that playing could not hold the chosen speed, and what it achieved instead. */
  fellBehind?(generations: bigint, elapsedMs: number): void
  /** The cells in a rectangle, or all of them. */
  read(rect?: Rect): Promise<Snapshot>
  stats(): Promise<Stats>
  /**
   * A picture that covers the occupied part of `rect`, in blocks of 2^level cells a side. If it
   * `isApproximate`, a huge board need not be read whole for every frame.
   */
  sample(rect: Rect, level: number, isApproximate?: boolean): Promise<Sample>
  dispose(): void
}

export function isSoup(start: Start): start is Soup {
  return 'seed' in start
}

export function snapshotOf(start: Start): Snapshot {
  return isSoup(start) ? { cells: soupCells(start), generation: 0n } : start
}

export interface Progress {
  readonly signal?: AbortSignal
  /** Called between slices of work, with the generation reached. */
  readonly onProgress?: (generation: bigint) => void | Promise<void>
}

/** Advances an engine that stands at generation `from` to generation `to`. */
export async function advanceTo(
  engine: Engine,
  from: bigint,
  to: bigint,
  progress: Progress & { readonly sparks?: Sparks } = {},
): Promise<void> {
  for (let generation = from; generation < to;) {
    progress.signal?.throwIfAborted()
    generation = await engine.advance(to - generation, 50, progress.sparks)
    await progress.onProgress?.(generation)
  }
}
