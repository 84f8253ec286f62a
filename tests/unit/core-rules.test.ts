import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { popcount } from '../../src/core/bits.ts'
import { InputError } from '../../src/core/errors.ts'
import { gridSuffix, parseEdges, wrap } from '../../src/core/grid.ts'
import { LIFE, parseRule, parseWorld } from '../../src/core/rule.ts'
import { hasB0 } from '../../src/core/rules/background.ts'
import { neighbourCounts } from '../../src/core/rules/life-like.ts'
import { arrangementsOfLetter, lettersFor, N, NE, SELF, SW } from '../../src/core/rules/neighbourhood.ts'
import { RULE_PRESETS } from '../../src/core/rules/presets.ts'
import { DEFAULT_SOUP, parseSetting, soupOf, withOptions, worldOf } from '../../src/core/settings.ts'
import { builtInRule } from '../../src/formats/rules/built-in.ts'
import { gridKinds, RULE_FAMILIES } from '../support/worlds.ts'

const parseGrid = (suffix) => parseEdges(suffix).grid

const check = (numRuns, ...args) => fc.assert(fc.property(...args), { seed: 1970, numRuns })

describe('rules', () => {
  test.each([
    ['B3/S23', ['b3/s23', 'B3S23', 'S23/B3', '23/3', ' B3 / S32 ', 'LIFE', 'Conway’s Life', '23/3/2']],
    ['B2/S', ['/2', 'B2', 'seeds']],
    ['B3678/S34678', ['Day & Night', 'day and night']],
    ['345/2/4', ['B2/S345/4', 'B2/S345/C4', 'B2/S345/G4', 'g4b2s345', 'Star Wars']],
    ['B2-a/S12', ['B2ceikn/S12', 'b2-a_s1ce2', 'b2-as12']],
    ['B2/S34H', ['34/2h']],
  ])('%s is read in every spelling', (name, spellings) => {
    for (const spelling of spellings) expect(parseRule(spelling)).toEqual(parseRule(name))
    expect(parseRule(name).name).toBe(name)
  })

  test('a canonical name reads as the same rule', () => {
    check(100, fc.oneof(...Object.values(RULE_FAMILIES)), (text) => {
      expect(parseRule(parseRule(text).name)).toEqual(parseRule(text))
    })
    for (const { name, rule } of RULE_PRESETS) expect(parseRule(name, builtInRule).name).toBe(rule)
  })

  test("Life's table is birth on three and survival on two or three, and so is its MAP", () => {
    const table = Uint8Array.from({ length: 512 }, (_, cells) => {
      const neighbours = popcount(cells & ~SELF)
      return Number(neighbours === 3 || (neighbours === 2 && (cells & SELF) !== 0))
    })
    const bytes = Buffer.alloc(64)
    table.forEach((bit, i) => (bytes[i >> 3] |= bit << (7 - (i & 7))))
    expect(LIFE.table).toEqual(table)
    expect(parseRule(`MAP${bytes.toString('base64')}`).table).toEqual(table)
  })

  test('the Hensel letters of a count cover each arrangement once', () => {
    const sizes = [1, 2, 3, 4, 5, 6, 7].map((count) => {
      const all = lettersFor(count).flatMap((letter) => [
        ...new Set(arrangementsOfLetter(count, letter, 'moore')),
      ])
      expect(new Set(all).size).toBe(all.length)
      expect(all.every((cells) => popcount(cells) === count)).toBe(true)
      return all.length
    })
    expect(sizes).toEqual([8, 28, 56, 70, 56, 28, 8])
  })

  test('smaller neighbourhoods ignore the cells outside them', () => {
    const births = (text) => [N, NE, SW].map((cells) => parseRule(text).table[cells])
    expect([births('B1/S'), births('B1/SH'), births('B1/SV')].join(' ')).toBe('1,1,1 1,0,0 1,0,0')
  })

  test('B0 and counting rules are told apart from the rest', () => {
    expect([hasB0(LIFE), hasB0(parseRule('B03/S23'))]).toEqual([false, true])
    expect(neighbourCounts(LIFE).survival.map(Number).join('')).toBe('001100000')
    expect(neighbourCounts(parseRule('B2-a/S12'))).toBeNull()
  })

  test.each([
    '',
    'B9/S',
    'B5/SV',
    'B2z/S',
    'B2a-c/S',
    'B2a/SH',
    '23/3/257',
    '23/03/4',
    'MAPabcdefg',
    'WireWorld',
  ])('%j is refused by name', (text) => expect(() => parseRule(text)).toThrow(`The rule "${text}"`))

  test('any text gives a world or an input error', () =>
    check(1000, fc.string({ unit: fc.constantFrom(...'BS/023-aHV:TK*+,9'.split('')) }), (text) => {
      try {
        return parseWorld(text).rule.table.length === 512
      } catch (error) {
        return error instanceof InputError
      }
    }))
})

