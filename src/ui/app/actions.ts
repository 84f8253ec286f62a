// What several controls do alike.
import { clamp } from '../../core/bits.ts'
import { InputError, StateLossError } from '../../core/errors.ts'
import { LIFE } from '../../core/rule.ts'
import type { RulePreset } from '../../core/rules/presets.ts'
import type { SoupOptions, SoupSettings } from '../../core/settings.ts'
import type { Document } from '../../document/document.ts'
import { isDrawing } from '../../document/timeline.ts'
import type { Still } from '../../view/capture/stills.ts'
import { download } from '../kit/dom.ts'
import type { App } from './app.ts'

export function randomSeed(): string {
  const pick = (letters: string): string => letters[Math.floor(Math.random() * letters.length)]
  return Array.from({ length: 4 }, () => pick('bdfgklmnprstvz') + pick('aeiou')).join('')
}

/** A soup in place of whatever is on the board. A function gives its options from the settings, when its turn comes. */
export async function makeSoup(
  app: App,
  options: SoupOptions | ((settings: SoupSettings) => SoupOptions),
  isSuggested = false,
): Promise<void> {
  const { session, files } = app
  await app.send(async () => ({
    type: 'soup',
    isSuggested,
    options: await files.withNamedRule(typeof options === 'function' ? options(session.settings) : options),
  }))
  app.notices.dismissErrors()
  offerUndo(app, 'A soup has replaced your board.')
}

export function nudgeDensity(app: App, by: number): Promise<void> {
  return makeSoup(app, ({ density }) => ({ density: clamp(Math.round((density + by) * 1000) / 1000, 0, 1) }))
}

/** A rule with the density that shows it off. Life has the user's own. */
export function optionsFor({ session }: App, { rule, density }: RulePreset): SoupOptions {
  return { rule, density: rule === LIFE.name ? session.preferences.value.density : density }
}

/** Changes the rule, size or edges. If that would delete some of a drawing's cells, the user is asked first. */
export async function changeWorld(
  app: App,
  options: SoupOptions | ((settings: SoupSettings) => SoupOptions),
  dropsStates = false,
): Promise<void> {
  const { session, files, notices } = app
  try {
    await app.send(async () => ({
      type: 'world',
      dropsStates,
      options: await files.withNamedRule(typeof options === 'function' ? options(session.settings) : options),
    }))
    notices.dismissErrors()
  } catch (error) {
    if (!(error instanceof StateLossError)) throw error
    app.refusals.value++
    notices.error(error, {
      actions: [['Delete them', () => app.attempt(() => changeWorld(app, options, true))]],
      holds: app.whileUnchanged(),
    })
  }
}

/** Pauses and goes to a generation. The latest request wins. */
export async function goTo(app: App, generation: bigint): Promise<void> {
  const request = {}
  latestSeeks.set(app, request)
  app.session.setRunning(false)
  if (app.session.isBusy) await app.send(() => null)
  if (latestSeeks.get(app) !== request) return
  await app.session.dispatch({ type: 'seek', generation }).finally(() => app.viewer.drawn())
}

const latestSeeks = new WeakMap<App, object>()

/** If the document that has just been replaced `matters`, says so, with a button that goes back to it whatever is done next. */
export function offerUndo(app: App, message: string, matters: (left: Document) => boolean = isDrawing): void {
  const { session } = app
  const left = session.undoStack.value.undo.at(-1)
  if (!left || !matters(left)) return
  const holds = (): boolean => session.undoStack.value.undo.includes(left)
  const goBack = async (): Promise<void> => {
    while (holds()) await app.send({ type: 'undo' })
  }
  app.notices.show(message, { actions: [['Undo', () => app.attempt(goBack)]], holds })
}

export function saveStill(app: App, { png, name, carriesRun }: Still): void {
  download(png, name)
  warnIfBare(app, carriesRun)
}

export function warnIfBare(app: App, carriesRun: boolean): void {
  if (!carriesRun)
    app.warn(
      'This picture does not carry its board: the cells are too many, and no seed gives them. Save a pattern file to keep them.',
    )
}

/** Puts text or a PNG on the clipboard. It takes a promise, because Safari allows the write only during the click. */
export async function copyToClipboard(
  type: 'text/plain' | 'image/png',
  content: Promise<string | Uint8Array>,
): Promise<void> {
  const blob = content.then((data) => new Blob([data as BlobPart], { type }))
  try {
    await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ [type]: blob })])])
  } catch (error) {
    await blob
    throw new InputError('The browser did not allow copying to the clipboard.', { cause: error })
  }
}
