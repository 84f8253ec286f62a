import { type Engine, type EngineKind, isSoup } from '../core/engine.ts'
import type { World } from '../core/rule.ts'
import { Connection } from './connection.ts'
import type { EngineApi } from './engine.worker.ts'

/** An engine in a worker of its own. */
export async function createRemoteEngine(
  kind: EngineKind,
  world: World,
  lifetime: AbortSignal,
): Promise<Engine> {
  const worker = new Connection<EngineApi>(
    new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' }),
    lifetime,
  )
  try {
    await worker.call((remote) => remote.create(kind, world))
  } catch (error) {
    worker.close()
    throw error
  }
  return {
    kind,
    load: (start) =>
      worker.call((remote) =>
        remote.load(isSoup(start) ? start : { generation: start.generation, cells: start.cells }),
      ),
    write: (edit) => worker.call((remote) => remote.write(edit)),
    advance: (generations, budgetMs, sparks) =>
      worker.call((remote) => remote.advance(generations, budgetMs, sparks)),
    read: (rect) => worker.call((remote) => remote.read(rect)),
    stats: () => worker.call((remote) => remote.stats()),
    sample: (rect, level, isApproximate) =>
      worker.call((remote) => remote.sample(rect, level, isApproximate)),
    dispose: () => worker.close(),
  }
}
