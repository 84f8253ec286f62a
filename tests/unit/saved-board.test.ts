import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { fromPoints } from '../../src/core/cells-builder.ts'
import { measure } from '../../src/core/cells.ts'
import { InputError } from '../../src/core/errors.ts'
import { rect } from '../../src/core/rect.ts'
import { LIFE } from '../../src/core/rule.ts'
import { DEFAULT_SOUP, soupOf, withOptions, worldOf } from '../../src/core/settings.ts'
import { soupCells } from '../../src/core/soup.ts'
import { patternDocument, patternOf, revised, soupDocument } from '../../src/document/document.ts'
import { crc32, viewOf } from '../../src/formats/files/bytes.ts'
import { readDocument } from '../../src/formats/read.ts'
import { decodeDocument } from '../../src/formats/saved/board-reader.ts'
import { encodeDocument } from '../../src/formats/saved/board-writer.ts'
import { listCells, picture } from '../support/cells.ts'
import { after } from '../support/objects.ts'
import { boardOf } from '../../src/engines/replay.ts'
import { NOTES } from '../support/notes.ts'
import { anyPattern, asText, fixture, mutationsOf, summary } from '../support/patterns.ts'
import { readPattern } from '../support/read-pattern.ts'

const decode = async (bytes) => decodeDocument(bytes)
const VIEWPOINT = { x: -3n, y: 2n, fractionX: 0.25, fractionY: 0.5, zoom: 12 }
const SOUP = withOptions(DEFAULT_SOUP, {
  rule: 'B36/S23:T40+3,30',
  seed: 'été',
  patch: 8,
  symmetry: 'mirror',
})
const documentWith = (cells) => patternDocument({ rule: LIFE, grid: null, generation: 0n, cells })

test('any board survives being saved', () => {
  const property = fc.asyncProperty(anyPattern(), async (pattern) => {
    const shown = { view: VIEWPOINT, palette: 'ink', look: 'age', tile: true, speed: Infinity }
    const read = await readDocument(encodeDocument({ ...patternDocument(pattern), ...shown }))
    expect(read).toMatchObject(shown)
    expect(summary(patternOf(read))).toEqual(summary(pattern))
  })
  return fc.assert(property, { seed: 1970, numRuns: 40 })
})

test('a large board is saved word for word, in less room when it is sparse', async () => {
  const cells = soupCells({ ...DEFAULT_SOUP, width: 2048, height: 1100, density: 0.03 })
  const bytes = encodeDocument(documentWith(cells))
  const { tiles } = decodeDocument(bytes).origin.start.cells
  expect(Buffer.from(tiles.buffer).equals(Buffer.from(cells.tiles.buffer))).toBe(true)
  expect(bytes.length).toBeLessThan(tiles.byteLength / 2)
})

test('a board with only a soup opens as a pattern by running it', async () => {
  const bytes = encodeDocument({ ...soupDocument(SOUP), generation: 5n })
  expect(await readDocument(bytes)).toMatchObject({ generation: 5n, origin: { soup: SOUP } })
  expect(listCells((await readPattern(bytes)).cells)).toEqual(
    listCells((await after(worldOf(SOUP), soupOf(SOUP), 5, 'reference')).cells),
  )
})

test('damaged and newer data get different errors', async () => {
  const bytes = fixture('stored/board-v1.simmer')
  await expect(decode(bytes.with(6, 5))).rejects.toThrow(/newer version/)
  for (let at = 8; at < bytes.length; at += 7) {
    await expect(decode(bytes.with(at, bytes[at] ^ 4))).rejects.toThrow(/damaged/)
    await expect(decode(bytes.subarray(0, at))).rejects.toThrow(/damaged/)
  }
})

test('a tree with a cycle, a missing part or an empty part is refused', async () => {
  const cells = fromPoints([0, 100].map((x) => [x, 0]))
  for (const broken of [
    { nodes: cells.nodes.with(cells.root * 4, cells.root) },
    { nodes: cells.nodes.with(cells.root * 4, 99) },
    { tiles: cells.tiles.subarray(0, 64) },
    { tiles: cells.tiles.map(() => 0) },
    { tiles: cells.tiles.with(0, 1) },
  ]) {
    const bytes = encodeDocument(documentWith({ ...cells, ...broken }))
    await expect(decode(bytes)).rejects.toThrow(/do not form a tree/)
  }
})

