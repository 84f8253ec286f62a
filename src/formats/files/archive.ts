// Zip archives of patterns. Only the directory, any inner zips and the files that are asked for are read from the disk.
import {
  BlobReader,
  type FileEntry,
  Uint8ArrayWriter,
  ZipReader,
} from '@zip.js/zip.js/lib/zip-core-custom.js'
import { CapacityError, InputError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { periodicYield } from '../../core/time.ts'
import { checkFileSize, formatMib, MAX_ZIP_BYTES, MAX_ZIP_ENTRIES } from '../limits.ts'
import type { Bytes } from './bytes.ts'
import { isPatternPath, ruleNameIn } from './file-name.ts'
import { cleanNote } from './text.ts'

export interface ZipEntry {
  readonly path: string
  /** In bytes, once unpacked. A file that turns out larger is refused as damaged. */
  readonly size: number
  /** Unpacks the file. Rejects with an `InputError` if it is damaged, encrypted or too large. */
  read(): Promise<Uint8Array>
  /** The rule tables that lie beside it in its own zip, and in the zips around that. */
  readonly tables: readonly ZipEntry[]
}

const [STORED, DEFLATED] = [0, 8]
const MAX_DEPTH = 3

/** The patterns and rule tables in an archive, and in the zips inside it. None is unpacked until it is read. */
export async function listZip(zip: Blob): Promise<ZipEntry[]> {
  const left = { bytes: MAX_ZIP_BYTES, files: MAX_ZIP_ENTRIES }
  const spend = (bytes: number): void => {
    if ((left.bytes -= bytes) < 0)
      throw new CapacityError(`The zip archive is larger than the limit of ${formatMib(MAX_ZIP_BYTES)}.`)
  }
  const list = async (
    archive: Blob,
    folder: string,
    outer: readonly ZipEntry[],
    depth: number,
  ): Promise<ZipEntry[]> => {
    const tables: ZipEntry[] = []
    const entries = (await readDirectory(archive, left).catch(reportDamage('The zip archive')))
      .map((file) => ({
        path: folder + cleanNote(file.filename).replaceAll('\\', '/'),
        size: file.uncompressedSize,
        read: () => unpack(file).catch(reportDamage('Its part of the zip archive')),
        tables,
      }))
      .filter(({ path }) => isPatternPath(path))
    for (const table of [...entries.filter(({ path }) => ruleNameIn(path)), ...outer]) tables.push(table)
    const found: ZipEntry[][] = []
    for (const entry of entries)
      found.push(/\.zip$/i.test(entry.path) && depth < MAX_DEPTH ? await listInner(entry, depth) : [entry])
    return found.flat()
  }
  // One that cannot be listed stays, so that opening it gives the reason.
  const listInner = async (entry: ZipEntry, depth: number): Promise<ZipEntry[]> => {
    spend(entry.size)
    try {
      return await list(new Blob([(await entry.read()) as Bytes]), `${entry.path}/`, entry.tables, depth + 1)
    } catch (error) {
      if (error instanceof CapacityError) throw error
      return [entry]
    }
  }
  spend(zip.size)
  return list(zip, '', [], 1)
}

/** Reads the table of a name that lies beside an entry, if there is one. */
export function tableBeside({ tables }: ZipEntry, name: string): Promise<Uint8Array> | undefined {
  return tables.find(({ path }) => ruleNameIn(path)?.toLowerCase() === name.toLowerCase())?.read()
}

function tooManyFiles(): CapacityError {
  return new CapacityError(
    `The zip archive has more than the limit of ${formatCount(MAX_ZIP_ENTRIES)} files.`,
  )
}

function reportDamage(subject: string): (error: unknown) => never {
  return (error) => {
    if (error instanceof InputError) throw error
    throw new InputError(`${subject} is cut short or damaged.`, { cause: error })
  }
}

async function readDirectory(zip: Blob, left: { files: number }): Promise<FileEntry[]> {
  const reader = new ZipReader(new BlobReader(zip), { useWebWorkers: false, checkCrc32: true })
  const [files, pause] = [[] as FileEntry[], periodicYield()]
  for await (const entry of reader.getEntriesGenerator()) {
    if (--left.files < 0) throw tooManyFiles()
    if (!entry.directory) files.push(entry)
    await pause()
  }
  return files
}

async function unpack(file: FileEntry): Promise<Uint8Array> {
  if (file.encrypted) throw new InputError('It is encrypted. Unpack the archive first.')
  if (file.compressionMethod !== STORED && file.compressionMethod !== DEFLATED)
    throw new InputError('It is packed in a way that Simmer cannot read. Unpack the archive first.')
  checkFileSize(file.uncompressedSize)
  return file.getData(new Uint8ArrayWriter())
}
