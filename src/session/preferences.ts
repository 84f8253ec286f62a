// The user's own choices for soups. A pattern's board and speed, or a density that suits a rule, only lie over these.
import { LIFE } from '../core/rule.ts'
import { type SoupChoice, type SoupSettings, withOptions, withWorld } from '../core/settings.ts'
import { type Document, soupDocument } from '../document/document.ts'

export interface Preferences {
  readonly lastSoup: SoupSettings
  readonly density: number
  readonly speed: number
}

export interface SoupCommand {
  readonly type: 'soup'
  /** Those left out keep their current value. */
  readonly options?: SoupChoice
  /** The density is one that suits the rule, and not the user's own. */
  readonly isSuggested?: boolean
  /** After a pattern on the plane, the soup stays there. Otherwise it goes back to the last soup's board. */
  readonly keepsBoard?: boolean
  /** While a slider is dragged, each soup `continues` the last, and they are undone together. */
  readonly continues?: boolean
}

/** Changes the rule, size or edges. A drawing keeps its cells, and a soup starts again. */
export interface WorldCommand {
  readonly type: 'world'
  readonly options: SoupChoice
  readonly dropsStates?: boolean
}

/** What the panel shows for a document. */
export function settingsOf({ origin }: Document, { lastSoup }: Preferences): SoupSettings {
  return origin.soup ?? withWorld(lastSoup, origin.world)
}

/** The soup that takes a document's place. One of the same shape keeps the view. */
export function soupAfter(
  doc: Document,
  { options, keepsBoard }: SoupCommand,
  preferences: Preferences,
): Document {
  const { soup: old, world } = doc.origin
  const { width, height, edges } = preferences.lastSoup
  const leavesPlane = !keepsBoard && !old && !world.grid && !world.strip
  const soup = withOptions(settingsOf(doc, preferences), {
    ...(leavesPlane && { width, height, edges }),
    ...options,
  })
  const shape = (each?: SoupSettings): string =>
    [each?.width, each?.height, each?.patch, each?.rule.neighbourhood].join()
  return {
    ...soupDocument(soup),
    speed: preferences.speed,
    view: shape(old) === shape(soup) ? doc.view : undefined,
  }
}

/** A density is the user's own if it is Life's, or if they chose it while their own was in force. */
export function preferencesAfter(
  preferences: Preferences,
  left: Document,
  { origin: { soup, world } }: Document,
  command?: SoupCommand | WorldCommand,
): Preferences {
  // A size that is chosen for a drawing is the user's own too.
  if (!soup)
    return command?.options?.width
      ? { ...preferences, lastSoup: withWorld(preferences.lastSoup, world) }
      : preferences
  const wasChosen =
    command?.type === 'soup' &&
    !command.isSuggested &&
    settingsOf(left, preferences).density === preferences.density
  return {
    ...preferences,
    lastSoup: soup,
    density: wasChosen || soup.rule.name === LIFE.name ? soup.density : preferences.density,
  }
}
