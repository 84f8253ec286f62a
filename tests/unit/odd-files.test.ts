// Files in forms that no specification gives, and small files that describe huge things.
import { describe, expect, test } from 'vitest'
import { measure } from '../../src/core/cells.ts'
import { IncompleteError } from '../../src/core/errors.ts'
import { moveToWorld } from '../../src/core/move-to-world.ts'
import { liveOnly } from '../../src/core/reshape.ts'
import { parseRule, parseWorld } from '../../src/core/rule.ts'
import { DEFAULT_SOUP, withOptions } from '../../src/core/settings.ts'
import { patternDocument } from '../../src/document/document.ts'
import { savingWarnings } from '../../src/formats/patterns/caveats.ts'
import { writePattern } from '../../src/formats/patterns/write.ts'
import { readDocument } from '../../src/formats/read.ts'
import { builtInRule } from '../../src/formats/rules/built-in.ts'
import { NAME_LIST } from '../../src/formats/rules/name-list.ts'
import { linkTo } from '../support/documents.ts'
import { after } from '../support/objects.ts'
import { fixture, jsonFixture, readCase, shapeOf } from '../support/patterns.ts'
import { readPattern } from '../support/read-pattern.ts'

const shapeIn = async (text) => shapeOf((await readPattern(text)).cells)
const GLIDER = 'bo$2bo$3o!'

test.each(Object.entries(jsonFixture('odd-files/expected.json')))(
  '%s',
  async (name, { generations, rle, says, flags }) => {
    const reading = readCase(`odd-files/${name}`, { flags })
    if (says) return expect(reading).rejects.toThrow(says)
    const pattern = await reading
    expect(pattern.warnings).toBeUndefined()
    expect(shapeOf((await after(pattern, pattern, generations, 'reference')).cells)).toEqual(
      await shapeIn(rle),
    )
  },
)

test.each([
  '.#.\n..#\n###',
  'A glider:\n\n.#.\n..#\n###\n',
  '.x.\r\n..x\r\nxxx',
  '-X-\n--X\nXXX',
  '0,1,0\n0,0,1\n1,1,1',
  '0\t1\t0\n0\t0\t1\n1\t1\t1',
  '010\n001\n111',
  '[[0,1,0],[0,0,1],[1,1,1]]',
  JSON.stringify(
    [
      [0, 1, 0],
      [0, 0, 1],
      [1, 1, 1],
    ],
    null,
    2,
  ),
  '⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛',
  '```\n.#.\n..#\n###\n```',
  '.O\n2.O\n3O',
  `Run it with \`bgolly\` or \`simmer run\`:\n\n${GLIDER}`,
  `The \`rule\` is plain. Here: x = 3, y = 3\n${GLIDER}`,
  `Use \`golly\` on \`${GLIDER}\``,
])('%j is a glider', async (text) => expect(await shapeIn(text)).toEqual(await shapeIn(GLIDER)))

test.each([
  ['.#.\n.?#\n###', /Line 2/],
  ['.O.\n#.O\nOOO', /Line 2/],
  ['0 1\n1 1\n1 0', /not a pattern/],
])('%j is refused, not misread', (text, message) => expect(readPattern(text)).rejects.toThrow(message))

// The spellings on the right are the ones that bgolly writes.
test.each([
  ['B2-a2-c/S', 'B2-ac/S'],
  ['B2a2-c/S', 'B2-ac/S'],
  ['B2-a2/S', 'B2-a/S'],
  ['B2a2c/S', 'B2ac/S'],
  ['B2-3/S', 'B23/S'],
])('the rule %s is %s', (text, name) => expect(parseRule(text, builtInRule).name).toBe(name))

test('every listed name gives its own rule', () => {
  const entries = NAME_LIST.trim()
    .split('\n')
    .map((line) => line.split('\t'))
  expect(entries.length).toBeGreaterThan(450)
  for (const [name, rule] of entries.filter(([each]) => each !== 'Globe'))
    expect(parseWorld(name, builtInRule).rule.name, name).toBe(parseRule(rule).name)
  expect(parseRule('pedestrian-life', builtInRule).name).toBe('B38/S23')
})

test('a file that stops early is refused unless the reading is lenient, and a whole one is not', async () => {
  const branches = '[M2]\n*$\n4 1 0 0 0\n**$\n4 3 0 0 0\n'
  await expect(readPattern(branches)).rejects.toThrow(IncompleteError)
  expect((await readPattern(branches, { lenient: true })).warnings.join()).toContain('cut short')
  expect((await readPattern(`${branches}5 2 4 0 0`)).warnings).toBeUndefined()
  expect((await readPattern('x = 3, y = 3\nbo$2bo$3o')).warnings).toBeUndefined()
})

test('what Golly would run differently is warned of', async () => {
  const highLife = await readPattern('x = 1, y = 1, rule = B36/S23\no!')
  expect(savingWarnings(highLife, 'cells').join()).toContain('B36/S23')
  expect([savingWarnings(highLife, 'rle'), savingWarnings(await readPattern('o!'), 'cells')]).toEqual([
    [],
    [],
  ])
})

test('a pasted link opens as its board', async () => {
  const link = await linkTo(patternDocument({ ...(await readPattern(GLIDER)), generation: 7n }))
  const { generation, cells } = await readPattern(` https://example.org/life/${link}\n`)
  expect([generation, shapeOf(cells)]).toEqual([7n, await shapeIn(GLIDER)])
  expect((await readDocument('#size=64x32&seed=a')).origin.soup).toEqual(
    withOptions(DEFAULT_SOUP, { width: 64, height: 32, seed: 'a' }),
  )
  await expect(readDocument('#size=64x32&board=abc')).rejects.toThrow('Copy link')
})

describe('near the limits', () => {
  const open = (name) => readPattern(fixture(`near-limits/${name}`))

  test('a shared tree is not expanded to change its rule', async () => {
    const pattern = await open('shared-tree-3-states.mc')
    expect(measure(moveToWorld(pattern, { rule: 'B3/S23' }).cells).population).toBe(4n ** 29n)
    expect(measure(liveOnly(pattern.cells)).population).toBe(4n ** 29n)
  })

  test('a tree of 990 levels runs, and so does a step of 10^299 generations', async () => {
    const blocks = await open('blocks-990-levels.mc')
    expect(measure((await after(blocks, blocks, 1000, 'hashlife')).cells)).toEqual(measure(blocks.cells))
    const glider = await readPattern(GLIDER)
    const { cells } = await after(glider, glider, 10n ** 299n, 'hashlife')
    expect(measure(cells).bounds).toEqual({ x: 10n ** 299n / 4n, y: 10n ** 299n / 4n, width: 3n, height: 3n })
  })

  test('whatever is saved can be opened again', async () => {
    const start = await open('generation-300-digits.rle')
    const later = { ...start, ...(await after(start, start, 8, 'hashlife')) }
    for (const format of ['rle', 'cells', 'mc']) {
      expect((await readPattern(writePattern(later, format))).generation).toBe(start.generation + 8n)
      expect(() => writePattern({ ...later, generation: 10n ** 308n }, format)).toThrow('308 digits')
    }
  })
})
