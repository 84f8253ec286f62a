// What watch mode shows: each soup under the director, and then a new one or the next scene.
import { isCancellation } from '../../core/errors.ts'
import { isDrawing, revisionOf } from '../../document/timeline.ts'
import { type Scene, SCENES } from '../../library/scenes.ts'
import { until, watch } from '../../session/watch.ts'
import { Director, type Fade } from '../../view/director/director.ts'
import { makeSoup, randomSeed } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import { startScene } from './open-scene.ts'
import { showCaptions } from './captions.ts'

/** The style sheet's fade takes this long. */
const FADE_MS = 900
/** A soup whose future is not known is left when it settles, or after this long in sight. */
const UNDIRECTED_SECONDS = 180

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms))

/** Every scene once with its own seed, from anywhere in the list, and then again with new seeds. */
function* playlist(): Generator<[Scene, seed?: string], never> {
  const first = Math.floor(Math.random() * SCENES.length)
  for (let i = 0; ; i++)
    yield [SCENES[(first + i) % SCENES.length], i < SCENES.length ? undefined : randomSeed()]
}

/** Rejects when `stop` aborts. A drawing is never replaced. */
export async function playSoups(app: App, stop: AbortSignal): Promise<never> {
  const { session, root, follower } = app
  const fade: Fade = async (work) => {
    root.classList.add('fading')
    try {
      await sleep(FADE_MS)
      stop.throwIfAborted()
      await work()
      await app.viewer.drawn()
    } finally {
      root.classList.remove('fading')
    }
  }
  const director = new Director(app.viewer, fade)
  const showTitle = showCaptions(app, director, stop)
  const scenes = playlist()
  stop.addEventListener('abort', () => (director.release(), follower.follow('off')))

  const wander = async (signal: AbortSignal): Promise<void> => {
    follower.follow('activity')
    for (
      let seconds = 0;
      seconds < UNDIRECTED_SECONDS && !session.settling;
      seconds += document.hidden ? 0 : 1
    ) {
      await sleep(1000)
      signal.throwIfAborted()
    }
  }
  const renew = async (): Promise<void> => {
    director.release()
    if (!app.tours.value) return makeSoup(app, { seed: randomSeed() }, true)
    const [scene, seed] = scenes.next().value
    await startScene(app, scene, seed)
    showTitle(scene.name)
  }

  for (;;) {
    // A link or a script may change the board meanwhile.
    const changed = new AbortController()
    const signal = AbortSignal.any([stop, changed.signal])
    const unwatch = watch(
      () => revisionOf(session.timeline),
      () => changed.abort(),
    )
    try {
      follower.follow(isDrawing(session.timeline) ? 'pattern' : 'off')
      if (isDrawing(session.timeline)) await until(() => false, signal)
      await (director.canDirect ? director.direct(signal) : wander(signal))
      await fade(async () => (signal.throwIfAborted(), renew()))
    } catch (error) {
      if (stop.aborted || !isCancellation(error)) throw error
      director.release()
    } finally {
      unwatch()
    }
  }
}
