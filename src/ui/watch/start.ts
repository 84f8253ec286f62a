import type { App } from '../app/app.ts'

/** Watch mode loads when it is first wanted. */
export async function startWatching(app: App): Promise<void> {
  const { enterWatchMode } = await import('./watch.ts')
  app.lifetime.throwIfAborted()
  enterWatchMode(app)
}
