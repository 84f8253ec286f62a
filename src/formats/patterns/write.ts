import { InputError, quote } from '../../core/errors.ts'
import type { Pattern } from '../../core/pattern.ts'
import type { Bytes } from '../files/bytes.ts'
import { writeMacrocell } from './macrocell-writer.ts'
import { checkDigits } from './output.ts'
import { writePlaintext } from './plaintext.ts'
import { writeRle } from './rle-writer.ts'

const WRITERS = { rle: writeRle, cells: writePlaintext, mc: writeMacrocell }

export type PatternFormat = keyof typeof WRITERS

/** A pattern as a file. RLE ends with its rule table, if it `carriesTable`. Throws an `InputError` that suggests another format if this one cannot hold it. */
export function writePattern(pattern: Pattern, format: PatternFormat, carriesTable = true): Bytes {
  if (!Object.hasOwn(WRITERS, format))
    throw new InputError(`The format ${quote(String(format))} is unknown: it must be rle, cells or mc.`)
  checkDigits(pattern)
  return WRITERS[format](pattern, carriesTable)
}
