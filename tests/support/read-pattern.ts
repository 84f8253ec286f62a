import { readScene } from '../../src/formats/read.ts'
import { boardOf } from '../../src/api/open.ts'

/** The board in a file, as the package reads it. */
export async function readPattern(data, options) {
  return boardOf(await readScene(data, options))
}
