import type { Stats } from '../../core/engine.ts'
import { LIFE } from '../../core/rule.ts'
import { isDrawing, type Revision, revisionOf, sparksAt } from '../../document/timeline.ts'
import { watch } from '../../session/watch.ts'
import type { App } from '../app/app.ts'

/** A soup of Life has burnt low when its population changes by less than a thirtieth in this many generations. */
const SPAN = 600n

/** Offers what to do next, once for each soup that runs down while it is only being looked at. */
export function offerWhenLow(app: App): void {
  const { session, docks } = app
  let earlier: (Stats & { revision?: Revision }) | undefined
  let offered: Revision | undefined
  watch(
    () => session.counted,
    (counted) => {
      const [{ timeline }, before] = [session, earlier]
      const revision = revisionOf(timeline)
      const elapsed = before && before.revision === revision ? counted.generation - before.generation : -1n
      if (elapsed >= 0n && elapsed < SPAN) return
      earlier = { ...counted, revision }
      if (elapsed < 0n || revision === offered || isDrawing(timeline) || sparksAt(timeline)) return
      if (!session.running || app.isWatching.value || docks.some(({ current }) => current)) return
      const isLevel =
        Math.abs(Number(counted.population - before!.population)) <= Number(counted.population) / 30
      if (!session.settling && !(isLevel && session.world.rule.name === LIFE.name)) return
      offered = revision
      app.attempt(async () => (await import('./offers.ts')).showOffers(app, revision))
    },
  )
}