describe('grids', () => {
  test('a suffix reads as the grid it was written from', () =>
    check(200, fc.oneof(...Object.values(gridKinds())), (suffix) => {
      const grid = parseGrid(suffix.slice(1))
      expect(parseGrid(gridSuffix(grid).slice(1))).toEqual(grid)
    }))

  test('short suffixes are completed', () => {
    const suffixes = ['t30', 'K30,20', 'K31*+1,20', 'T0,0'].map((text) => gridSuffix(parseGrid(text)))
    expect(suffixes).toEqual([':T30,30', ':K30,20*', ':K31*,20', ''])
  })

  test.each([
    ['P6,4', [2, 4], null],
    ['T6,4', [-1, 4], [5, 0]],
    ['T6+5,4', [2, 4], [1, 0]],
    ['T6,4+1', [6, 3], [0, 0]],
    ['K6*,4', [1, -1], [4, 3]],
    ['K6*,4', [6, 1], [0, 1]],
    ['K6*+1,4', [1, 4], [3, 0]],
    ['K6,4*', [6, 1], [0, 2]],
    ['C6,4', [6, 1], [0, 2]],
    ['C6,4', [-1, -1], [0, 0]],
    ['S5', [3, -1], [0, 3]],
    ['S5', [1, 5], [4, 1]],
  ])('on :%s the place %j is the cell %j', (suffix, [x, y], cell) => {
    expect(wrap(parseGrid(suffix), x, y)).toEqual(cell)
  })

  test.each(['Q5', 'K0*,68', 'T0+1,5', 'T5+1,5+1', 'T5*,5', 'K4*,4*', 'P5+1,5', 'T70000,5'])(
    ':%s is refused by name',
    (suffix) => expect(() => parseGrid(suffix)).toThrow(`The grid ":${suffix}"`),
  )
})

describe('settings', () => {
  test.each([
    ['density', '37.5%', 0.375],
    ['density', ' .5', 0.5],
    ['size', '640×480', { width: 640, height: 480 }],
    ['speed', 'MAX', Infinity],
    ['generation', '18446744073709551617', 2n ** 64n + 1n],
    ['paused', 'false', false],
    ['edges', 'Klein', 'klein'],
    ['seed', 7, '7'],
  ])('%s %j is understood', (name, value, expected) => expect(parseSetting(name, value)).toEqual(expected))

  test.each([
    ['density', '50'],
    ['density', ''],
    ['density', NaN],
    ['width', 1.5],
    ['speed', '0'],
    ['generation', -1],
    ['generation', '1.5'],
    ['engine', 'steam'],
  ])('%s %j is refused by name', (name, value) => {
    expect(() => parseSetting(name, value)).toThrow(`The ${name} value "${value}"`)
  })

  test('a suffix sets the size and edges, and its shift lasts only while it makes sense', () => {
    const klein = withOptions(DEFAULT_SOUP, { rule: 'B36/S23:K30*+1,20' })
    const suffixAfter = (options) => gridSuffix(worldOf(withOptions(klein, options)).grid)
    expect(suffixAfter({ rule: 'Life', seed: 'new' })).toBe(':K30*+1,20')
    expect(suffixAfter({ width: 31 })).toBe(':K31*,20')
    expect(suffixAfter({ edges: 'torus' })).toBe(':T30,20')
    expect(() => suffixAfter({ edges: 'sphere' })).toThrow(/square/)
    expect(soupOf(withOptions(klein, { patch: 25 }))).toMatchObject({ width: 25, height: 20 })
  })
})
