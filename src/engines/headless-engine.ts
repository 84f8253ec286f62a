// The engines that need no page and no worker, as the command and the npm package choose among them.
import type { Engine } from '../core/engine.ts'
import { InputError } from '../core/errors.ts'
import type { World } from '../core/rule.ts'
import { parseSetting } from '../core/settings.ts'
import { createAutoEngine } from './auto/auto-engine.ts'
import { createLocalEngine, type LocalEngineKind } from './local-engine.ts'

/** Checks the name of an engine, if there is one. */
export function parseHeadlessKind(text: string | undefined): LocalEngineKind | undefined {
  const kind = text === undefined ? undefined : parseSetting('engine', text)
  if (kind === 'gpu')
    throw new InputError('The gpu engine runs only on the page. Use cpu, hashlife or reference.')
  return kind
}

/** An empty engine of the given kind, or one that picks the best kind for the job. */
export function createHeadlessEngine(world: World, kind?: LocalEngineKind): Promise<Engine> {
  if (kind) return createLocalEngine(kind, world)
  return createAutoEngine(world, (picked) => createLocalEngine(picked as LocalEngineKind, world), 'cpu')
}
