// The pattern files that the user has added to the library, for as long as the page is open.
import { CapacityError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { isPatternPath, listZip, MAX_ZIP_BYTES, MAX_ZIP_ENTRIES } from '../../formats/files/archive.ts'
import { checkFileSize, formatMib } from '../../formats/limits.ts'

export interface CollectedFile {
  readonly path: string
  readonly read: () => Promise<Uint8Array>
}

export function checkCount(count: number): void {
  if (count > MAX_ZIP_ENTRIES)
    throw new CapacityError(`That is too many files: the library holds ${formatCount(MAX_ZIP_ENTRIES)}.`)
}

export async function filesInZip(zip: File): Promise<CollectedFile[]> {
  if (zip.size > MAX_ZIP_BYTES)
    throw new CapacityError(`The zip archive is larger than the limit of ${formatMib(MAX_ZIP_BYTES)}.`)
  return listZip(new Uint8Array(await zip.arrayBuffer())).map((entry) => ({
    path: entry.path,
    read: async () => entry.read(),
  }))
}

export function collected(path: string, open: () => File | Promise<File>): CollectedFile {
  const read = async (): Promise<Uint8Array> => {
    const file = await open()
    checkFileSize(file.size)
    return new Uint8Array(await file.arrayBuffer())
  }
  return { path, read }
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
