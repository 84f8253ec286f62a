// Files and text that arrive by picker, drop or paste.
import { clamp } from '../../core/bits.ts'
import { InputError, messageOf, prefaced, quote } from '../../core/errors.ts'
import { ruleOf, type Scene } from '../../core/scene.ts'
import { ruleNameIn } from '../../formats/files/file-name.ts'
import { checkFileSize } from '../../formats/limits.ts'
import { isWorkedOn } from '../../core/timeline.ts'
import { offerUndo } from '../shell/actions.ts'
import type { App } from '../shell/app.ts'
import { el, isTextEntry } from '../kit/dom.ts'

const MIDDLE_PASTE_MS = 500

/** Shows a scene that the user chose, at a speed that suits it: light takes about a second to cross the pattern. */
export async function openScene(app: App, scene: Scene, fallbackName?: string): Promise<void> {
  const { player } = app
  const pattern = scene.pattern && { ...scene.pattern, name: scene.pattern.name ?? fallbackName }
  player.interrupt()
  // A saved moment is something to look at, and would be gone at once if it ran on.
  if (scene.viewpoint) player.setRunning(false)
  await player.open({ ...scene, pattern })
  const { bounds } = player.state.counted
  if (bounds && !player.state.timeline.origin.soup) {
    const side = Math.max(Number(bounds.width), Number(bounds.height))
    app.player.borrowSpeed(Number(clamp(side, 8, 1e6).toPrecision(1)))
  }
  const { origin } = player.state.timeline
  const holds = (): boolean => player.state.timeline.origin === origin
  for (const warning of pattern?.warnings ?? []) app.notices.show(warning, { sticky: true, holds })
  offerUndo(app, 'This has replaced your drawing.', isWorkedOn)
}

/** Fits the view again, once the board has taken the size that an opened or closed sheet leaves it. */
export async function refit({ player }: App): Promise<void> {
  // The new size is measured after the first frame's callbacks.
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame)
  player.navigator.fit()
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  checkFileSize(file.size)
  return new Uint8Array(await file.arrayBuffer())
}

/** The last file that was refused for want of a rule table. It opens when that comes. */
const refused = new WeakMap<App, { file: File; reason: string }>()

async function openFile(app: App, file: File): Promise<void> {
  const { isZip } = await import('../../formats/files/file-kind.ts')
  try {
    if (await isZip(file)) return await (await app.sheets.open('library')).addZip(file)
    const scene = await app.player.files.read(await bytesOf(file))
    const waiting = refused.get(app)
    refused.delete(app)
    if (!scene.pattern?.cells.root && waiting?.reason.includes(` ${ruleOf(scene).name}.rule`))
      return await openFile(app, waiting.file)
    await openScene(app, scene, file.name)
    if (!scene.viewpoint && !app.isCompact && (scene.pattern?.author || scene.pattern?.comments?.length))
      await app.sheets.open('about').then(() => refit(app))
  } catch (error) {
    if (/needs the file/.test(messageOf(error))) refused.set(app, { file, reason: messageOf(error) })
    throw prefaced(`${quote(file.name)} was not opened.`, error)
  }
}

async function openFiles(app: App, files: readonly File[]): Promise<void> {
  const patterns = files.length > 1 ? files.filter(({ name }) => !ruleNameIn(name)) : files
  if (patterns.length !== 1)
    return files.length > 0 ? (await app.sheets.open('library')).addFiles(files) : undefined
  for (const file of files.filter((each) => each !== patterns[0]))
    app.player.files.shelve(ruleNameIn(file.name)!, () => bytesOf(file))
  await openFile(app, patterns[0])
}

/** While drawing, pasted text floats over the board. Otherwise it opens as a board of its own. */
async function openText(app: App, text: string): Promise<void> {
  const scene = await app.player.files.read(text)
  if (app.drawing.current && scene.pattern && !/^\s*@RULE/.test(text))
    (await app.drawing.get('editor')).float(scene.pattern)
  else await openScene(app, scene)
}

export function pickFiles(app: App): void {
  pick(app, { multiple: true }, (files) => openFiles(app, files))
}

/** Opens the system's picker. The input is attached, because iOS collects one that is not before it fires. */
export function pick(
  app: App,
  kind: { multiple?: boolean; webkitdirectory?: boolean },
  use: (files: File[]) => unknown,
): void {
  app.root.querySelector('input[type=file]')?.remove()
  const input = app.root.appendChild(el('input', { type: 'file', hidden: true, ...kind }))
  input.onchange = () => app.attempt(() => use([...(input.files ?? [])]))
  input.click()
}

export async function pasteFromClipboard(app: App, fallback?: string): Promise<void> {
  const text = (await navigator.clipboard?.readText().catch(() => '')) || fallback
  if (!text)
    throw new InputError(
      'The clipboard is empty, or the browser did not let Simmer read it. Try Ctrl+V or ⌘V.',
    )
  await openText(app, text)
}

/** `scope` is the window for Simmer's own page, and the root element when embedded. */
export function acceptDropsAndPastes(app: App, scope: GlobalEventHandlers & EventTarget): void {
  const options = { signal: app.lifetime }
  const receive = (event: Event, data: DataTransfer | null): void => {
    if (!data || (isTextEntry(event.target) && data.files.length === 0)) return
    event.preventDefault()
    // A transfer is emptied when its event ends.
    const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry?.() ?? [])
    const [files, text] = [[...data.files], data.getData('text/plain')]
    app.attempt(async () => {
      if (entries.some((entry) => entry.isDirectory))
        await (await app.sheets.open('library')).addFolders(entries)
      else if (files.length > 0) await openFiles(app, files)
      else if (text) await openText(app, text)
    })
  }
  scope.addEventListener('dragover', (event) => event.preventDefault(), options)
  scope.addEventListener('drop', (event) => receive(event, event.dataTransfer), options)
  // On Linux the middle button pastes, and here it pans.
  let middleMs = -Infinity
  scope.addEventListener('pointerup', ({ button, timeStamp }) => button === 1 && (middleMs = timeStamp), {
    ...options,
    capture: true,
  })
  scope.addEventListener('keydown', () => (middleMs = -Infinity), { ...options, capture: true })
  scope.addEventListener(
    'paste',
    (event) => event.timeStamp - middleMs > MIDDLE_PASTE_MS && receive(event, event.clipboardData),
    options,
  )
}
