// Golly's own patterns. tests/fixtures/golly-survey.json lists the rule, population and size of most of them.
import { createHash } from 'node:crypto'
import { readdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ruleFilesFor } from '../../src/cli/rule-files.ts'
import { measure } from '../../src/core/cells.ts'
import { spellWorld } from '../../src/core/rule.ts'
import { hasB0 } from '../../src/core/rules/background.ts'
import { isPatternPath } from '../../src/formats/files/file-name.ts'
import { writeMacrocell } from '../../src/formats/patterns/macrocell-writer.ts'
import survey from '../fixtures/golly-survey.json' with { type: 'json' }
import { gollyFile, gollyPath, runGolly } from '../support/golly.ts'
import { readPattern } from '../support/read-pattern.ts'
import { atOrigin, runSimmer } from './boards.ts'

const PATHS = readdirSync(gollyPath('.'), { recursive: true }).filter(
  (path) => isPatternPath(path) && !path.endsWith('.zip'),
)
/** These run on an algorithm of their own, whose rules are program code. */
const isVonNeumanns = (path) => path.includes('/JvN/')
const reading = { ruleFiles: await ruleFilesFor(gollyPath('../Rules')) }

function algorithmFor({ rule }) {
  if (rule.family !== 'life-like') return rule.family === 'table' ? 'RuleLoader' : 'Larger than Life'
  return rule.states > 2 ? 'Generations' : hasB0(rule) ? 'QuickLife' : 'HashLife'
}

/** Equal for equal shapes. A macrocell file is canonical, and never expands a huge pattern. */
function fingerprint(rule, cells) {
  const file = writeMacrocell({ rule, grid: null, generation: 0n, cells: atOrigin(cells) })
  return { population: measure(cells).population, hash: createHash('sha256').update(file).digest('hex') }
}

test('the collection has over 300 files to run', () =>
  expect(PATHS.filter((path) => !isVonNeumanns(path)).length).toBeGreaterThan(300))

test.each(PATHS.filter((path) => !isVonNeumanns(path)))('%s opens, and runs as in bgolly', async (path) => {
  const file = gollyFile(path)
  const pattern = await readPattern(file, reading)
  const { rule, grid, strip } = pattern
  const entry = survey.find((each) => each.path === path && each.family !== 'history')
  const { population, bounds } = measure(pattern.cells)
  if (entry)
    expect([population, bounds.width, bounds.height]).toEqual(
      [entry.population, entry.width, entry.height].map(BigInt),
    )

  // Banks's tables restate rules of Life's family, which Simmer runs as such.
  const algorithm = path.includes('Banks') ? 'RuleLoader' : algorithmFor(pattern)
  const generations = rule.family === 'life-like' ? 100n : 4n
  const saved = runGolly(file, {
    generation: pattern.generation + generations,
    algorithm,
    stride: (grid ?? strip) ? 1 : generations,
    format: /Larger|Quick/.test(algorithm) ? 'rle' : 'mc',
  })
  const expected = await readPattern(saved, reading)
  const { cells } = await runSimmer(undefined, pattern, generations)
  expect(spellWorld(pattern)).toBe(spellWorld(expected))
  expect(fingerprint(rule, cells)).toEqual(fingerprint(rule, expected.cells))
})

test.each(PATHS.filter(isVonNeumanns))('%s is refused by name', (path) =>
  expect(readPattern(gollyFile(path), reading)).rejects.toThrow(
    /"(JvN29|Nobili32|Hutton32)" is not supported/,
  ),
)

test.each([
  ['Other-Rules/dragon-curve-generator.zip', 'DragonCurve'],
  ['Life/Miscellaneous/Calcyman-primer.zip', 'Primer'],
  ['WireWorld/Langtons-ant.zip', 'WireWorld'],
])('%s opens under its rule', async (path, name) =>
  expect((await readPattern(gollyFile(path))).rule.name).toBe(name),
)
