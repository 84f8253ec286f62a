import fc from 'fast-check'
import { expect, test } from 'vitest'
import { measure } from '../../src/core/cells.ts'
import { differing } from '../../src/core/compare.ts'
import { rect } from '../../src/core/rect.ts'
import { LIFE, parseWorld } from '../../src/core/rule.ts'
import { DEFAULT_SOUP, withOptions } from '../../src/core/settings.ts'
import { soupCells, SYMMETRIES } from '../../src/core/soup.ts'
import { blankDocument, patternDocument, soupDocument } from '../../src/document/document.ts'
import { splashCells } from '../../src/document/splash.ts'
import { readDocument } from '../../src/formats/read.ts'
import { readLink, soupLink } from '../../src/formats/saved/link.ts'
import { anyCells, listCells, picture } from '../support/cells.ts'
import { applied, cellsOn, linkTo } from '../support/documents.ts'
import { boardOf } from '../../src/engines/replay.ts'
import { anyGridSuffix, anyPattern, anyPlace, fixture, summary } from '../support/patterns.ts'
import { readPattern } from '../support/read-pattern.ts'
import { RULE_FAMILIES } from '../support/worlds.ts'

/** What a browser makes of a fragment. */
const throughUrl = (fragment) => new URL(`https://example.org/#${fragment}`).hash

test('a soup link is readable', () => {
  expect(soupLink({ ...DEFAULT_SOUP, seed: 'tuesday' }, { speed: 60 })).toBe(
    'size=1024x1024&density=0.5&seed=tuesday&rule=B3/S23&edges=torus&speed=60&v=2',
  )
})

test('any soup survives a link', () => {
  const options = fc.record({
    rule: fc.tuple(fc.oneof(...Object.values(RULE_FAMILIES)), anyGridSuffix).map((parts) => parts.join('')),
    seed: fc.oneof(fc.string(), fc.string({ unit: 'binary' })),
    density: fc.double({ min: 0, max: 1, noNaN: true }),
    patch: fc.nat(40),
    symmetry: fc.constantFrom(...SYMMETRIES),
  })
  const property = fc.asyncProperty(options, async (chosen) => {
    const settings = withOptions(DEFAULT_SOUP, chosen)
    const { soup } = await readLink(throughUrl(soupLink(settings)))
    expect(withOptions(DEFAULT_SOUP, soup)).toEqual(settings)
  })
  return fc.assert(property, { seed: 1970, numRuns: 60 })
})

test('playback, palette and camera survive a link', () => {
  const fraction = fc.nat(9999).map((units) => units / 10_000)
  const zoom = fc.constantFrom(1, 0.125, 37.5, 1.5e-30)
  const fields = fc.record({
    generation: fc.bigInt(1n, 2n ** 90n),
    speed: fc.constantFrom(0.5, 60, 1e21, Infinity),
    palette: fc.constant('paper'),
    name: fc.constant('A + B & C'),
    view: fc.oneof(
      ...[{ zoom }, { width: zoom, height: zoom }].map((extent) =>
        fc.record({
          x: anyPlace,
          y: fc.bigInt(-1n, 1n),
          fractionX: fraction,
          fractionY: fraction,
          ...extent,
        }),
      ),
    ),
  })
  const modes = { paused: true, engine: 'hashlife' }
  const property = fc.asyncProperty(fields, async (chosen) => {
    expect(await readLink(throughUrl(soupLink(DEFAULT_SOUP, { ...chosen, ...modes })))).toMatchObject({
      fields: chosen,
      modes,
    })
  })
  return fc.assert(property, { seed: 1970, numRuns: 40 })
})

test('a drawing survives a link, by its cells', () => {
  const property = fc.asyncProperty(anyPattern(), async (pattern) => {
    const link = new URL(`https://example.org/${await linkTo(patternDocument(pattern))}`).hash
    expect(summary(await readPattern(link))).toEqual(summary(pattern))
  })
  return fc.assert(property, { seed: 1970, numRuns: 25 })
})

test('a huge regular pattern fits a link, and a large soup fits only by its seed', async () => {
  const huge = await readPattern(fixture('cases/bad-expands-beyond-any-board.mc'))
  const { pattern } = await readLink(await linkTo(patternDocument(huge)))
  expect(measure(pattern.cells)).toEqual(measure(huge.cells))

  const cells = soupCells({ ...DEFAULT_SOUP, width: 400, height: 400 })
  expect(await linkTo(patternDocument({ rule: LIFE, grid: null, cells, generation: 9n }))).toBeNull()
  expect(await linkTo({ ...soupDocument(DEFAULT_SOUP), generation: 9n })).toMatch(
    /seed=simmer.*&generation=9&v=2$/,
  )
})

