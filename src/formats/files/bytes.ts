import CRC32 from 'crc-32'

export type Bytes = Uint8Array<ArrayBuffer>

export function concat(parts: readonly Uint8Array[]): Bytes {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0))
  let at = 0
  for (const part of parts) {
    whole.set(part, at)
    at += part.length
  }
  return whole
}

export function utf8(text: string): Bytes {
  return new TextEncoder().encode(text)
}

/** Whether the bytes at `offset` are the character codes of `signature`. */
export function hasSignature(bytes: Uint8Array, signature: string, offset = 0): boolean {
  return signature.split('').every((character, i) => bytes[offset + i] === character.charCodeAt(0))
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
}

/** The CRC-32 of PNG and zip. `before` is that of the bytes which precede these. */
export function crc32(bytes: Uint8Array, before = 0): number {
  return CRC32.buf(bytes, before) >>> 0
}
