import { DEFAULT_SOUP, type SoupSettings, withOptions } from '../../core/settings.ts'
import { type Link, soupLink } from '../../formats/saved/link.ts'
import type { Player } from '../../player/player.ts'
import { isDrawing } from '../../player/history/timeline.ts'
import type { App } from '../shell/app.ts'

/**
 * Does what a link says, and resolves once its board is in place, which may be before it has reached its generation.
 * What a link leaves out of a soup takes the default, so it means the same everywhere. `seed` is for a link with no soup.
 */
export async function followLink(
  { player }: App,
  link: Link,
  seed: string,
  isOwnDrawing = false,
): Promise<void> {
  const { session, playback } = player
  const { pattern, generation, viewpoint, palette, speed, paused, engine } = link
  const isFirst = !session.run
  const hasSoup = Object.keys(link.soup).length > 0
  const edges = engine === 'hashlife' ? 'unbounded' : DEFAULT_SOUP.edges
  const soup = withOptions({ ...DEFAULT_SOUP, edges, ...(!hasSoup && { seed }) }, link.soup)
  // Editing only the speed or palette in the address of a drawing, or of a running soup, does not replace it.
  const isShownAlready = (): boolean =>
    isSoupOf(link, player.settings) &&
    (isDrawing(session.run.timeline) ? isOwnDrawing : playback.running && !paused)
  const keepsBoard = !isFirst && !pattern && (!hasSoup || isShownAlready())

  const before = { running: playback.running, preference: session.preference }
  player.interrupt()
  if (paused) playback.setRunning(false)
  try {
    if (!keepsBoard) {
      session.preference = engine
      // A link's cells are the board at the link's generation. A soup has to be run up to it.
      const at = pattern ? (generation ?? pattern.generation) : 0n
      await player.open(
        pattern ? { generation: at, pattern: { ...pattern, generation: at } } : { generation: at, soup },
      )
    } else if (engine && engine !== session.preference) await player.setEngine(engine)
  } catch (error) {
    session.preference = before.preference
    playback.setRunning(before.running)
    throw error
  }
  if (palette) session.stage.setPalette(palette)
  if (viewpoint) player.look(viewpoint)
  playback.setSpeed(speed ?? playback.speed)
  if (paused === false) playback.setRunning(true)
  if (generation !== undefined) await catchUp(player, generation)
}

/** Sets off for a generation once the first frame is drawn. The journey shows its progress, and can be cancelled. */
export async function catchUp(player: Player, generation: bigint): Promise<void> {
  await player.session.stage.flush()
  player.seek(generation).catch((error: unknown) => player.session.report(error))
}

export function isSoupOf(link: Link, soup: SoupSettings): boolean {
  return soupLink(withOptions(DEFAULT_SOUP, link.soup)) === soupLink(soup)
}