test('a link typed by hand is read as it was meant', async () => {
  expect(
    await readLink('#Size=64&density=37.5%&rule=B3/S23:T30+5,20&seed=a+b=100%&paused&utm=x&speed='),
  ).toEqual({
    soup: { width: 64, height: 64, density: 0.375, rule: 'B3/S23:T30+5,20', seed: 'a b=100%' },
    fields: {},
    modes: { paused: true },
    warnings: ['The link’s parameter "utm" is unknown, and was ignored.'],
  })
  expect(await readLink('')).toEqual({ soup: {}, fields: {}, modes: {}, warnings: [] })
})

test.each([
  ['v=3&size=new', /newer version/],
  ['density=2', /density value "2"/],
  ['size=0x9', /size 0×9/],
  ['rule=Mossy', /"Mossy" is unknown/],
  ['view=1,2,0', /view value/],
  ['cells=eJxLyk_JBwAD', /cut short or damaged/],
  ['cells=*', /cut short or damaged/],
])('%s is refused with its cause', (fragment, message) => expect(readLink(fragment)).rejects.toThrow(message))

const STIR = {
  kind: 'splash',
  x: 3n,
  y: -2n,
  centres: [
    [0, 0],
    [200, 9],
  ],
  radius: 220,
  density: 0.4,
  seed: 7,
  isStir: true,
}

test('a stirred soup’s link is short, gives its cells, and restarts to the seed’s own soup', async () => {
  const doc = applied(
    soupDocument(DEFAULT_SOUP),
    { type: 'step', generations: 2n },
    { type: 'edit', edits: [STIR] },
    { type: 'step', generations: 1n },
  )
  const link = await linkTo(doc)
  const read = await readDocument(link)
  expect(link.length).toBeLessThan(600)
  expect(differing((await boardOf(read)).cells, (await boardOf(doc)).cells).root).toBe(0)
  expect(applied(read, { type: 'restart' })).toMatchObject({
    edits: [],
    generation: 0n,
    origin: { soup: DEFAULT_SOUP },
  })
})

test('the cells of a splash are part of the link format', () => {
  expect(listCells(splashCells({ ...STIR, centres: [[0, 0]], radius: 2 }))).toMatchInlineSnapshot(`
    [
      "2,-2",
      "3,-2",
      "3,-4",
      "3,0",
      "4,-2",
      "5,-2",
      "5,-3",
    ]
  `)
})

test('a link keeps every generation of a drawing, its description and its twin, and not what was erased', () => {
  const edit = fc.oneof(
    fc.record({ kind: fc.constantFrom('paint', 'erase'), cells: anyCells(2, 12) }),
    fc.constant({ kind: 'clear', rect: rect(-3, -3, 9, 5) }),
  )
  const command = fc.oneof(
    { weight: 2, arbitrary: edit.map((each) => ({ type: 'edit', edits: [each] })) },
    { weight: 1, arbitrary: fc.constant({ type: 'step', generations: 2n }) },
  )
  const about = { name: 'Mine', author: 'Été', comments: ['One', '', 'Two & three'] }
  const starts = [
    soupDocument(withOptions(DEFAULT_SOUP, { width: 20, height: 20 })),
    blankDocument(parseWorld('B3/S23')),
    blankDocument(parseWorld('B3/S23:T16,16')),
  ]
  const property = fc.asyncProperty(
    fc.constantFrom(...starts),
    fc.array(command, { maxLength: 9 }),
    async (start, commands) => {
      const doc = applied({ ...start, ...about }, { type: 'twin', cell: { x: 1n, y: 1n } }, ...commands)
      const read = await readDocument(await linkTo(doc))
      expect(read).toMatchObject({ ...about, twin: doc.twin, generation: doc.generation })
      for (let at = 0n; at <= doc.generation; at++)
        expect(await cellsOn(read, at)).toEqual(await cellsOn(doc, at))
      if (!start.origin.soup) expect(read.edits.filter(({ generation }) => generation === 0n)).toEqual([])
    },
  )
  return fc.assert(property, { seed: 1970, numRuns: 30 })
})

test('a twin that is off the board, or before the start, is refused at once', async () => {
  await expect(readDocument('#seed=a&size=64&twin=5000,5000,3&generation=10')).rejects.toThrow(
    /\(5000, 5000\).*not on the board/,
  )
  const late = await linkTo(
    patternDocument({ rule: LIFE, grid: null, cells: picture(['OO']), generation: 9n }),
  )
  await expect(readDocument(`${late}&twin=0,0,3`)).rejects.toThrow('before this run')
})
