import type { Start } from '../../core/engine.ts'
import type { World } from '../../core/rule.ts'
import { withEngine } from '../../engines/catalogue.ts'
import { checkCensusSize } from '../census/census.ts'
import { runUntilSettled, type SettleOptions, type SettleResult } from './run-until-settled.ts'

/** `runUntilSettled` on an engine of its own, on this thread. */
export function settle(world: World, start: Start, options: SettleOptions): Promise<SettleResult> {
  return withEngine(world, async (engine) => {
    await engine.load(start)
    checkCensusSize(world, (await engine.read()).cells)
    return runUntilSettled(engine, world, options)
  })
}
