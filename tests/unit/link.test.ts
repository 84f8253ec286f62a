import fc from 'fast-check'
import { expect, test } from 'vitest'
import { measure } from '../../src/core/cells.ts'
import { LIFE } from '../../src/core/rule.ts'
import { DEFAULT_SOUP, withOptions } from '../../src/core/settings.ts'
import { soupCells, SYMMETRIES } from '../../src/core/soup.ts'
import { readLink, sceneLink, soupLink } from '../../src/formats/saved/link.ts'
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
  const extras = fc.record({
    generation: fc.bigInt(1n, 2n ** 90n),
    speed: fc.constantFrom(0.5, 60, 1e21, Infinity),
    paused: fc.constant(true),
    engine: fc.constant('hashlife'),
    palette: fc.constant('paper'),
    viewpoint: fc.record({
      x: anyPlace,
      y: fc.bigInt(-1n, 1n),
      fractionX: fraction,
      fractionY: fraction,
      zoom,
    }),
  })
  const property = fc.asyncProperty(extras, async (chosen) => {
    expect(await readLink(throughUrl(soupLink(DEFAULT_SOUP, chosen)))).toMatchObject(chosen)
  })
  return fc.assert(property, { seed: 1970, numRuns: 40 })
})

test('a drawing survives a link, by its cells', () => {
  const property = fc.asyncProperty(anyPattern(), async (pattern) => {
    const link = await readLink(throughUrl(await sceneLink({ generation: pattern.generation, pattern })))
    expect(summary(link.pattern)).toEqual(summary({ ...pattern, author: undefined, comments: undefined }))
  })
  return fc.assert(property, { seed: 1970, numRuns: 25 })
})

test('a huge regular pattern fits a link, and a large soup fits only by its seed', async () => {
  const huge = await readPattern(fixture('cases/bad-expands-beyond-any-board.mc'))
  const { pattern } = await readLink(await sceneLink({ generation: 0n, pattern: huge }))
  expect(measure(pattern.cells)).toEqual(measure(huge.cells))

  const cells = soupCells({ ...DEFAULT_SOUP, width: 400, height: 400 })
  const scene = { generation: 9n, pattern: { rule: LIFE, grid: null, cells, generation: 9n } }
  expect(await sceneLink(scene)).toBeNull()
  expect(await sceneLink({ ...scene, soup: DEFAULT_SOUP })).toMatch(/seed=simmer.*&generation=9&v=2$/)
})

test('a link typed by hand is read as it was meant', async () => {
  expect(
    await readLink('#Size=64&density=37.5%&rule=B3/S23:T30+5,20&seed=a+b=100%&paused&utm=x&speed='),
  ).toEqual({
    soup: { width: 64, height: 64, density: 0.375, rule: 'B3/S23:T30+5,20', seed: 'a b=100%' },
    paused: true,
  })
  expect(await readLink('')).toEqual({ soup: {} })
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
