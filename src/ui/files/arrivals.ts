// Listens for files and text that arrive by picker, drop or paste.
import { el, isTextEntry } from '../kit/dom.ts'
import type { App } from '../app/app.ts'

const MIDDLE_PASTE_MS = 500

const opening = (): Promise<typeof import('./opening.ts')> => import('./opening.ts')

export function pickFiles(app: App): void {
  pick(app, { multiple: true }, async (files) => (await opening()).openFiles(app, files))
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
      else if (files.length > 0) await (await opening()).openFiles(app, files)
      else if (text) await (await opening()).openText(app, text)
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
