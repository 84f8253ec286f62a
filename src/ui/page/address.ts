import { computed, signal } from '@preact/signals-core'
import { DEFAULT_SPEED, parseStyle } from '../../core/settings.ts'
import { styleOf } from '../../core/style.ts'
import { versionOf } from '../../document/document.ts'
import { firstGeneration } from '../../document/timeline.ts'
import type { Link } from '../../formats/saved/link-reader.ts'
import {
  boardParameters,
  documentLink,
  mayFitLink,
  modesIn,
  needsNoPacking,
  writeLink,
} from '../../formats/saved/link.ts'
import { watch } from '../../session/watch.ts'
import { Autosave } from '../../storage/autosave.ts'
import { offerUndo } from '../app/actions.ts'
import { App } from '../app/app.ts'
import { applyModes, openAddress } from './open-address.ts'

/** Browsers refuse more than about a hundred changes of address in half a minute. */
const [MAX_WRITES, WRITE_WINDOW_MS] = [15, 5000]
/** Changing the address keeps the browser busy for longer than a short step takes, so it waits this long for one to end. */
const SHORT_STEP_MS = 400
/** Edits are packed once they have stopped coming for this long. */
const PACK_AFTER_MS = 250

/** Keeps the address and the board in step, whichever of them changes. */
export function keepAddress(app: App, autosave: Autosave, controls: boolean): void {
  const { session } = app
  const address = computed(addressFor(app, autosave, controls))
  let writes: number[] = []
  let timer: ReturnType<typeof setTimeout> | undefined
  let written = location.hash
  const write = (mayWait = true): void => {
    // An address that the user has just changed is about to be followed.
    if (app.lifetime.aborted || location.hash !== written || address.value === written) return
    writes = writes.filter((ms) => performance.now() - ms < WRITE_WINDOW_MS)
    if ((mayWait && session.isBusy) || writes.length >= MAX_WRITES)
      return void (timer ??= setTimeout(() => ((timer = undefined), write(false)), SHORT_STEP_MS))
    writes.push(performance.now())
    history.replaceState(null, '', address.value)
    written = location.hash
  }
  const follow = async (): Promise<void> => {
    const [wanted, { origin }] = [location.hash, session.timeline]
    try {
      const parameters = boardParameters(wanted)
      const isSameBoard =
        parameters === boardParameters(written) && modesIn(wanted).board === modesIn(written).board
      if (isSameBoard || (parameters === '' && !modesIn(wanted).board))
        await adjust(app, await app.files.readLink(wanted, origin.world.rule), isSameBoard)
      // A change to the cells' parameters is a new board, though the address still names the old one's autosave.
      else
        await openAddress(
          app,
          modesIn(wanted).board === modesIn(written).board ? wanted.replace(/&board=\w+/, '') : wanted,
        )
      if (session.timeline.origin !== origin) offerUndo(app, 'The link has replaced your board.')
      await applyModes(app, modesIn(wanted))
    } finally {
      written = wanted
      write()
    }
  }
  watch(
    () => [address.value, session.isBusy],
    () => write(),
  )
  addEventListener('hashchange', app.latest(follow), { signal: app.lifetime })
  write()
}

/** Follows a link that leaves the board in place. One that `isWhole` also sets what it leaves out. */
async function adjust(
  app: App,
  { fields, modes: { engine, paused }, warnings }: Link,
  isWhole: boolean,
): Promise<void> {
  const { session } = app
  const {
    generation = isWhole && paused ? firstGeneration(session.timeline) : undefined,
    view,
    speed,
    palette,
  } = fields
  if (engine) await app.send({ type: 'engine', engine })
  session.present(
    isWhole ? styleOf(fields) : { ...(palette && { colours: undefined }), ...parseStyle(fields) },
  )
  if (view) app.navigator.look(view)
  if (speed) session.setSpeed(speed)
  if (paused !== undefined) session.setRunning(!paused)
  for (const warning of warnings) app.warn(warning)
  if (generation !== undefined) app.attempt(() => app.send({ type: 'seek', generation }))
}

/**
 * Returns a function that gives the address. A board that is more than a soup names its autosave, and has its cells
 * packed as soon as they can be. While they are not, the address has no board of its own, so it never gives other cells.
 */
function addressFor(
  { session, tasks, follower, isWatching, tours }: App,
  autosave: Autosave,
  controls: boolean,
): () => string {
  const content = computed(() => versionOf(session.destination))
  const packed = signal<{ content: string; parameters: Record<string, string | undefined> | null } | null>(
    null,
  )
  let timer: ReturnType<typeof setTimeout> | undefined
  const pack = async (): Promise<void> => {
    const doc = session.destination
    if (!needsNoPacking(doc) && mayFitLink(doc))
      packed.value = {
        content: versionOf(doc),
        parameters: await tasks.run((worker) => worker.packLink(doc)),
      }
  }
  content.subscribe(() => {
    clearTimeout(timer)
    // Without its cells, the address still names the autosave.
    timer = setTimeout(() => pack().catch(() => {}), PACK_AFTER_MS)
  })
  return () => {
    const doc = session.destination
    const { following } = follower
    const extras = {
      view: undefined,
      speed: doc.speed ?? DEFAULT_SPEED,
      generation: session.running ? undefined : doc.generation,
      paused: !session.running,
      engine: session.runs.choice.value,
      follow: following === 'off' || isWatching.value ? undefined : following,
      watch: isWatching.value,
      tour: isWatching.value && tours.value,
      controls: controls && undefined,
    }
    if (needsNoPacking(doc)) return `#${documentLink(doc, extras)}`
    const parameters = packed.value?.content === content.value ? packed.value.parameters : null
    // An autosave that has failed would be out of date.
    const board = parameters && autosave.problem.value ? undefined : autosave.currentId
    return `#${parameters ? documentLink(doc, { ...extras, board }, parameters) : writeLink({}, { ...doc, ...extras, board })}`
  }
}
