import fc from 'fast-check'
import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { InputError } from '../../src/core/errors.ts'
import { listZip } from '../../src/formats/files/archive.ts'
import { viewOf } from '../../src/formats/files/bytes.ts'
import { asText, mutationsOf } from '../support/patterns.ts'

const TEXT = 'bo$2bo$3o$'.repeat(30)
const FILE = strToU8(TEXT)
const mtime = new Date(2000, 0)

/** An archive of one file, with a 32-bit field of its directory record replaced. */
function withField(at, value) {
  const bytes = zipSync({ 'a.rle': FILE })
  viewOf(bytes).setUint32(Buffer.from(bytes).indexOf('PK\x01\x02') + at, value, true)
  return bytes
}

test('an archive lists its pattern files, stored or deflated, and nothing else', () => {
  const bytes = zipSync({
    guns: { 'été.RLE': FILE, 'b.mc.gz': [FILE, { level: 0 }], '.hidden.rle': FILE },
    '__MACOSX/guns/a.rle': FILE,
    'readme.html': FILE,
  })
  expect(listZip(bytes).map((entry) => [entry.path, asText(entry.read())])).toEqual([
    ['guns/été.RLE', TEXT],
    ['guns/b.mc.gz', TEXT],
  ])
  expect(listZip(zipSync({}))).toEqual([])
})

test('a bad file is listed, and refused only when it is read', () => {
  const [FLAGS, CRC, SIZE] = [8, 16, 24]
  for (const [at, value, message] of [
    [FLAGS, 1, /encrypted/],
    [FLAGS, 12 << 16, /packed in a way/],
    [CRC, 0, /"a.rle" in the zip archive is cut short or damaged/],
    [SIZE, 5, /damaged/],
    [SIZE, 2 ** 31, /too large/],
  ]) {
    const [entry] = listZip(withField(at, value))
    expect(() => entry.read()).toThrow(message)
  }
})

test('an archive of too many files is refused', () => {
  const bytes = zipSync({})
  viewOf(bytes).setUint16(10, 60_000, true)
  expect(() => listZip(bytes)).toThrow(/60,000 files, and the limit is 50,000/)
})

test('a mutated archive gives its true contents or an input error', () => {
  const property = fc.property(mutationsOf(zipSync({ 'a.rle': FILE, 'b.lif': FILE }, { mtime })), (bytes) => {
    let texts
    try {
      texts = listZip(bytes).map((entry) => asText(entry.read()))
    } catch (error) {
      return error instanceof InputError
    }
    return texts.every((text) => text === TEXT)
  })
  fc.assert(property, { seed: 1970, numRuns: 500 })
})
