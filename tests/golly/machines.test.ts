// What `simmer build` writes is plain Life, which bgolly runs to the same answers.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { outcomeOf, scratchFolder, spawnSimmer } from '../support/command.ts'
import { runGolly } from '../support/golly.ts'
import {
  anyFormula,
  anyTuringSpec,
  litProbes,
  metaRows,
  plainGenerations,
  plainTuring,
} from '../support/machines.ts'
import { readPattern } from '../support/read-pattern.ts'

/** The facts that the command prints, and a function that gives bgolly's cells at a generation. */
async function build(...args) {
  const path = join(scratchFolder(), 'machine.mc')
  const { stdout, stderr } = await outcomeOf(spawnSimmer(['build', ...args, '--out', path, '--json']))
  expect(stderr).toBe('')
  const at = async (generation) =>
    (
      await readPattern(
        runGolly(readFileSync(path), { generation, stride: generation, algorithm: 'HashLife', format: 'mc' }),
      )
    ).cells
  return [JSON.parse(stdout), at]
}

const nth = (sequence, n) => Array.from({ length: n + 1 }, () => sequence.next().value)[n]

test.each(fc.sample(anyFormula, { seed: 23, numRuns: 3 }))('$text', async ({ text, inputs, lit }) => {
  const settings = inputs.map((name, i) => [name, i % 2 === 0])
  const [facts, at] = await build(
    'logic',
    text,
    '--set',
    settings.map(([name, isOn]) => `${String(name)}=${Number(isOn)}`).join(),
  )
  expect(litProbes(await at(facts.readyAt + 100_001), facts.probes)).toEqual(
    lit(Object.fromEntries(settings)),
  )
})

test.each([
  ...fc.sample(anyTuringSpec(5, 8), { seed: 23, numRuns: 2 }),
  { table: '1RB1LC_1RC1RB_1RD0LE_1LA1LD_1RZ0LA', tape: '0'.repeat(32), head: 16 },
])('$table on $tape', async (spec) => {
  const [facts, at] = await build('turing', spec.table, '--tape', spec.tape, '--head', String(spec.head))
  expect(litProbes(await at(facts.readyAt + 3 * facts.period), facts.probes)).toEqual(
    nth(plainTuring(spec), 3),
  )
})

test.each(['B3/S23', 'B2-a/S12'])('metapixels of %s', async (rule) => {
  const [rows, path] = [['.O..', '..O.', 'OOO.', '....'], join(scratchFolder(), 'in.rle')]
  writeFileSync(path, `x = 4, y = 4, rule = ${rule}:P4,4\nbo$2bo$3o!`)
  const [facts, at] = await build('meta', path)
  expect(metaRows(await at(facts.readyAt + 2 * facts.period), facts, { width: 4, height: 4 })).toEqual(
    nth(plainGenerations(rule, rows), 2),
  )
})

test.each([
  [['logic', 'x = a', '--set', 'b=1'], /“?"?b.* is not an input/],
  [['logic', 'x = a', '--set', 'a=2'], /needs a name with =0 or =1/],
  [['meta'], /1,024×1,024 cells are too many/],
])('build %j is refused', async (args, message) => {
  const { status, stderr } = await outcomeOf(
    spawnSimmer(['build', ...args, '--out', join(scratchFolder(), 'a.rle')]),
  )
  expect(stderr).toMatch(message)
  expect(status).toBeGreaterThan(0)
})
