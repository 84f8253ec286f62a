import { InputError, quote } from '../../core/errors.ts'
import type { Pattern } from '../../core/pattern.ts'
import type { Bytes } from '../files/bytes.ts'
import { writeMacrocell } from './macrocell-writer.ts'
import { formatRefusal, PATTERN_FORMATS, type PatternFormat } from './offered.ts'
import { checkDigits } from './output.ts'
import { writePlaintext } from './plaintext.ts'
import { writeRle } from './rle-writer.ts'

export const WRITERS = { rle: writeRle, cells: writePlaintext, mc: writeMacrocell }

/** A pattern as a file, with its rule table. Throws an `InputError` that suggests another format if this one cannot hold it. */
export function writePattern(pattern: Pattern, format: PatternFormat): Bytes {
  if (!PATTERN_FORMATS.includes(format))
    throw new InputError(`The format ${quote(String(format))} is unknown: it must be rle, cells or mc.`)
  const refusal = formatRefusal(pattern.rule, format)
  if (refusal) throw new InputError(refusal)
  checkDigits(pattern)
  return WRITERS[format](pattern)
}
