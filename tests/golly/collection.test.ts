// Golly's own patterns. tests/fixtures/golly-survey.json lists the rule, population and size of each.
import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { measure } from '../../src/core/cells.ts'
import { InputError } from '../../src/core/errors.ts'
import { readPattern } from '../../src/formats/read.ts'
import { writePattern } from '../../src/formats/patterns/write.ts'
import survey from '../fixtures/golly-survey.json' with { type: 'json' }
import { gollyFile, runGolly } from '../support/golly.ts'
import { atOrigin, runSimmer } from './boards.ts'

const GENERATIONS = 100n
const ALGORITHMS = {
  'life-like': 'HashLife',
  hensel: 'HashLife',
  generations: 'Generations',
  history: 'RuleLoader',
}

/** The part of the rule that a refusal must name, or undefined if Simmer runs it. */
function unsupportedPart({ family, rule, ruleAsWritten }) {
  if (!(family in ALGORITHMS)) return ruleAsWritten.split(':')[0]
  return /:T0,\d+$|^B0[^:]*$/.exec(rule)?.[0]
}

/** Equal for equal shapes. A macrocell file is canonical, and never expands a huge pattern. */
function fingerprint(rule, cells) {
  const file = writePattern({ rule, grid: null, generation: 0n, cells: atOrigin(cells) }, 'mc')
  return { population: measure(cells).population, hash: createHash('sha256').update(file).digest('hex') }
}

const named = (entries) => entries.map((entry) => [entry.path, entry])

test.each(named(survey.filter((entry) => !unsupportedPart(entry))))(
  '%s opens, and runs as in bgolly',
  async (path, entry) => {
    const file = gollyFile(path)
    const pattern = await readPattern(file)
    const { population, bounds } = measure(pattern.cells)
    expect([population, bounds.width, bounds.height]).toEqual(
      [entry.population, entry.width, entry.height].map(BigInt),
    )

    const { rule, grid } = pattern
    const saved = runGolly(file, {
      generation: pattern.generation + GENERATIONS,
      algorithm: ALGORITHMS[entry.family],
      stride: grid ? 1 : GENERATIONS,
      format: 'mc',
    })
    const expected = await readPattern(saved)
    const { cells, generation } = await runSimmer(
      grid || rule.states > 2 ? 'cpu' : 'hashlife',
      pattern,
      GENERATIONS,
    )
    expect([rule.name, grid, generation]).toEqual([expected.rule.name, expected.grid, expected.generation])
    expect(fingerprint(rule, cells)).toEqual(fingerprint(rule, expected.cells))
  },
)

test.each(named(survey.filter(unsupportedPart)))('%s is refused by name', async (path, entry) => {
  const running = readPattern(gollyFile(path)).then((pattern) => runSimmer('cpu', pattern, 1))
  await expect(running).rejects.toThrow(InputError)
  await expect(running).rejects.toThrow(unsupportedPart(entry))
})
