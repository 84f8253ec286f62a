// Opens the files and text that the user brings.
import { clamp } from '../../core/bits.ts'
import { IncompleteError, InputError, MissingTableError, prefaced, quote } from '../../core/errors.ts'
import { type Document, patternOf } from '../../document/document.ts'
import { hasWork } from '../../document/timeline.ts'
import { ruleNameIn } from '../../formats/files/file-name.ts'
import { MAX_RULE_FILE_BYTES } from '../../formats/limits.ts'
import { prefersReducedMotion } from '../../view/reduced-motion.ts'
import type { Reading } from '../../workers/files.ts'
import { offerUndo } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import { addTables, bytesOf, filesInZip } from './collection.ts'

/** Shows a document that the user chose. A pattern gets a speed that suits it: light takes about a second to cross it. */
export async function openDocument(app: App, doc: Document, fallbackName?: string): Promise<void> {
  const { session } = app
  // A saved moment is something to look at, and would be gone at once if it ran on.
  // A script's first view has a scale and no size.
  const isSavedMoment = doc.view !== undefined && !('zoom' in doc.view)
  const { startAt, autostart } = (isSavedMoment ? undefined : doc.notes) ?? {}
  if (doc.view || startAt) session.setRunning(false)
  await app.send({
    type: 'open',
    document: { ...doc, name: doc.name ?? (doc.origin.soup ? undefined : fallbackName) },
  })
  const { bounds } = session.counted
  if (bounds && !doc.origin.soup && !doc.speed) {
    const side = Math.max(Number(bounds.width), Number(bounds.height))
    session.present({ speed: Number(clamp(side, 8, 1e6).toPrecision(1)) })
  }
  offerUndo(
    app,
    'This has replaced your drawing.',
    ({ edits, isModified }) => isModified === true || hasWork(edits),
  )
  if (startAt && startAt > doc.generation) await session.dispatch({ type: 'seek', generation: startAt })
  if (autostart && !prefersReducedMotion()) session.setRunning(true)
}

/** Fits the view again, once the board has taken the size that an opened or closed sheet leaves it. */
export async function refit(app: App): Promise<void> {
  // The new size is measured after the first frame's callbacks.
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame)
  app.navigator.fit()
}

/** A file or some text that the user has brought, and what to do with it once it is read. */
export interface Arrival extends Pick<Reading, 'tableBeside'> {
  /** A file's name or path, for messages. */
  readonly name?: string
  readonly read: () => Promise<Uint8Array> | string
  readonly use: (doc: Document) => Promise<void>
}

/** The last arrival that was refused for want of a rule table. It opens when that comes. */
const waiting = new WeakMap<App, Arrival>()

/** Reads an arrival and uses it. One that is incomplete is refused with an offer to open it anyway. */
export async function receive(app: App, arrival: Arrival, lenient = false): Promise<void> {
  const { name, tableBeside } = arrival
  waiting.delete(app)
  try {
    await arrival.use(await app.files.read(await arrival.read(), { tableBeside, lenient }))
  } catch (error) {
    const refusal = name === undefined ? error : prefaced(`${quote(name, 200)} was not opened.`, error)
    if (error instanceof MissingTableError) waiting.set(app, arrival)
    if (!(error instanceof IncompleteError)) throw refusal
    app.notices.error(refusal, {
      actions: [['Open anyway', () => app.attempt(() => receive(app, arrival, true))]],
    })
  }
}

/** Call when rule tables have been added. Resolves to whether a pattern was waiting for one of them. */
export async function receiveWaiting(app: App): Promise<boolean> {
  const arrival = waiting.get(app)
  if (!arrival) return false
  try {
    await receive(app, arrival)
    app.notices.dismissErrors()
    return true
  } catch (error) {
    if (error instanceof MissingTableError) return false
    throw error
  }
}

/** A rule file gives a blank board under its rule, unless a pattern was waiting for it. */
async function openRuleFile(app: App, text: string, name?: string): Promise<void> {
  const wanted = waiting.get(app)
  const use = async (doc: Document): Promise<void> => {
    app.files.addTable(/@RULE\s+(\S+)/.exec(text)![1], () => text)
    if (wanted) waiting.set(app, wanted)
    if (!(await receiveWaiting(app))) await openDocument(app, doc, name)
  }
  await receive(app, { name, read: () => text, use })
}

async function openFile(app: App, file: File): Promise<void> {
  const { name } = file
  const start = await file.slice(0, 200).text()
  if (startsRuleFile(start) && file.size <= MAX_RULE_FILE_BYTES)
    return openRuleFile(app, await file.text(), name)
  const use = async (doc: Document): Promise<void> => {
    await openDocument(app, doc, name)
    if (!doc.view && !app.isCompact && (doc.author || doc.comments?.length))
      await app.sheets.open('about').then(() => refit(app))
  }
  const { isZip } = await import('../../formats/files/file-kind.ts')
  if (!(await isZip(file))) return receive(app, { name, read: () => bytesOf(file), use })

  const files = await filesInZip(file).catch((error: unknown) =>
    Promise.reject(prefaced(`${quote(name)} was not opened.`, error)),
  )
  const patterns = files.filter(({ path }) => !ruleNameIn(path))
  if (patterns.length !== 1) return (await app.sheets.open('library')).add(files)
  addTables(app, files)
  if (!(await receiveWaiting(app))) await receive(app, { ...patterns[0], name, use })
}

const startsRuleFile = (text: string): boolean => /^\s*@RULE\s+\S/.test(text)

export async function openFiles(app: App, files: readonly File[]): Promise<void> {
  const patterns = files.length > 1 ? files.filter(({ name }) => !ruleNameIn(name)) : files
  if (patterns.length !== 1)
    return files.length > 0 ? (await app.sheets.open('library')).addFiles(files) : undefined
  for (const file of files.filter((each) => each !== patterns[0]))
    app.files.addTable(ruleNameIn(file.name)!, () => bytesOf(file))
  await openFile(app, patterns[0])
}

/** While drawing, pasted text floats over the board. Otherwise it opens as a board of its own. */
export async function openText(app: App, text: string): Promise<void> {
  if (startsRuleFile(text)) return openRuleFile(app, text)
  const use = async (doc: Document): Promise<void> => {
    const pattern = app.drawing.current && patternOf(doc)
    return pattern ? (await app.drawing.get('editor')).float(pattern) : openDocument(app, doc)
  }
  await receive(app, { read: () => text, use })
}

export async function pasteFromClipboard(app: App, fallback?: string): Promise<void> {
  const text = (await navigator.clipboard?.readText().catch(() => '')) || fallback
  if (!text)
    throw new InputError(
      'The clipboard is empty, or the browser did not let Simmer read it. Try Ctrl+V or ⌘V.',
    )
  await openText(app, text)
}
