// A file in a link: zlib data in base64url.
import { toBase64url } from '@exodus/bytes/base64.js'
import { InputError } from '../../core/errors.ts'
import { deflate, inflate } from '../files/compression.ts'

const MAX_UNPACKED_BYTES = 2 ** 25

export async function packFile(file: Uint8Array): Promise<string> {
  return toBase64url(await deflate([file]))
}

/** `subject` names it in errors, as in "The link's cell data". */
export function unpackFile(value: string, subject: string): string {
  const base64 = value.replace(/[\s=]/g, '').replaceAll('-', '+').replaceAll('_', '/')
  if (/[^A-Za-z\d+/]/.test(base64) || base64.length % 4 === 1)
    throw new InputError(`${subject} is cut short or damaged.`)
  const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))
  return new TextDecoder().decode(inflate(packed, MAX_UNPACKED_BYTES, subject))
}
