import type { EngineKind } from '../core/engine.ts'
import type { Document } from '../document/document.ts'
import type { Host } from './host.ts'
import { Session } from './session.ts'

/** A session with no screen and no rewinding, whose board is ready. It frees its engine when `lifetime` aborts. */
export async function openHeadless(
  document: Document,
  engine: EngineKind | undefined,
  host: Host,
): Promise<Session> {
  const session = new Session({ checkpointBytes: 0, ...host })
  await session.dispatch({ type: 'open', document, engine })
  return session
}
