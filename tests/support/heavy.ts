// Inputs that are small as they arrive and huge once unpacked.
import { crc32, deflateRawSync, deflateSync } from 'node:zlib'
import { Zip } from 'fflate'

export const TILDE_LINK = `#cells=${deflateSync('~'.repeat(4_000_000)).toString('base64url')}`

/** About 5 MB, holding forty files of 127 MiB of spaces. */
export function emptyEntriesZip() {
  const content = Buffer.alloc(127 * 2 ** 20, ' ')
  const [packed, crc, chunks] = [deflateRawSync(content), crc32(content), []]
  const zip = new Zip((_, chunk) => chunks.push(chunk))
  for (let i = 0; i < 40; i++) {
    const entry = { filename: `${i}.rle`, size: content.length, crc, compression: 8 }
    zip.add(entry)
    entry.ondata(null, packed, true)
  }
  zip.end()
  return Buffer.concat(chunks)
}
