import fc from 'fast-check'
import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { InputError } from '../../src/core/errors.ts'
import { listZip } from '../../src/formats/files/archive.ts'
import { viewOf } from '../../src/formats/files/bytes.ts'
import { isZip } from '../../src/formats/files/file-kind.ts'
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

const list = (bytes) => listZip(new Blob([bytes]))
const contents = async (bytes) =>
  Promise.all((await list(bytes)).map(async (entry) => [entry.path, asText(await entry.read())]))

test('an archive lists its pattern files, stored or deflated, and nothing else', async () => {
  const bytes = zipSync({
    guns: { 'été.RLE': FILE, 'b.mc.gz': [FILE, { level: 0 }], '.hidden.rle': FILE },
    '__MACOSX/guns/a.rle': FILE,
    'readme.html': FILE,
  })
  expect(await contents(bytes)).toEqual([
    ['guns/été.RLE', TEXT],
    ['guns/b.mc.gz', TEXT],
  ])
  expect(await list(zipSync({}))).toEqual([])
})

test('a zip is known by its content, even when it is empty', async () => {
  const files = [zipSync({ 'a.rle': FILE }), zipSync({}), FILE, 'PK', '']
  expect(await Promise.all(files.map((file) => isZip(new Blob([file]))))).toEqual([
    true,
    true,
    false,
    false,
    false,
  ])
})

test('a bad file is listed, and refused only when it is read', async () => {
  const [FLAGS, CRC, SIZE] = [8, 16, 24]
  for (const [at, value, message] of [
    [FLAGS, 1 | (8 << 16), /encrypted/],
    [FLAGS, 12 << 16, /packed in a way/],
    [CRC, 0, /cut short or damaged/],
    [SIZE, 5, /damaged/],
    [SIZE, 2 ** 31, /too large/],
  ]) {
    const [entry] = await list(withField(at, value))
    await expect(entry.read()).rejects.toThrow(message)
  }
})

test('an archive of too many files is refused', async () => {
  const one = zipSync({ a: new Uint8Array() })
  const record = one.subarray(Buffer.from(one).indexOf('PK\x01\x02'), -22)
  // The second directory is too long to be parsed at all.
  for (const count of [50_001, 400_000]) {
    const end = zipSync({})
    viewOf(end).setUint16(10, 50_001, true)
    viewOf(end).setUint32(12, count * record.length, true)
    const bytes = Buffer.concat([Buffer.alloc(count * record.length, record), end])
    await expect(list(bytes)).rejects.toThrow(/more than the limit of 50,000 files/)
  }
})

test('a mutated archive gives its true contents or an input error', async () => {
  const mutants = mutationsOf(zipSync({ 'a.rle': FILE, 'b.lif': FILE }, { mtime }))
  const property = fc.asyncProperty(mutants, (bytes) =>
    contents(bytes).then(
      (files) => files.every(([, text]) => text === TEXT),
      (error) => error instanceof InputError,
    ),
  )
  await fc.assert(property, { seed: 1970, numRuns: 500 })
})
