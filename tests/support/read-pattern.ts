import { readDocument } from '../../src/formats/read.ts'
import { boardOf } from '../../src/engines/replay.ts'

/** The board in a file, as the package reads it. */
export async function readPattern(data, options) {
  return boardOf(await readDocument(data, options))
}
