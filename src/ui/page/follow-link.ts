import { DEFAULT_SOUP, type SoupSettings, withOptions } from '../../core/settings.ts'
import { type Link, modesIn, soupLink, startOfLink } from '../../formats/saved/link.ts'
import { defaultEdges } from '../../player/state.ts'
import { isDrawing, twinAt } from '../../core/timeline.ts'
import type { App } from '../shell/app.ts'
import { startWatching } from '../watch/start.ts'

/**
 * Does what a link says, and resolves once its board is in place, which may be before it has reached its generation.
 * What a link leaves out of a soup takes the default, so it means the same everywhere. `seed` is for a link with no soup.
 */
export async function followLink(app: App, link: Link, seed: string, isOwnDrawing = false): Promise<void> {
  const { player } = app
  const { pattern, generation, viewpoint, palette, styling, speed, paused, engine } = link
  const isFirst = !player.state.hasBoard
  const hasSoup = Object.keys(link.soup).length > 0
  const edges = defaultEdges(engine)
  const soup = withOptions({ ...DEFAULT_SOUP, edges, ...(!hasSoup && { seed }) }, link.soup)
  // Editing only the speed or palette in the address of a drawing, or of a running soup, does not replace it.
  const isShownAlready = (): boolean =>
    isSoupOf(link, player.state.settings) &&
    (isDrawing(player.state.timeline) ? isOwnDrawing : player.state.running && !paused)
  const twin = twinAt(player.state)
  const isNewTwin = link.twin && (link.twin.x !== twin?.x || link.twin.y !== twin.y)
  const keepsBoard = !isFirst && !pattern && !isNewTwin && (!hasSoup || isShownAlready())

  const before = player.state
  player.interrupt()
  if (paused) player.setRunning(false)
  try {
    if (!keepsBoard) await player.open(startOfLink(link, soup), engine ?? 'auto')
    else if (engine && engine !== before.engine.choice) await player.setEngine(engine)
  } catch (error) {
    player.setRunning(before.running)
    throw error
  }
  player.restyle({ ...(palette && { palette, colours: undefined }), ...styling })
  if (viewpoint) player.navigator.look(viewpoint)
  if (speed) player.setSpeed(speed)
  if (paused === false) player.setRunning(true)
  if (generation !== undefined) await catchUp(app, generation)
}

/** Sets off for a generation once the first frame is drawn. The journey shows its progress, and can be cancelled. */
export async function catchUp(app: App, generation: bigint): Promise<void> {
  await app.player.drawn()
  app.attempt(() => app.player.seek(generation))
}

/** Does what an address says about watching and following, which holds for a restored board as for a link's. */
export async function followModes(app: App, address: string): Promise<void> {
  const { watch, tour = app.tours, follow } = modesIn(address)
  app.tours = tour
  if (follow) app.player.follow(follow)
  if (watch) await startWatching(app)
}

export function isSoupOf(link: Link, soup: SoupSettings): boolean {
  return soupLink(withOptions(DEFAULT_SOUP, link.soup)) === soupLink(soup)
}
