import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fromPoints } from '../../src/core/cells-builder.ts'
import { measure, NO_CELLS } from '../../src/core/cells.ts'
import { CapacityError } from '../../src/core/errors.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { soupCells } from '../../src/core/soup.ts'
import { fileName } from '../../src/formats/files/file-name.ts'
import { formatRefusal } from '../../src/formats/patterns/offered.ts'
import { writePattern } from '../../src/formats/patterns/write.ts'
import { picture } from '../support/cells.ts'
import { anyPattern, asText, fixture, summary } from '../support/patterns.ts'
import { readPattern } from '../support/read-pattern.ts'

const FORMATS = ['rle', 'cells', 'mc']
const patternOf = (cells, world = 'B3/S23', rest = {}) => ({
  ...parseWorld(world),
  cells,
  generation: 0n,
  ...rest,
})

async function expectRoundTrip(pattern, format) {
  expect(summary(await readPattern(writePattern(pattern, format)))).toEqual(summary(pattern))
}

test.each(FORMATS)('writing %s and reading it gives the same pattern', (format) => {
  const property = fc.asyncProperty(
    anyPattern().filter(({ rule }) => !formatRefusal(rule, format)),
    (pattern) => expectRoundTrip(pattern, format),
  )
  return fc.assert(property, { seed: 1970, numRuns: 100 })
})

test.each(FORMATS)('%s holds empty, half-full and full boards', async (format) => {
  await expectRoundTrip(patternOf(NO_CELLS, 'B36/S23:T30,20'), format)
  await expectRoundTrip(patternOf(NO_CELLS), format)
  for (const density of [0.5, 1]) {
    const cells = soupCells({ width: 131, height: 70, density, seed: 'full', symmetry: 'none' })
    await expectRoundTrip(patternOf(cells, 'B3/S23:K131,70*+1'), format)
  }
})

test('RLE longer than one output block survives, in lines of at most 70', async () => {
  const pattern = patternOf(soupCells({ width: 400, height: 300, density: 0.5, seed: '', symmetry: 'none' }))
  const bytes = writePattern(pattern, 'rle')
  expect(bytes.length).toBeGreaterThan(2 ** 16)
  expect(asText(bytes)).not.toMatch(/.{71}/)
  await expectRoundTrip(pattern, 'rle')
})

test('each format is spelled as other programs expect', () => {
  const glider = picture(['.O.', '..O', 'OOO'])
  const onTorus = patternOf(glider, 'B3/S23:T30,20', { generation: 7n, name: 'Glider' })
  expect(asText(writePattern(onTorus, 'rle'))).toBe(
    '#CXRLE Pos=0,0 Gen=7\n#N Glider\nx = 3, y = 3, rule = B3/S23:T30,20\nbo$2bo$3o!\n',
  )
  expect(asText(writePattern(patternOf(glider), 'cells'))).toBe('.O.\n..O\nOOO\n')
  expect(asText(writePattern(patternOf(picture(['OO'], 0n, 1n)), 'mc'))).toBe(
    '[M2] (Simmer)\n#R B3/S23\n#G 0\n**$\n4 1 0 0 0\n5 0 0 0 2\n',
  )
})

test.each(FORMATS)('a note cannot break out of its line in %s', async (format) => {
  const pattern = patternOf(picture(['O']), 'B3/S23', { name: 'A\nOOO\r3o!', comments: ['B\n#R B2/S'] })
  const read = await readPattern(writePattern(pattern, format))
  expect(summary(read)).toEqual({ ...summary(pattern), name: 'A OOO 3o!', comments: ['B', '#R B2/S'] })
})

test('a huge pattern is saved as macrocell without being expanded, and refused as RLE or plaintext', async () => {
  const huge = await readPattern(fixture('cases/bad-expands-beyond-any-board.mc'))
  const bytes = writePattern(huge, 'mc')
  expect(bytes.length).toBeLessThan(1000)
  expect(measure((await readPattern(bytes)).cells)).toEqual(measure(huge.cells))
  for (const format of ['rle', 'cells']) expect(() => writePattern(huge, format)).toThrow(CapacityError)
})

test('empty space costs nothing in RLE', async () => {
  const far = 2 ** 46
  const pattern = patternOf(fromPoints([-far, far].map((place) => [place, -place])))
  await expectRoundTrip(pattern, 'rle')
  expect(() => writePattern(pattern, 'cells')).toThrow(/too large to save as plaintext/)
})

test('plaintext refuses a rule with more than two states', () => {
  expect(() => writePattern(patternOf(NO_CELLS, '345/2/4'), 'cells')).toThrow(/two states.*345\/2\/4/)
})

test('file names are readable, and safe whatever the text', () => {
  expect(fileName(['simmer', "Bob's B3/S23", 120n], 'rle')).toBe('simmer-Bobs-B3-S23-120.rle')
  expect(fileName(['../..', ''], '.png')).toBe('simmer.png')
  expect(fileName(['NUL'], 'mc')).toBe('simmer-NUL.mc')
  const property = fc.property(fc.array(fc.string({ unit: 'binary', size: 'medium' })), (parts) => {
    const name = fileName(parts, 'rle')
    expect(name).toMatch(/^(?!-)[^\p{C}\s<>:"/\\|?*.]+\.rle$/u)
    expect(Buffer.byteLength(name)).toBeLessThan(255)
  })
  fc.assert(property, { seed: 1970 })
})
