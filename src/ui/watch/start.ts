import type { App } from '../shell/app.ts'

/** Watch mode loads when it is first wanted. */
export async function startWatching(app: App): Promise<void> {
  const { watch } = await import('./watch.ts')
  app.lifetime.throwIfAborted()
  watch(app)
}
