import { expect, test } from 'vitest'
import { createEngine } from '../../src/api/engine.ts'
import { soup as packageSoup } from '../../src/api/pattern.ts'
import { centredRect } from '../../src/core/rect.ts'
import { DEFAULT_SOUP, withOptions } from '../../src/core/settings.ts'
import { sparkCells } from '../../src/core/sparks.ts'
import { soupDocument } from '../../src/document/document.ts'
import { sparksAt } from '../../src/document/timeline.ts'
import { boardOf } from '../../src/engines/replay.ts'
import { decodeDocument } from '../../src/formats/saved/board-reader.ts'
import { encodeDocument } from '../../src/formats/saved/board-writer.ts'
import { linkedDocument, readLink } from '../../src/formats/saved/link.ts'
import { listCells } from '../support/cells.ts'
import { applied, linkTo } from '../support/documents.ts'
import { openSession, steps } from '../support/sessions.ts'
import { cellsWithSparks, SPARK_WORLDS, sparksContract } from '../support/sparks.ts'

sparksContract('cpu', [...SPARK_WORLDS, { rule: 'R2,C0,M1,S6..11,B7..9,NM' }])
sparksContract('reference', SPARK_WORLDS.slice(1))
sparksContract('hashlife', [{ edges: 'unbounded' }])

const soup = (options) => soupDocument(withOptions(DEFAULT_SOUP, { width: 64, height: 48, ...options }))
const cellsOf = async (doc) => listCells((await boardOf(doc)).cells)

test('a seed’s sparks never move', () => {
  const sparks = sparksAt(soupDocument({ ...DEFAULT_SOUP, sparks: 1 }))
  expect(sparkCells(sparks, 64n, centredRect(1024, 1024)).slice(0, 20).join()).toMatchInlineSnapshot(
    `"123,460,123,461,124,459,124,460,125,460,77,440,78,440,76,439,77,439,77,438"`,
  )
})

test.each([1, 0.3, 0.01])('a rate of %d gives that many a generation on 2^20 cells', (rate) => {
  const sparks = sparksAt(soupDocument({ ...DEFAULT_SOUP, sparks: rate }))
  const batches = Array.from({ length: 100 }, (_, i) => sparkCells(sparks, BigInt(32 * (i + 1)), sparks.rect))
  expect(batches.reduce((sum, cells) => sum + cells.length / 10, 0)).toBe(Math.round(3200 * rate))
})

test('a symmetric soup stays symmetric', async () => {
  const { cells } = await boardOf({ ...soup({ sparks: 30, symmetry: 'mirror' }), generation: 200n })
  const places = listCells(cells).map((cell) => String(cell).match(/-?\d+/g).slice(0, 2).map(Number))
  expect(places.length).toBeGreaterThan(50)
  expect(new Set(places.map(([x, y]) => `${-1 - x} ${y}`))).toEqual(
    new Set(places.map((place) => place.join(' '))),
  )
})

test('rewinding and a twin leave the cells as they were', async () => {
  const doc = soup({ sparks: 30 })
  const session = await openSession(doc)
  for (const command of [
    steps(40),
    { type: 'twin', cell: { x: 0n, y: 0n } },
    steps(100),
    steps(-75),
    steps(35),
  ])
    await session.dispatch(command)
  expect(listCells((await session.read()).pattern.cells)).toEqual(await cellsWithSparks(doc, 100))
})

test('sparks that are turned on later leave the past alone, and travel in links and saved boards', async () => {
  const doc = applied(soup(), steps(50), { type: 'sparks', rate: 30 }, steps(50))
  expect(await cellsOf({ ...doc, generation: 63n })).toEqual(await cellsOf({ ...soup(), generation: 63n }))
  for (const source of [doc, { ...soup({ sparks: 12.5 }), generation: 100n }]) {
    const cells = await cellsOf(source)
    expect(cells).not.toEqual(await cellsOf({ ...soup(), generation: 100n }))
    expect(await cellsOf(decodeDocument(encodeDocument(source)))).toEqual(cells)
    expect(await cellsOf(linkedDocument(await readLink(await linkTo(source))))).toEqual(cells)
  }
})

test('a bad rate is refused by name', () => {
  expect(() => soup({ sparks: 101 })).toThrow(
    'The sparks value "101" is not valid: it must be from 0 to 100.',
  )
})

test('a soup from the package has its sparks when an engine runs it', async () => {
  const options = { width: 64, height: 48, seed: 'package', sparks: 60 }
  const engine = await createEngine(packageSoup(options))
  await engine.step(100)
  const expected = await cellsWithSparks(soupDocument({ ...DEFAULT_SOUP, ...options }), 100)
  expect((await engine.stats()).population).toBe(BigInt(expected.length))
})
