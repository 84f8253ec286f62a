// The rule families beyond Life's relatives: random ones, the worked cases, and what every engine must do with them.
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { measure, translate } from '../../src/core/cells.ts'
import { rect } from '../../src/core/rect.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { soupCells } from '../../src/core/soup.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { builtInRule } from '../../src/formats/rules/built-in.ts'
import { parseRuleFile } from '../../src/formats/rules/rule-file.ts'
import { listCells, step } from './cells.ts'
import { compare, soupFor } from './engine-contract.ts'
import { readPattern } from './read-pattern.ts'
import { gridKinds, RULE_FAMILIES } from './worlds.ts'

const SYMMETRIES = {
  'vonNeumann 4': 'none rotate4 rotate4reflect reflect_horizontal permute',
  'Moore 8': 'none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute',
  'hexagonal 6': 'none rotate2 rotate3 rotate6 rotate6reflect permute',
  'oneDimensional 2': 'none reflect permute',
}
export const TABLE_KINDS = Object.entries(SYMMETRIES).flatMap(([layout, symmetries]) =>
  symmetries.split(' ').map((symmetry) => [...layout.split(' '), symmetry]),
)

/** The rule file of `Random<seed>`. Its seed picks the neighbourhood and symmetry in turn. Empty space stays empty. */
export function randomRuleFile(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 2000 })
  const below = (limit) => numbers.pop() % limit
  const [neighbourhood, size, symmetry] = TABLE_KINDS[seed % TABLE_KINDS.length]
  const states = [2, 3, 3, 4, 5, 7, 40][below(7)]
  const all = Array.from({ length: states }, (_, state) => state)
  const few = () => [...new Set([below(states), below(states), below(3) % states])]
  const variables = ['Zed', 'b', 'a'].map((name) => `var ${name}={${few().join()}}`)
  const anything = Array.from({ length: 9 }, (_, i) => `var any${i} = {${all.join(', ')}}`)
  const transitions = Array.from({ length: symmetry === 'permute' ? 8 : 20 }, () => {
    const inputs = Array.from({ length: Number(size) + 1 }, (_, i) =>
      below(Number(size) + 1) > 2 ? `any${i}` : [below(Math.min(states, 4)), 'a', 'b', 'Zed'][below(4)],
    )
    const named = inputs.filter((input) => ['a', 'b', 'Zed'].includes(input))
    return [...inputs, named.length > 0 && below(2) ? named[0] : below(states)].join()
  })
  const empty = Array(Number(size) + 2).fill(0)
  const head = [`n_states:${states}`, `neighborhood:${neighbourhood}`, `symmetries:${symmetry}`]
  return [
    `@RULE Random${seed}`,
    '@TABLE',
    ...head,
    ...variables,
    ...anything,
    empty.join(),
    ...transitions,
    '',
  ].join('\n')
}

export const parseAnyWorld = (text) =>
  parseWorld(text, (name) => builtInRule(name) ?? parseRuleFile(randomRuleFile(Number(name.slice(6)))))

const anyStates = fc.constantFrom(2, 2, 3, 7, 256)
/** Intervals near the counts that a soup has, so that it neither dies nor fills at once. */
const larger = (shapes, spell) =>
  fc
    .tuple(
      fc.integer({ min: 1, max: 6 }),
      anyStates,
      fc.constantFrom(...shapes),
      fc.array(fc.nat(40), { minLength: 5, maxLength: 5 }),
    )
    .map(([range, states, shape, [middle, ...shares]]) => {
      const size =
        { M: 4 * range * range, C: 3 * range * range, 2: 3 * range * range }[shape] ??
        (/[NB]/.test(shape) ? 2 * range * range : 4 * range)
      const counts = shares.map((share) => Math.ceil((size * (15 + share)) / 100))
      const [s, b] = [counts.slice(0, 2), counts.slice(2)].map((pair) => pair.sort((x, y) => x - y))
      return spell({ range, states, shape, middle: middle % 2, s, b })
    })

const side = fc.oneof(fc.constantFrom(12, 16, 32, 33, 64), fc.integer({ min: 12, max: 90 }))
const { torus, dead } = gridKinds(side)
const plane = fc.constant('')
const strip = fc
  .tuple(fc.constantFrom('T', 'P'), fc.integer({ min: 1, max: 50 }), fc.boolean())
  .map(([kind, size, isWide]) => `:${kind}${isWide ? `0,${size}` : `${size},0`}`)
const anyEdges = fc.oneof(plane, plane, strip, ...Object.values(gridKinds()))
const hexList = fc
  .subarray(['1', '2o', '2m', '2p', '3o', '3m', '3p', '4o', '4m', '4p', '5'])
  .map((parts) => parts.join(''))

