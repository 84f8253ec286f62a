// The npm package. Whatever is exported here must keep working, so export little. docs/library.md describes it.
import type { MountOptions, Simmer } from './ui/simmer-types.ts'

export { createEngine, type Engine, type EngineOptions, type StepOptions } from './api/engine.ts'
export { hashSoup, identify, search, type SearchResult, series, type SeriesOptions } from './api/lab.ts'
export type { Identity } from './analysis/identity/identity.ts'
export type { SearchOptions } from './analysis/search/search.ts'
export type { SeriesRow } from './analysis/series.ts'
export { fromCells, parse, type ParseOptions, type Pattern, soup, write } from './api/pattern.ts'
export { CapacityError, InputError } from './core/errors.ts'
export type { Edges } from './core/grid.ts'
export type { Rect } from './core/rect.ts'
export type { WorldOptions } from './core/move-to-world.ts'
export type { SoupOptions } from './core/settings.ts'
export type { MountOptions, Simmer, Status } from './ui/simmer-types.ts'

declare global {
  /** Lets a Node project that has no DOM types check against `mount`. */
  interface HTMLElement {}
}

/** Puts Simmer in an element of a page. The interface loads on the first call, so importing the package is safe in Node. */
export async function mount(element: HTMLElement, options?: MountOptions): Promise<Simmer> {
  if (typeof document === 'undefined') throw new Error('mount needs a page. Without one, use createEngine.')
  return (await import('./ui/mount.ts')).mount(element, options)
}
