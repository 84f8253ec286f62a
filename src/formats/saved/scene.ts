// Reads saved boards, which PNGs carry too. docs/formats.md has the layout.
import { CapacityError, InputError, messageOf } from '../../core/errors.ts'
import type { Scene } from '../../core/scene.ts'
import { crc32, hasSignature, viewOf } from '../files/bytes.ts'
import { cleanNote } from '../files/text.ts'
import { sceneDescribed } from './description.ts'
import { migrateB0, migrateRuleText } from './migrate.ts'
import { CHECKSUM_AT, HEADER_BYTES, LENGTH_AT, SIGNATURE, VERSION, VERSION_AT } from './scene-writer.ts'

export function isScene(bytes: Uint8Array): boolean {
  // The version's high byte tells a saved board from text that starts with the same word.
  return hasSignature(bytes, SIGNATURE) && !(bytes[VERSION_AT + 1] > 8)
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
    if (version >= 4) return sceneDescribed(json, bytes.subarray(cellsAt))
    return migrateB0(
      sceneDescribed(json.replace(/"rule":"[^"]*"/g, migrateRuleText), bytes.subarray(cellsAt)),
    )
  } catch (error) {
    if (error instanceof CapacityError) throw error
    throw damaged(cleanNote(messageOf(error).slice(0, 200)).replace(/\.$/, ''))
  }
}

function damaged(reason: string): InputError {
  return new InputError(`The saved board is damaged: ${reason}.`)
}
