import { constants, createReadStream, rmSync, type Stats } from 'node:fs'
import { access, chmod, chown, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { getSystemErrorMap } from 'node:util'
import { InputError, messageOf, quote } from '../core/errors.ts'
import { checkFileSize } from '../formats/limits.ts'

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** How a FILE argument is called in messages. */
export function fileLabel(path: string): string {
  return path === '-' ? 'standard input' : quote(path, 200)
}

/** The system's reason, such as "no such file or directory", without Node's codes and paths. */
export function reasonOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error)
}

/** The bytes of a file, or of standard input for `-`. Reading stops at the size limit, so an endless pipe is refused. */
export async function readInput(path: string): Promise<Uint8Array> {
  try {
    if (path !== '-') checkFileSize((await stat(path)).size)
    const chunks: Buffer[] = []
    let size = 0
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      checkFileSize((size += chunk.length))
      chunks.push(chunk)
    }
    return Buffer.concat(chunks)
  } catch (error) {
    if (error instanceof InputError) throw error
    throw new InputError(`Cannot read ${fileLabel(path)}: ${reasonOf(error)}.`)
  }
}

export type Save = (data: Uint8Array | string) => Promise<void>

/**
 * Checks now that `path` can be written, and returns the function that writes it once the work is done.
 * The file appears whole or not at all, and a failure leaves an older one as it was.
 */
export async function prepareOutput(path: string): Promise<Save> {
  const fail = (error: unknown): never => {
    throw new InputError(`Cannot write ${fileLabel(path)}: ${reasonOf(error)}.`)
  }
  // Renaming onto a symbolic link would replace the link and not the file it names.
  const target = await realpath(path).catch(() => path)
  const existing = await stat(target).catch((error) => (error.code === 'ENOENT' ? null : fail(error)))
  if (existing?.isDirectory() || /[\\/]$/.test(path)) fail('it is a directory')
  if (existing) await access(target, constants.W_OK).catch(fail)
  if (existing && !existing.isFile()) return (data) => writeFile(target, data).catch(fail)

  await access(dirname(target), constants.W_OK).catch(fail)
  return (data) => replaceFile(target, data, existing).catch(fail)
}

/** Writes a draft beside the file, and renames that over it. An `older` file keeps its mode and owner. */
async function replaceFile(path: string, data: Uint8Array | string, older: Stats | null): Promise<void> {
  const draft = join(dirname(path), `.simmer-${crypto.randomUUID()}`)
  const interrupt = (signal: NodeJS.Signals): void => {
    rmSync(draft, { force: true })
    process.kill(process.pid, signal)
  }
  for (const signal of ENDING_SIGNALS) process.once(signal, interrupt)
  try {
    // `writeFile` goes on after a short write, and some file systems report a full disk only at the flush.
    await writeFile(draft, data, { flag: 'wx', flush: true, mode: older?.mode })
    if (older) {
      // Only root may give a file away, and anyone else still gets the file.
      await chown(draft, older.uid, older.gid).catch(() => {})
      await chmod(draft, older.mode)
    }
    await rename(draft, path)
  } finally {
    await rm(draft, { force: true })
    for (const signal of ENDING_SIGNALS) process.off(signal, interrupt)
  }
}

/** `prepareOutput` for a table, which `what` names in the message. */
export async function prepareCsv(what: string, path: string): Promise<Save> {
  if (/\.csv$/i.test(path)) return prepareOutput(path)
  throw new InputError(`A ${what} is saved as CSV, so the name ${quote(path, 200)} must end in .csv.`)
}
