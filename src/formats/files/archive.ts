// Zip archives of patterns. fflate's own reader walks the whole directory for each file that it unpacks,
// so the directory is read here, once, and fflate only inflates.
import { Inflate } from 'fflate'
import { CapacityError, InputError, quote } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { concat, crc32, hasSignature, viewOf } from './bytes.ts'
import { cleanNote } from '../patterns/draft.ts'
import { checkFileSize, formatMib } from '../limits.ts'

export const MAX_ZIP_BYTES = 512 * 2 ** 20
export const MAX_ZIP_ENTRIES = 50_000

export interface ZipEntry {
  readonly path: string
  /** Unpacks the file. Throws an `InputError` if it is damaged, encrypted or too large. */
  read(): Uint8Array
}

/** A file's record in the central directory. */
interface Listing {
  path: string
  flags: number
  method: number
  crc: number
  size: number
  packedSize: number
  offset: number
}

const [STORED, DEFLATED] = [0, 8]
const ENCRYPTED = 1
/** A 32-bit field with this value is given in 64 bits elsewhere. */
const IN_ZIP64 = 0xffffffff
/** The end record, then a comment of up to 65,535 bytes, close an archive. */
const END_BYTES = 22
const INFLATE_CHUNK_BYTES = 2 ** 14

/** Whether a file in an archive or folder is named like a pattern, and is not hidden. */
export function isPatternPath(path: string): boolean {
  return /\.(rle|cells|lif|life|mc)(\.gz)?$/i.test(path) && !/(^|\/)(\.[^./]|__MACOSX\/)/.test(path)
}

/** The pattern files in an archive. None is unpacked until it is read. */
export function listZip(bytes: Uint8Array): ZipEntry[] {
  if (bytes.length > MAX_ZIP_BYTES)
    throw new CapacityError(`The zip archive is larger than the limit of ${formatMib(MAX_ZIP_BYTES)}.`)
  return reportDamage('The zip archive', () => readDirectory(bytes))
    .filter(({ path }) => isPatternPath(path))
    .map((listing) => ({
      path: listing.path,
      read: () => reportDamage(`${quote(listing.path)} in the zip archive`, () => unpack(bytes, listing)),
    }))
}

/** Reading past the end of the bytes throws, as does fflate on bad data. */
function reportDamage<T>(subject: string, read: () => T): T {
  try {
    return read()
  } catch (error) {
    if (error instanceof InputError) throw error
    throw new InputError(`${subject} is cut short or damaged.`, { cause: error })
  }
}

function readDirectory(bytes: Uint8Array): Listing[] {
  const view = viewOf(bytes)
  const [u16, u32, u64] = [
    (at: number): number => view.getUint16(at, true),
    (at: number): number => view.getUint32(at, true),
    (at: number): number => Number(view.getBigUint64(at, true)),
  ]
  let end = bytes.length - END_BYTES
  while (!hasSignature(bytes, 'PK\x05\x06', end)) {
    if (--end < Math.max(0, bytes.length - END_BYTES - 0xffff)) throw new Error('No end record')
  }
  const end64 = hasSignature(bytes, 'PK\x06\x07', end - 20) ? u64(end - 12) : null
  const count = end64 === null ? u16(end + 10) : u64(end64 + 32)
  if (count > MAX_ZIP_ENTRIES) {
    throw new CapacityError(
      `The zip archive has ${formatCount(count)} files, and the limit is ${formatCount(MAX_ZIP_ENTRIES)}.`,
    )
  }
  let at = end64 === null ? u32(end + 16) : u64(end64 + 48)
  const decoder = new TextDecoder()
  return Array.from({ length: count }, () => {
    if (!hasSignature(bytes, 'PK\x01\x02', at)) throw new Error('No directory record')
    const extrasAt = at + 46 + u16(at + 28)
    const extrasEnd = extrasAt + u16(at + 30)
    const listing = {
      path: cleanNote(decoder.decode(bytes.subarray(at + 46, extrasAt))).replaceAll('\\', '/'),
      flags: u16(at + 8),
      method: u16(at + 10),
      crc: u32(at + 16),
      packedSize: u32(at + 20),
      size: u32(at + 24),
      offset: u32(at + 42),
    }
    for (let extra = extrasAt; extra + 4 <= extrasEnd; extra += 4 + u16(extra + 2)) {
      if (u16(extra) !== 1) continue
      const wide = (['size', 'packedSize', 'offset'] as const).filter((name) => listing[name] === IN_ZIP64)
      wide.forEach((name, i) => (listing[name] = u64(extra + 4 + 8 * i)))
    }
    at = extrasEnd + u16(at + 32)
    return listing
  })
}

function unpack(
  bytes: Uint8Array,
  { path, flags, method, crc, size, packedSize, offset }: Listing,
): Uint8Array {
  if (flags & ENCRYPTED) throw new InputError(`${quote(path)} is encrypted. Unpack the archive first.`)
  if (method !== STORED && method !== DEFLATED)
    throw new InputError(
      `${quote(path)} is packed in a way that Simmer cannot read. Unpack the archive first.`,
    )
  checkFileSize(size)
  const view = viewOf(bytes)
  const start = offset + 30 + view.getUint16(offset + 26, true) + view.getUint16(offset + 28, true)
  const packed = bytes.subarray(start, start + packedSize)
  // A copy, so that handing the file to a worker does not take the archive along.
  const file = method === STORED ? concat([packed]) : inflateUpTo(packed, size)
  if (file.length !== size || crc32(file) !== crc) throw new Error('Wrong size or checksum')
  return file
}

/** Stops soon after `size` bytes, so that a record that understates its file costs nothing. */
function inflateUpTo(packed: Uint8Array, size: number): Uint8Array {
  const pieces: Uint8Array[] = []
  let length = 0
  const stream = new Inflate((piece) => {
    pieces.push(piece)
    length += piece.length
  })
  for (let at = 0; at < packed.length && length <= size; at += INFLATE_CHUNK_BYTES)
    stream.push(packed.subarray(at, at + INFLATE_CHUNK_BYTES), at + INFLATE_CHUNK_BYTES >= packed.length)
  return concat(pieces)
}
