import { DEFAULT_SOUP } from '../../core/settings.ts'
import { stylingIn } from '../../core/style.ts'
import { soupLink } from '../../formats/saved/link.ts'
import { isDrawing, soupBehind, twinAt } from '../../core/timeline.ts'
import { offerUndo } from '../shell/actions.ts'
import type { App } from '../shell/app.ts'
import type { Autosave } from '../storage/autosave.ts'
import { followLink, followModes } from './follow-link.ts'
import { boardIn, restore } from './restore.ts'

/** Browsers refuse more than about a hundred changes of address in half a minute. */
const [MAX_WRITES, WRITE_WINDOW_MS] = [15, 5000]

const SHORT_STEP_MS = 400

/** Keeps the address and the board in step, whichever of them changes. */
export function keepAddress(app: App, autosave: Autosave, controls: boolean): void {
  const { player } = app
  let writes: number[] = []
  let retry: ReturnType<typeof setTimeout> | undefined
  let overdue: ReturnType<typeof setTimeout> | undefined
  let written = location.hash

  const write = (isOverdue = false): void => {
    // An address that the user has just changed is about to be followed.
    if (app.lifetime.aborted || location.hash !== written) return
    const { destination, running, speed, style, engine, following } = player.state
    const { timeline } = destination
    const address = `#${soupLink(player.state.settings, {
      speed,
      paused: !running,
      generation: running || isDrawing(timeline) ? undefined : destination.generation,
      twin: soupBehind(destination) && twinAt(destination),
      engine: engine.choice === 'auto' ? undefined : engine.choice,
      palette: style.palette === 'ember' ? undefined : style.palette,
      styling: stylingIn(style),
      follow: following === 'off' || app.isWatching ? undefined : following,
      watch: app.isWatching,
      tour: app.isWatching && app.tours,
      controls: controls && undefined,
    })}${isDrawing(timeline) ? `&board=${autosave.currentId}` : ''}`
    if (address === written) return
    // Changing the address keeps the browser busy for longer than a short step takes, so it waits for one to end.
    if (player.state.isBusy && !isOverdue)
      return void (overdue ??= setTimeout(() => ((overdue = undefined), write(true)), SHORT_STEP_MS))
    writes = writes.filter((ms) => performance.now() - ms < WRITE_WINDOW_MS)
    clearTimeout(retry)
    if (writes.length >= MAX_WRITES) return void (retry = setTimeout(() => write(true), 300))
    writes.push(performance.now())
    history.replaceState(null, '', address)
    written = location.hash
  }

  const follow = async (): Promise<void> => {
    const [address, { origin }] = [location.hash, player.state.timeline]
    const id = boardIn(address)
    try {
      const link = await player.files.readLink(address, origin.world.rule)
      // The browser's Back button leads to the address of an earlier drawing.
      if (id && id !== boardIn(written)) await restore(app, autosave, id)
      else await followLink(app, link, DEFAULT_SOUP.seed, id !== undefined)
      if (player.state.timeline.origin !== origin) offerUndo(app, 'The link has replaced your board.')
      await followModes(app, address)
    } finally {
      written = address
      write()
    }
  }

  for (const signal of [player.changed, app.modeChanged]) signal.listen(() => write())
  addEventListener('hashchange', () => app.attempt(follow), { signal: app.lifetime })
  write()
}
