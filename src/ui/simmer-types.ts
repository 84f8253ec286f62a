import type { Census } from '../analysis/census/report.ts'
import type { EngineKind } from '../core/engine.ts'
import type { Edges } from '../core/grid.ts'
import type { Following, SoupOptions } from '../core/settings.ts'
import type { Style } from '../core/style.ts'

/** A mounted board. Calls take effect in the order they were made. */
export interface Simmer {
  /** Replaces the board with a soup at generation 0. Options left out keep their current value. */
  soup(options?: SoupOptions): Promise<void>
  /** Replaces the board with a file's contents. Rejects, changing nothing, on bad input, and unless `lenient` on an incomplete file. */
  open(data: string | Uint8Array, options?: { lenient?: boolean }): Promise<void>
  /** Resolves when the work has finished on the device, not when it was queued. */
  step(generations?: number | bigint): Promise<void>
  /** Goes to a generation of this run, earlier or later. */
  seek(generation: number | bigint): Promise<void>
  play(): void
  pause(): void
  status(): Promise<Status>
  /** The whole board; 'png' is one pixel a cell. */
  export(format: 'rle' | 'cells' | 'mc' | 'png'): Promise<Uint8Array>
  /** A PNG of the current view and look, at exactly this size in pixels. */
  picture(size: { width: number; height: number }): Promise<Uint8Array>
  census(): Promise<Census>
  /** The address that "Copy link" gives. A mounted board rejects. */
  link(): Promise<string>
  /** Removes the board from the page, and frees its workers and graphics memory. */
  dispose(): void
}

export interface Status {
  generation: bigint
  population: bigint
  /** Canonical, in Golly's spelling, without the grid suffix. */
  rule: string
  edges: Edges
  engine: string
  running: boolean
  /** null when unbounded. */
  width: number | null
  height: number | null
}

export interface MountOptions extends SoupOptions, Style {
  /** A pattern file's contents, to start from instead of a soup. */
  pattern?: string | Uint8Array
  /** Opens what there is of a `pattern` that would be refused as incomplete. */
  lenient?: boolean
  /** Generations a second. */
  speed?: number | 'max'
  /** By default a board runs, unless the user prefers reduced motion. */
  paused?: boolean
  /** Left out, the best one for the job is picked. */
  engine?: EngineKind

  /** What the camera keeps in view. By default an opened pattern, and nothing in a soup. */
  follow?: Following
  /** Starts in watch mode, which with `tour` changes the rule and the look with each soup. */
  watch?: boolean
  tour?: boolean
  /** false shows the board alone. It can still be dragged and zoomed. */
  controls?: boolean
}
