import { maxBig } from '../core/rect.ts'
import { lookOf, trailGenerations } from '../core/style.ts'
import { firstGeneration, type Moment, passesThrough } from '../document/timeline.ts'
import type { Session } from '../session/session.ts'
import { watch } from '../session/watch.ts'
import { BurnMaps } from '../workers/burn-maps.ts'
import type { Stage } from './stage.ts'

/** The picture notes changes too, so the map only has to fill in what it has missed. */
const GAP_MS = 400

/** While the look is the burn map, keeps the stage supplied with the run's. */
export function followBurn(stage: Stage, session: Session, lifetime: AbortSignal): BurnMaps {
  const maps = new BurnMaps(lifetime)
  const shown = (): Moment => ({ ...session.timeline, generation: session.generation })
  let [asked, attempt, isStale, isWorking] = [shown(), new AbortController(), false, false]
  const work = async (): Promise<void> => {
    isWorking = true
    while (isStale && lookOf(session.style) === 'burn' && !lifetime.aborted) {
      const [moment, { signal }] = [shown(), (attempt = new AbortController())]
      // A still starts from this far back, and so can carry on from here.
      const generation = maxBig(firstGeneration(moment), moment.generation - trailGenerations(session.style))
      ;[asked, isStale] = [{ ...moment, generation }, false]
      // Without a map, the picture still shows what it has seen.
      const map = await maps.at(asked, signal).catch(() => undefined)
      if (map && !signal.aborted && map.generation !== stage.burnMap?.generation) {
        stage.burnMap = map
        if (!session.running) stage.invalidate('still')
      }
      await new Promise((resolve) => setTimeout(resolve, GAP_MS))
    }
    isWorking = false
  }
  const update = (): void => {
    if (session.generation < asked.generation || !passesThrough(session.timeline, asked)) {
      attempt.abort()
      stage.burnMap = undefined
    }
    isStale = true
    if (!isWorking) void work()
  }
  watch(() => [session.generation, session.timeline, session.style], update)
  update()
  return maps
}