/** For each family, its rules and the edges that they take. */
export const WIDER_FAMILIES = {
  larger: [
    larger(
      'MNC',
      ({ range, states, shape, middle, s, b }) =>
        `R${range},C${states},M${middle},S${s.join('..')},B${b.join('..')},N${shape}`,
    ),
    fc.oneof(plane, torus, dead),
  ],
  hrot: [
    larger(
      'MNC2+X*#B',
      ({ range, states, shape, s, b }) =>
        `R${range},C${states},S1,${s.join('-')},B${b.join('-')},${b[1] + 2},N${shape}`,
    ),
    fc.oneof(plane, torus, dead),
  ],
  table: [fc.nat(999).map((seed) => `Random${seed}`), anyEdges],
  builtIn: [fc.constantFrom('WireWorld', 'Langtons-Ant', 'LifeHistory'), anyEdges],
  hexLetters: [fc.tuple(hexList, hexList).map(([b, s]) => `B${b}/S${s}H`), anyEdges],
  wolfram: [fc.nat(127).map((half) => `W${2 * half}`), fc.oneof(plane, torus)],
  strip: [fc.oneof(RULE_FAMILIES.life, RULE_FAMILIES.lifeLike, RULE_FAMILIES.generations), strip],
  b0Plane: [RULE_FAMILIES.b0, plane],
  b0Larger: [
    fc.constantFrom('R2,C2,S3-24,B0-6', 'R2,C2,S3-11,B0-6', 'R3,C0,M1,S5..15,B0..9,NN', 'R2,C2,S2-8,B0,3,N+'),
    fc.constantFrom('', ':T33,20', ':P40,17'),
  ],
}

/** A soup that has every state of a table. */
export const widerSoup = (world, seed) => ({
  ...soupFor(world, seed, world.rule.family === 'table' ? 0.6 : 0.4),
  ...(world.rule.family === 'table' && { states: world.rule.states }),
})

const FILES = import.meta.glob('../fixtures/wider-rules/*', { query: '?raw', import: 'default', eager: true })
const caseFile = (name) => FILES[`../fixtures/wider-rules/${name}`]
const readCase = (name) =>
  readPattern(caseFile(name), { ruleFiles: async (rule) => caseFile(`${rule}.rule`) })

function shapeOf(cells) {
  const { x, y } = measure(cells).bounds
  return listCells(translate(cells, -x, -y)).join(' ')
}

export function widerCases(name, create) {
  test.each(Object.entries(JSON.parse(caseFile('expected.json'))))(
    `${name} runs %s`,
    async (file, { generations, population }) => {
      const [pattern, expected] = [await readCase(file), await readCase(file.replace('.rle', '.after.rle'))]
      const engine = await create(pattern)
      await engine.load(pattern)
      await step(engine, generations)
      const [{ cells }, stats] = [await engine.read(), await engine.stats()]
      engine.dispose()
      expect(stats.population).toBe(BigInt(population))
      expect(shapeOf(cells)).toBe(shapeOf(expected.cells))
    },
  )
}

export function widerContract(
  name,
  create,
  { families = WIDER_FAMILIES, runs = 8, texelsOf = (sample) => sample.texels } = {},
) {
  const counts = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 2, maxLength: 3 })
  describe(`${name} runs the wider rules`, () => {
    test.each(Object.entries(families))('%s rules match the reference, through edits', (_, [rules, edges]) =>
      fc.assert(
        fc.asyncProperty(rules, edges, fc.nat(), counts, (rule, suffix, seed, steps) =>
          compare(create, parseAnyWorld(rule + suffix), async (both, world) => {
            const patch = soupCells({ ...widerSoup(world, seed + 1), width: 9, height: 40 })
            const edits = [
              { kind: 'paint', cells: patch },
              { kind: 'clear', rect: rect(-3, -9, 30, 7) },
              { kind: 'erase', cells: patch },
            ]
            await both((engine) => engine.load(widerSoup(world, seed)))
            for (const [i, count] of steps.entries()) {
              await both((engine) => step(engine, count))
              await both((engine) => engine.write(edits[i]))
            }
            await both((engine) => step(engine, 2))
          }),
        ),
        { seed: 1996, numRuns: runs, endOnFailure: true },
      ),
    )

    test.each([0, 1, 3, 6])(
      'a sample at level %i has the shade of the lowest state in each block',
      async (level) => {
        const world = parseAnyWorld('WireWorld')
        const { cells } = await readPattern('x = 0, y = 0, rule = WireWorld\n3C200$CB200$2CA!')
        const engine = await create(world)
        await engine.load({ cells, generation: 0n })
        const texels = await texelsOf(await engine.sample(rect(-9, -9, 40, 500), level))
        engine.dispose()
        const shades = [...texels.keys()]
          .filter((i) => i % 4 === 0 && texels[i] > 0)
          .map((i) => texels[i + 2])
        // Wire is 128, a tail 1 and a head 0. Blocks are aligned as the engine likes, so wire may stand beside either.
        expect([shades[0], shades.filter((shade) => shade !== 128)]).toEqual([128, [1, 0]])
      },
    )
  })
}

export const createOn = (kind) => (world) => buildEngine(world, kind)