test('mutated data with a right checksum gives a document or an input error', () => {
  const mutants = mutationsOf(fixture('stored/board-v1.simmer')).filter((bytes) => bytes.length > 16)
  const property = fc.asyncProperty(mutants, async (bytes) => {
    viewOf(bytes).setUint32(8, crc32(bytes.subarray(12)), true)
    await decode(bytes).then(
      ({ origin }) => expect(measure(origin.start.cells).population).not.toBe(0n),
      (error) => expect(error).toBeInstanceOf(InputError),
    )
  })
  return fc.assert(property, { seed: 1970, numRuns: 300 })
})

/** A history as plain values. */
function outline({ origin, edits, checkpoint, counts }) {
  return {
    start: origin.soup ?? summary({ ...origin.world, ...origin.start }),
    edits: edits.map(({ generation, edit }) => [generation, edit.kind, edit.rect ?? listCells(edit.cells)]),
    checkpoint: checkpoint && { ...checkpoint, cells: listCells(checkpoint.cells) },
    counts,
  }
}

const withHistory = (doc, first = doc.generation) => ({
  ...doc,
  edits: revised([
    { generation: first, edit: { kind: 'paint', cells: picture(['OOO'], -4n, 2n) } },
    { generation: first + 7n, edit: { kind: 'clear', rect: rect(-1, -2, 3, 4) } },
    { generation: first + 7n, edit: { kind: 'erase', cells: picture(['O']) } },
  ]),
  checkpoint: { generation: first + 3n, applied: 1, cells: picture(['O', 'O', 'O'], -3n, 1n) },
  counts: { generations: [0, 3], populations: [12, 3] },
})

test('any history survives being saved', () => {
  const property = fc.asyncProperty(anyPattern(), async (pattern) => {
    const doc = withHistory(patternDocument(pattern))
    expect(outline(await readDocument(encodeDocument(doc)))).toEqual(outline(doc))
  })
  return fc.assert(property, { seed: 1970, numRuns: 20 })
})

test('version 2 stays readable', async () => {
  const doc = await readDocument(fixture('stored/board-v2.simmer'))
  expect(doc).toMatchObject({ generation: 5n, view: VIEWPOINT, palette: 'lagoon' })
  expect(outline(doc)).toEqual(outline(withHistory(soupDocument(SOUP))))
})

// These files stand for what users already hold. Never regenerate them: add a sample for each new version.
describe('version 1 stays readable', () => {
  const board = {
    world: '345/2/4:T40+3,30',
    generation: 1103n,
    name: 'Sample',
    cells: ['-1,-2', '-2,0', '-1,0', '0,-1:2', '0,0:3', '19,14'].sort(),
  }
  const shown = { generation: 1103n, view: VIEWPOINT, palette: 'lagoon' }
  const open = (name) =>
    readDocument(
      name.endsWith('.txt')
        ? `#${asText(fixture(`stored/${name}`))
            .trim()
            .replace(/^.*#/, '')}`
        : fixture(`stored/${name}`),
    )

  test.each(['board-v1.simmer', 'picture-v1.png', 'cells-link-v1.txt'])('%s opens', async (name) => {
    const doc = await open(name)
    expect(summary(patternOf(doc))).toEqual(board)
    expect(doc).toMatchObject(shown)
  })

  test.each(['notes-v4.simmer', 'notes-link-v2.txt'])(
    '%s opens with its notes and its sparks',
    async (name) => {
      const doc = await open(name)
      expect(doc).toMatchObject({ name: 'Sample', look: 'burn', generation: 180n, notes: NOTES })
      expect(measure((await boardOf(doc)).cells).population).toBe(735n)
    },
  )

  test('a link to a soup opens', async () => {
    expect(await open('soup-link-v1.txt')).toMatchObject({
      ...shown,
      speed: Infinity,
      origin: { soup: SOUP },
    })
  })
})
