// Zip archives of patterns. Only the directory and the files that are asked for are read from the disk.
import { type Reader, unzipRaw, type ZipEntry as PackedFile } from 'unzipit'
import { CapacityError, InputError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import {
  checkFileSize,
  formatMib,
  MAX_ZIP_BYTES,
  MAX_ZIP_DIRECTORY_BYTES,
  MAX_ZIP_ENTRIES,
} from '../limits.ts'
import { breather } from '../../core/time.ts'
import { crc32 } from './bytes.ts'
import { isPatternPath } from './file-name.ts'
import { cleanNote } from './text.ts'

export interface ZipEntry {
  readonly path: string
  /** In bytes, once unpacked. A file that turns out larger is refused as damaged. */
  readonly size: number
  /** Unpacks the file. Rejects with an `InputError` if it is damaged, encrypted or too large. */
  read(): Promise<Uint8Array>
}

const [STORED, DEFLATED] = [0, 8]
const CHECKSUM_CHUNK_BYTES = 2 ** 20

/** The pattern files in an archive. None is unpacked until it is read. */
export async function listZip(zip: Blob): Promise<ZipEntry[]> {
  if (zip.size > MAX_ZIP_BYTES)
    throw new CapacityError(`The zip archive is larger than the limit of ${formatMib(MAX_ZIP_BYTES)}.`)
  const files = await readDirectory(zip).catch(reportDamage('The zip archive'))
  if (files.length > MAX_ZIP_ENTRIES) throw tooManyFiles()
  return files
    .map((file) => ({
      path: cleanNote(file.name).replaceAll('\\', '/'),
      size: file.size,
      read: () => unpack(file).catch(reportDamage('Its part of the zip archive')),
    }))
    .filter(({ path }) => isPatternPath(path))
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

/** unzipit reads the directory in one piece, so an enormous one is refused before it is parsed. */
async function readDirectory(zip: Blob): Promise<PackedFile[]> {
  let maxLength = MAX_ZIP_DIRECTORY_BYTES
  const reader: Reader = {
    getLength: async () => zip.size,
    async read(offset, length) {
      const part = zip.slice(offset, offset + length)
      if (part.size > maxLength) throw tooManyFiles()
      return new Uint8Array(await part.arrayBuffer())
    },
  }
  const { entries } = await unzipRaw(reader)
  maxLength = Infinity
  return entries
}

async function unpack(file: PackedFile): Promise<Uint8Array> {
  if (file.encrypted) throw new InputError('It is encrypted. Unpack the archive first.')
  if (file.compressionMethod !== STORED && file.compressionMethod !== DEFLATED)
    throw new InputError('It is packed in a way that Simmer cannot read. Unpack the archive first.')
  checkFileSize(file.size)
  const bytes = new Uint8Array(await file.arrayBuffer())
  // unzipit reads each file's checksum, but neither checks it nor makes it public.
  if ((await checksumOf(bytes)) !== file['_rawEntry'].crc32) throw new Error('Wrong checksum')
  return bytes
}

/** This runs on the page's thread, so it pauses for breath. */
async function checksumOf(bytes: Uint8Array): Promise<number> {
  const breathe = breather()
  let crc = 0
  for (let at = 0; at < bytes.length; at += CHECKSUM_CHUNK_BYTES) {
    crc = crc32(bytes.subarray(at, at + CHECKSUM_CHUNK_BYTES), crc)
    await breathe()
  }
  return crc
}
