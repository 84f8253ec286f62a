// Opens the files and text that the user brings.
import { clamp } from '../../core/bits.ts'
import { InputError, messageOf, prefaced, quote } from '../../core/errors.ts'
import { ruleOf, type Scene } from '../../core/scene.ts'
import { ruleNameIn } from '../../formats/files/file-name.ts'
import { checkFileSize } from '../../formats/limits.ts'
import { isWorkedOn } from '../../core/timeline.ts'
import { offerUndo } from '../shell/actions.ts'
import type { App } from '../shell/app.ts'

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

export async function openFiles(app: App, files: readonly File[]): Promise<void> {
  const patterns = files.length > 1 ? files.filter(({ name }) => !ruleNameIn(name)) : files
  if (patterns.length !== 1)
    return files.length > 0 ? (await app.sheets.open('library')).addFiles(files) : undefined
  for (const file of files.filter((each) => each !== patterns[0]))
    app.player.files.shelve(ruleNameIn(file.name)!, () => bytesOf(file))
  await openFile(app, patterns[0])
}

/** While drawing, pasted text floats over the board. Otherwise it opens as a board of its own. */
export async function openText(app: App, text: string): Promise<void> {
  const scene = await app.player.files.read(text)
  if (app.drawing.current && scene.pattern && !/^\s*@RULE/.test(text))
    (await app.drawing.get('editor')).float(scene.pattern)
  else await openScene(app, scene)
}

export async function pasteFromClipboard(app: App, fallback?: string): Promise<void> {
  const text = (await navigator.clipboard?.readText().catch(() => '')) || fallback
  if (!text)
    throw new InputError(
      'The clipboard is empty, or the browser did not let Simmer read it. Try Ctrl+V or ⌘V.',
    )
  await openText(app, text)
}
