import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { rect } from '../../src/core/rect.ts'
import { crop } from '../../src/core/reshape.ts'
import { boardAround, spellWorld } from '../../src/core/rule.ts'
import { soupCells } from '../../src/core/soup.ts'
import { writePattern } from '../../src/formats/patterns/write.ts'
import { scratchFolder } from '../support/command.ts'
import { runGolly } from '../support/golly.ts'
import { shapeOf } from '../support/patterns.ts'
import { readPattern } from '../support/read-pattern.ts'
import { parseAnyWorld, randomRuleFile, TABLE_KINDS, WIDER_FAMILIES, widerSoup } from '../support/wider.ts'
import { runSimmer } from './boards.ts'

async function expectSameRun(text, seed, generation, options) {
  const world = parseAnyWorld(text)
  const board = boardAround(world, rect(-99, -99, 200, 200))
  const soup = soupCells(widerSoup(world, seed))
  const pattern = { ...world, generation: 0n, cells: board ? crop(soup, board) : soup }
  const saved = runGolly(writePattern(pattern, 'rle', false), { generation, ...options })
  const expected = await readPattern(saved, { keepsHistory: true, ruleFiles: async () => world.rule.source })
  expect(spellWorld(expected)).toBe(/rule = (\S+)/.exec(saved)[1])
  for (const kind of ['cpu', 'reference', ...(board || world.rule.family === 'larger' ? [] : ['hashlife'])])
    expect(shapeOf((await runSimmer(kind, pattern, generation)).cells).join(' '), kind).toBe(
      shapeOf(expected.cells).join(' '),
    )
}

test.each([
  ['larger', 'Larger than Life'],
  ['builtIn', 'RuleLoader'],
  ['wolfram', 'QuickLife'],
  ['strip', undefined],
  ['b0Plane', 'QuickLife'],
])('soups under %s rules run as in bgolly', (family, algorithm) =>
  fc.assert(
    fc.asyncProperty(
      ...WIDER_FAMILIES[family],
      fc.nat(),
      fc.integer({ min: 1, max: 9 }),
      (rule, suffix, seed, generation) =>
        expectSameRun(rule + suffix, seed, generation, {
          algorithm: algorithm ?? (rule.startsWith('B') ? 'QuickLife' : 'Generations'),
        }),
    ),
    { seed: 2017, numRuns: 30, endOnFailure: true },
  ),
)

test.each(TABLE_KINDS.map((kind, i) => [kind[0], kind[2], i]))(
  '%s tables with the symmetry %s run as in bgolly',
  async (_, __, kind) => {
    const rules = join(scratchFolder(), 'rules')
    mkdirSync(rules)
    for (const [lap, suffix] of ['', ':T33,40', ':K20*,31'].entries()) {
      const seed = kind + lap * TABLE_KINDS.length
      writeFileSync(join(rules, `Random${seed}.rule`), randomRuleFile(seed))
      await expectSameRun(`Random${seed}${suffix}`, seed, 3, { algorithm: 'RuleLoader', rules })
    }
  },
)
