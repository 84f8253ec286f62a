// Packs words by leaving out their zero bytes: each pair of words becomes a byte that marks which of its eight
// bytes are not zero, then those bytes. Autosave needs speed, and zeros are most of what deflate finds in ash.

const BLOCK_WORDS = 2 ** 16

/** The arrays, each of even length, one after another. Words are little-endian. */
export function packWords(arrays: readonly Uint32Array[]): Uint8Array[] {
  const scratch = new Uint8Array((BLOCK_WORDS / 2) * 9 + 1)
  const blocks: Uint8Array[] = []
  for (const words of arrays) {
    for (let start = 0; start < words.length; start += BLOCK_WORDS) {
      blocks.push(scratch.slice(0, packBlock(words.subarray(start, start + BLOCK_WORDS), scratch)))
    }
  }
  return blocks
}

function packBlock(words: Uint32Array, packed: Uint8Array): number {
  let at = 0
  for (let i = 0; i < words.length; i += 2) {
    const marksAt = at++
    let marks = 0
    if ((words[i] | words[i + 1]) !== 0) {
      // Free of branches, which random cells would mispredict: a zero byte is written and then overwritten.
      for (let k = 0; k < 8; k++) {
        const byte = (words[i + (k >> 2)] >>> ((k & 3) * 8)) & 255
        const kept = (byte + 255) >> 8
        packed[at] = byte
        at += kept
        marks |= kept << k
      }
    }
    packed[marksAt] = marks
  }
  return at
}

/** The bytes that `packWords` makes of an array. */
export function packedSize(words: Uint32Array): number {
  const bytes = new Uint8Array(words.buffer, words.byteOffset, words.byteLength)
  let size = words.length / 2
  for (let i = 0; i < bytes.length; i++) size += (bytes[i] + 255) >> 8
  return size
}

/** Fills zeroed arrays of the lengths that were packed. */
export function unpackWords(packed: Uint8Array, arrays: readonly Uint32Array[]): void {
  let at = 0
  for (const words of arrays) {
    for (let i = 0; i < words.length && at <= packed.length; i += 2) {
      for (let marks = packed[at++] | 0, k = 0; marks !== 0; marks >>= 1, k++) {
        if (marks & 1) words[i + (k >> 2)] |= packed[at++] << ((k & 3) * 8)
      }
    }
  }
  if (at !== packed.length) throw new Error('its cells have the wrong length')
}
