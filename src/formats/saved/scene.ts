// Saved boards, which PNGs carry too. docs/formats.md has the layout.
import { CapacityError, InputError, messageOf } from '../../core/errors.ts'
import { sourceOf } from '../../core/rule.ts'
import { cellsIn, ruleOf, type Scene } from '../../core/scene.ts'
import { type Bytes, concat, crc32, hasSignature, utf8, viewOf } from '../files/bytes.ts'
import { cleanNote } from '../files/text.ts'
import { describeScene, sceneDescribed } from './description.ts'
import { packTrees } from './trees.ts'

const SIGNATURE = 'SIMMER'
/** Version 2 adds a history, and 3 a rule table. A board is written in the earliest that can hold it. */
const VERSION = 3
/** The signature, the version in 16 bits, then the checksum and the description's length in 32 bits each. */
const [VERSION_AT, CHECKSUM_AT, LENGTH_AT, HEADER_BYTES] = [6, 8, 12, 16]

export function isScene(bytes: Uint8Array): boolean {
  // The version's high byte tells a saved board from text that starts with the same word.
  return hasSignature(bytes, SIGNATURE) && !(bytes[VERSION_AT + 1] > 8)
}

export function encodeScene(scene: Scene): Bytes {
  const description = utf8(describeScene(scene))
  const bytes = concat([new Uint8Array(HEADER_BYTES), description, ...packTrees(cellsIn(scene))])
  const view = viewOf(bytes)
  bytes.set(utf8(SIGNATURE))
  view.setUint16(VERSION_AT, sourceOf(ruleOf(scene)) ? 3 : scene.history ? 2 : 1, true)
  view.setUint32(LENGTH_AT, description.length, true)
  view.setUint32(CHECKSUM_AT, crc32(bytes.subarray(LENGTH_AT)), true)
  return bytes
}

export async function decodeScene(bytes: Uint8Array): Promise<Scene> {
  if (!hasSignature(bytes, SIGNATURE) || bytes.length < HEADER_BYTES) throw damaged('its header is missing')
  const view = viewOf(bytes)
  const version = view.getUint16(VERSION_AT, true)
  if (version > VERSION)
    throw new InputError('This board was saved by a newer version of Simmer. Update Simmer to open it.')
  if (version === 0 || view.getUint32(CHECKSUM_AT, true) !== crc32(bytes.subarray(LENGTH_AT)))
    throw damaged('its checksum does not match')
  try {
    const cellsAt = HEADER_BYTES + view.getUint32(LENGTH_AT, true)
    const json = new TextDecoder().decode(bytes.subarray(HEADER_BYTES, cellsAt))
    return sceneDescribed(json, bytes.subarray(cellsAt))
  } catch (error) {
    if (error instanceof CapacityError) throw error
    throw damaged(cleanNote(messageOf(error).slice(0, 200)).replace(/\.$/, ''))
  }
}

function damaged(reason: string): InputError {
  return new InputError(`The saved board is damaged: ${reason}.`)
}
