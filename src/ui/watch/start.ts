import type { App } from '../app/app.ts'

/** The keys that go on working. Any other ends watch mode, and does nothing else. */
export const WATCHING_KEYS = ['S', '+', '=', '-', '_']

/** Watch mode loads when it is first wanted. */
export async function startWatching(app: App): Promise<void> {
  const { enterWatchMode } = await import('./watch.ts')
  app.lifetime.throwIfAborted()
  enterWatchMode(app)
}
