import { InputError } from '../core/errors.ts'
import type { Rect } from '../core/rect.ts'
import { parseSetting } from '../core/settings.ts'
import { periodicYield } from '../core/time.ts'
import { apply } from '../document/commands.ts'
import { parseHeadlessKind } from '../engines/catalogue.ts'
import { openHeadless } from '../session/headless.ts'
import { documentFor, type Pattern, wrapPattern } from './pattern.ts'

/** A cell, as [x, y]. */
export type Flip = readonly [number | bigint, number | bigint]

export interface EngineOptions {
  /** Left out, the best one for the job is picked, and may change as the pattern does. */
  engine?: 'cpu' | 'hashlife' | 'reference'
  /** Also runs a twin in which this cell starts flipped. `stats` then gives the cells that are `differing`. */
  flip?: Flip
}

export interface StepOptions {
  /** Stops a long step part way. The step rejects, and the engine stays usable at the generation it reached. */
  signal?: AbortSignal
  /** Called between slices of work, with the generation reached. */
  onProgress?: (generation: bigint) => void
}

/** One run of a pattern, on the calling thread. Calls take effect in the order they were made. */
export interface Engine {
  step(generations?: number | bigint, options?: StepOptions): Promise<void>
  /** Cheaper than `read`, since it copies no cells. */
  stats(): Promise<{ generation: bigint; population: bigint; bounds: Rect | null; differing?: bigint }>
  read(): Promise<Pattern>
  /** Frees the board. Calls that have not finished reject. */
  dispose(): void
}

/** An engine that stands at the pattern's generation. */
export async function createEngine(pattern: Pattern, options: EngineOptions = {}): Promise<Engine> {
  const cell = options.flip && parseSetting('flip', options.flip)
  const document = apply(documentFor(pattern), { type: 'twin', cell }, '')
  const life = new AbortController()
  const session = await openHeadless(document, parseHeadlessKind(options.engine), { lifetime: life.signal })
  // Yielding between slices lets timers fire, so a signal can abort and a server keeps answering.
  const yieldIfDue = periodicYield(life.signal)
  return {
    step: async (generations = 1, { signal, onProgress } = {}) =>
      session.dispatch(
        { type: 'step', generations: parseSetting('generation', generations) },
        {
          signal,
          onProgress(reached) {
            onProgress?.(reached)
            return yieldIfDue()
          },
        },
      ),
    stats: () => session.query((run) => run.count()),
    read: async () => wrapPattern((await session.read()).pattern),
    dispose: () => life.abort(new InputError('This engine has been disposed.')),
  }
}
