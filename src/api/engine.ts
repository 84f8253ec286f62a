import { advanceTo } from '../core/engine.ts'
import { InputError } from '../core/errors.ts'
import type { Rect } from '../core/rect.ts'
import { worldIn } from '../core/rule.ts'
import { parseSetting } from '../core/settings.ts'
import { breather } from '../core/time.ts'
import { buildTwinEngine, parseHeadlessKind } from '../engines/catalogue.ts'
import { type Pattern, unwrapPattern, wrapPattern } from './pattern.ts'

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
  const source = unwrapPattern(pattern)
  const { cells, generation } = source
  const cell = options.flip && parseSetting('flip', options.flip)
  const engine = await buildTwinEngine(worldIn(source), parseHeadlessKind(options.engine))
  await engine.load({ cells, generation })
  await engine.write({ kind: 'twin', cell })

  const life = new AbortController()
  let idle: Promise<unknown> = Promise.resolve()
  const inTurn = <T>(job: () => Promise<T>): Promise<T> => {
    const result = idle.then(() => {
      life.signal.throwIfAborted()
      return job()
    })
    idle = result.catch(() => {})
    return result
  }
  // Yielding between slices lets timers fire, so a signal can abort and a server keeps answering.
  const breathe = breather(life.signal)

  return {
    step: (generations = 1, { signal, onProgress } = {}) =>
      inTurn(async () => {
        const steps = parseSetting('generation', generations)
        const from = await engine.advance(0n, 0)
        await advanceTo(engine, from, from + steps, {
          signal,
          onProgress(reached) {
            onProgress?.(reached)
            return breathe()
          },
        })
      }),
    stats: () => inTurn(() => engine.stats()),
    read: () => inTurn(async () => wrapPattern({ ...source, ...(await engine.read()) })),
    dispose() {
      if (life.signal.aborted) return
      life.abort(new InputError('This engine has been disposed.'))
      void idle.then(() => engine.dispose())
    },
  }
}
