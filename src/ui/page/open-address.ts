import { InputError, isCancellation, messageOf } from '../../core/errors.ts'
import { minBig } from '../../core/rect.ts'
import { DEFAULT_SOUP, withOptions } from '../../core/settings.ts'
import type { Document } from '../../document/document.ts'
import { firstGeneration } from '../../document/timeline.ts'
import { defaultEdges } from '../../engines/catalogue.ts'
import type { Modes } from '../../formats/saved/fields.ts'
import type { Link } from '../../formats/saved/link-reader.ts'
import { hasBoard, linkedDocument, modesIn, soupLink } from '../../formats/saved/link.ts'
import type { Card } from '../../storage/store.ts'
import { prefersReducedMotion } from '../../view/reduced-motion.ts'
import { randomSeed } from '../app/actions.ts'
import { App } from '../app/app.ts'
import { startWatching } from '../watch/start.ts'

/**
 * Opens an address: the autosave that it names or that the tab `remembers`, or else its link's board. It resolves once the
 * board is in place, which may be before that has reached its generation.
 */
export async function openAddress(app: App, address: string, remembered?: string): Promise<void> {
  const { session, files, notices } = app
  const { board, engine = 'auto', paused } = modesIn(address)
  const id = remembered ?? board
  const saved = id ? await loadAutosave(app, id) : null
  const reading = files.readLink(address, (saved?.document ?? session.timeline).origin.world.rule)
  const link = saved ? await reading.catch(() => null) : await reading
  // The address is written at once and the autosave a moment later, so a soup's address may be the newer.
  const isSaved = saved && (!link || link.modes.board || !hasBoard(link) || isSoupOf(link, saved.document))
  const defaults = { ...DEFAULT_SOUP, edges: defaultEdges(link?.modes.engine) }
  let doc = saved?.document
  if (!isSaved) {
    // An address that names an autosave gives the same cells only if it has them packed.
    const isMissing = link!.modes.board !== undefined && !link!.pattern && !link!.edits
    const given = isMissing ? { ...link!, soup: {}, fields: {} } : link!
    doc = linkedDocument(given, hasBoard(given) ? defaults : { ...defaults, seed: randomSeed() })
    if (isMissing && saved === null)
      notices.show(
        'The board that this address names is not in this browser. Use “Copy link” to share one.',
        { sticky: true },
      )
  }
  const wasRunning = session.running
  session.setRunning(false)
  await app
    .send({ type: 'open', document: { ...doc!, generation: generationAtHand(doc!) }, engine })
    .catch((error: unknown) => {
      session.setRunning(wasRunning)
      throw error
    })
  const speed = link?.fields.speed ?? doc!.speed
  if (speed && doc!.origin.soup) session.setSpeed(speed)
  else if (speed) session.present({ speed })
  await app.viewer.drawn()
  // This shows its progress, and can be cancelled.
  app.attempt(() => session.dispatch({ type: 'seek', generation: doc!.generation }))
  const runs =
    address.length > 1 || !saved
      ? paused === false || (!paused && !prefersReducedMotion())
      : saved.card.running && !prefersReducedMotion()
  session.setRunning(runs)
}

/** Does what an address says about watching and following. */
export async function applyModes(app: App, { watch, tour = app.tours.value, follow }: Modes): Promise<void> {
  app.tours.value = tour
  if (follow) app.follower.follow(follow)
  if (watch) await startWatching(app)
}

/** Null if there is none, and undefined if it cannot be read, which the user is told. */
async function loadAutosave(
  { autosave, notices }: App,
  id: string,
): Promise<{ document: Document; card: Card } | null | undefined> {
  try {
    return (await autosave?.load(id)) ?? null
  } catch (error) {
    if (!isCancellation(error))
      notices.error(
        new InputError(`The saved board was not opened, and has been left as it is. ${messageOf(error)}`),
      )
    return undefined
  }
}

function isSoupOf(link: Link, { origin: { soup } }: Document): boolean {
  return (
    soup !== undefined && !link.pattern && soupLink(withOptions(DEFAULT_SOUP, link.soup)) === soupLink(soup)
  )
}

/** The generation that a document can show without running. */
function generationAtHand(doc: Document): bigint {
  return minBig(doc.generation, doc.checkpoint?.generation ?? firstGeneration(doc))
}
