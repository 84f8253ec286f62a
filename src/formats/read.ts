// The front door: opens whatever people drop, pick or paste.
import { InputError } from '../core/errors.ts'
import type { Pattern } from '../core/pattern.ts'
import type { Scene } from '../core/scene.ts'
import { hasSignature } from './files/bytes.ts'
import { inflate } from './files/compression.ts'
import { checkFileSize, MAX_FILE_BYTES } from './limits.ts'
import { parsePattern } from './patterns/parse.ts'
import { isPng, sceneInPng } from './images/png.ts'
import { decodeScene, isScene } from './saved/scene.ts'
import { decodeText } from './files/text.ts'

export { parsePattern }

/** Reads a pattern file in any format and encoding, gzipped or not, or the cells that a Simmer PNG carries. */
export async function readPattern(data: string | Uint8Array): Promise<Pattern> {
  const { pattern } = await readScene(data)
  if (!pattern) throw new InputError('This file holds the seed of a soup, not its cells.')
  return pattern
}

/** Reads a pattern file, a Simmer PNG or a saved board. */
export async function readScene(data: string | Uint8Array): Promise<Scene> {
  if (typeof data === 'string') return sceneOf(parsePattern(data))
  if (!ArrayBuffer.isView(data)) throw new InputError('A file must be given as a string or a Uint8Array.')
  checkFileSize(data.length)
  let bytes = data
  // A server may gzip a file that was gzipped already.
  for (let layer = 0; layer < 2 && hasSignature(bytes, '\x1f\x8b'); layer++)
    bytes = await inflate(bytes, 'gzip', MAX_FILE_BYTES, 'The gzip data')
  if (isPng(bytes)) return decodeScene(sceneInPng(bytes))
  return isScene(bytes) ? decodeScene(bytes) : sceneOf(parsePattern(decodeText(bytes)))
}

function sceneOf(pattern: Pattern): Scene {
  return { generation: pattern.generation, pattern }
}
