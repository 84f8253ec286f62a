// The pattern files that the user has added to the library, for as long as the page is open.
import { CapacityError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { isZip } from '../../formats/files/file-kind.ts'
import { isPatternPath, ruleNameIn } from '../../formats/files/file-name.ts'
import { checkFileSize, MAX_ZIP_ENTRIES } from '../../formats/limits.ts'
import { App } from '../app/app.ts'
import type { CollectedFile } from '../app/features.ts'

/** Makes the rule tables among some files known. Those in a zip of patterns belong to those patterns. */
export function addTables(app: App, files: readonly CollectedFile[]): void {
  const hasPatterns = files.some(({ path, tableBeside }) => tableBeside && !ruleNameIn(path))
  for (const { path, read, tableBeside } of files) {
    const name = ruleNameIn(path)
    if (name) app.files.addTable(name, read, tableBeside && hasPatterns ? 'archived' : 'own')
  }
}

export function checkCount(count: number): void {
  if (count > MAX_ZIP_ENTRIES)
    throw new CapacityError(`That is too many files: the library holds ${formatCount(MAX_ZIP_ENTRIES)}.`)
}

export function collected(path: string, open: () => File | Promise<File>): CollectedFile {
  return { path, read: async () => bytesOf(await open()), size: async () => (await open()).size }
}

export async function filesInZip(zip: File): Promise<CollectedFile[]> {
  const { listZip, tableBeside } = await import('../../formats/files/archive.ts')
  return (await listZip(zip)).map((entry) => ({
    ...entry,
    size: async () => entry.size,
    tableBeside: (name) => tableBeside(entry, name),
  }))
}

/** Files that were chosen one by one are taken whatever their names, and a zip among them is listed. */
export async function filesChosen(files: readonly File[]): Promise<CollectedFile[]> {
  const listed = async (file: File): Promise<CollectedFile[]> =>
    (await isZip(file)) ? filesInZip(file) : [collected(file.name, () => file)]
  // A zip that cannot be listed stays in the library, marked with the reason.
  const refused = ({ name }: File, error: unknown): CollectedFile[] => [
    collected(name, () => Promise.reject(error)),
  ]
  return (
    await Promise.all(files.map((file) => listed(file).catch((error: unknown) => refused(file, error))))
  ).flat()
}

/** Walks dropped folders. No file is read until it is wanted. */
export async function filesInFolders(
  roots: readonly FileSystemEntry[],
  signal: AbortSignal,
): Promise<CollectedFile[]> {
  const entries = [...roots]
  for (const entry of entries) {
    if (!entry.isDirectory) continue
    const reader = (entry as FileSystemDirectoryEntry).createReader()
    // A reader gives a folder in batches, and then an empty one.
    for (let known = -1; known !== entries.length;) {
      known = entries.length
      entries.push(
        ...(await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))),
      )
      signal.throwIfAborted()
      checkCount(entries.length)
    }
  }
  return entries
    .filter((entry) => entry.isFile && isPatternPath(entry.fullPath))
    .map((entry) =>
      collected(
        entry.fullPath.slice(1),
        () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      ),
    )
}

export async function bytesOf(file: File): Promise<Uint8Array> {
  checkFileSize(file.size)
  return new Uint8Array(await file.arrayBuffer())
}
