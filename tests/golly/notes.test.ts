import { expect, test } from 'vitest'
import { parsePattern } from '../../src/formats/patterns/parse.ts'
import { writePattern } from '../../src/formats/patterns/write.ts'
import { runGolly } from '../support/golly.ts'
import { NOTES, WIRE } from '../support/notes.ts'

test.each(['rle', 'cells', 'mc'])('bgolly runs %s with notes as it does without them', (format) => {
  const options = { generation: 100, algorithm: 'HashLife' }
  const file = writePattern({ ...parsePattern(WIRE), notes: NOTES }, format)
  expect(runGolly(file, options)).toBe(runGolly(WIRE, options))
})
