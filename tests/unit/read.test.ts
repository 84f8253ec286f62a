import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { measure } from '../../src/core/cells.ts'
import { CapacityError, InputError } from '../../src/core/errors.ts'
import { rect } from '../../src/core/rect.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { inflate } from '../../src/formats/files/compression.ts'
import { MAX_FILE_BYTES } from '../../src/formats/limits.ts'
import { parseApgcode } from '../../src/formats/patterns/apgcode.ts'
import { CAVEATS } from '../../src/formats/patterns/caveats.ts'
import { parsePattern } from '../../src/formats/patterns/parse.ts'
import { listCells, picture, step } from '../support/cells.ts'
import { fixture, jsonFixture, mutationsOf, readCase, shapeOf } from '../support/patterns.ts'
import { readPattern } from '../support/read-pattern.ts'

const CASES = Object.entries(jsonFixture('cases/expected.json'))
const TWINS = jsonFixture('cases/clean-twins.json')
const GLIDER = shapeOf(picture(['.O.', '..O', 'OOO']))
const HEADER = 'x = 3, y = 3, rule = B3/S23'

async function run(kind, pattern, generations) {
  const engine = await buildEngine(pattern, kind)
  await engine.load(pattern)
  await step(engine, generations)
  const { cells } = await engine.read()
  engine.dispose()
  return cells
}

describe('files as people save and paste them', () => {
  test.each(CASES.filter(([, { error }]) => !error))('%s gives its cells', async (name, expected) => {
    const pattern = await readCase(`cases/${name}`, expected)
    const { population, bounds } = measure(pattern.cells)
    expect([population, bounds.width, bounds.height].map(Number)).toEqual([
      expected.population,
      expected.width,
      expected.height,
    ])
    expect(pattern.rule.name).toBe(expected.rule)
    expect(shapeOf(pattern.cells)).toEqual(shapeOf(parsePattern(TWINS[name]).cells))
    const after = await run('cpu', pattern, expected.after.generations)
    expect(Number(measure(after).population)).toBe(expected.after.population)
  })

  const FAULTS = {
    'bad-truncated.rle.gz': /gzip data is cut short or damaged/,
    'bad-run-count.rle': /Line 2 .*too large/,
    'bad-html-error-page.rle': /web page, not a pattern/,
    'bad-png-renamed.rle': /image, not a pattern/,
    'bad-unknown-rule.rle': /Line 1: .*"MossyPebbles" is unknown/,
    'bad-rule-digit-9.rle': /"B39\/S23" is invalid/,
    'bad-empty.rle': /file is empty/,
    'bad-prose.txt': /not a pattern in any known format/,
    'bad-git-lfs-pointer.rle': /not a pattern in any known format/,
    'bad-forward-reference.mc': /Line 4 .*not yet defined/,
    'bad-life106-line.lif': /Line 4 is not a pair of integers/,
    'bad-apgcode-no-cells.txt': /holds no cells/,
  }
  const bad = CASES.filter(([, { error, onlyOnFiniteBoard }]) => error && !onlyOnFiniteBoard)
  test.each(bad)('%s is refused for its fault', async (name) => {
    const error = await readPattern(fixture(`cases/${name}`)).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(InputError)
    expect(error.message).toMatch(FAULTS[name])
  })

  test('patterns that no finite board holds are read without being expanded', async () => {
    const square = await readPattern(fixture('cases/bad-billion-square.rle'))
    expect(measure(square.cells)).toEqual({ population: 8n, bounds: rect(0, 0, 10 ** 9, 10 ** 9) })
    const { cells } = await readPattern(fixture('cases/bad-expands-beyond-any-board.mc'))
    expect(measure(cells).population).toBe(2n ** 76n)
    expect(cells.nodes.length).toBeLessThan(200)
  })

  test('a mutated file gives a pattern or an input error', async () => {
    const files = CASES.map(([name]) => mutationsOf(fixture(`cases/${name}`)))
    const outcomes = { read: 0, refused: 0 }
    const property = fc.asyncProperty(fc.oneof(...files), async (bytes) => {
      try {
        measure((await readPattern(bytes, { lenient: true })).cells)
        outcomes.read++
      } catch (error) {
        if (!(error instanceof InputError)) throw error
        outcomes.refused++
      }
    })
    await fc.assert(property, { seed: 1970, numRuns: 2000 })
    expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(200)
  })
})

describe.each(['cpu', 'reference'])('the %s engine matches bgolly', (kind) => {
  test.each(Object.entries(jsonFixture('rules/expected.json')))('on %s', async (name, expected) => {
    const after = await readPattern(fixture(`rules/${name.replace('.rle', '.after.rle')}`))
    const cells = await run(kind, await readPattern(fixture(`rules/${name}`)), expected.generations)
    expect(Number(measure(cells).population)).toBe(expected.population)
    expect(listCells(cells)).toEqual(listCells(after.cells))
  })
})

test.each([
  ['quoted in mail', `> > ${HEADER}\n> > bo$2bo$\n> > 3o!`],
  ['in inline code', `Try \`bo$2bo$3o!\` today`],
  ['in a fence that names a language', `Look!\n\`\`\`rle\n${HEADER}\nbo$2bo$3o\n\`\`\`\nThanks`],
  ['in the second code block', `[code]B3/S23[/code] gives\n[CODE]${HEADER}\nbo$2bo$3o![/CODE]`],
  ['after prose that gives a place', `Put it at x = 5, y = 9 and wait.\n${HEADER}\nbo$2bo$3o!`],
  ['on one line with its comments', `#N Glider #C It moves. ${HEADER} bo$2bo$3o!`],
  ['on one line after a title', `Code: Select all ${HEADER} bo$2bo$3o!`],
  ['on one line with no rule', 'x = 3, y = 3 bo$2bo$3o!'],
  ['in quotation marks', `"${HEADER}\nbo$2bo$3o!"`],
  ['with a wrapped header', 'x = 3, y = 3,\nrule = B3/S23\nbo$2bo$3o!'],
  ['with a rule name of two words', "x = 3, y = 3, rule = Conway's Life\nbo$2bo$3o!"],
  ['with further header fields', 'x = 3, y = 3, h = 1, rule = B3/S23, v = 0\nbo$2bo$3o!'],
  ['with invisible characters', `${HEADER}\nbo$2\u200bbo\u00ad$3o!\x1a`],
  ['with other letters for live cells', `${HEADER}\nbx$2by$oaz!`],
  ['in multistate letters', `${HEADER}\n.A$2.A$3A!`],
  ['as RLE under a #Life line', `#Life 1.05\n${HEADER}\nbo$2bo$3o!`],
  ['with no header, under a title', 'A glider, by Bob\nbo$2bo$3o!'],
  ['as plaintext under a title', 'A glider...\n\n  .O.\n  ..O\n  OOO\n'],
  ['as plaintext in code tags', '[code].o.\n..o\nooo[/code] Nice!'],
  ['as plaintext on one line', '.O. ..O OOO'],
  ['as Life 1.05 with no first line', '#P 0 2\n***\n#P 1 0\n*\n.*'],
  ['as Life 1.06 with tabs', '#Life 1.06\n1\t0\n2\t1\n\n0\t2\n+1\t2\n2\t2'],
  ['as a lone macrocell leaf', '[M2]\n.*$..*$***$'],
  ['as multistate macrocell', '[M2]\n#R LifeSuper\n1 2 1 0 0\n1 0 4 3 0\n1 1 5 0 0\n1 1 0 0 0\n2 1 2 3 4'],
  ['as the address of its Catagolue page', 'https://catagolue.hatsya.com/object/xq4_456/b3s23'],
])('a glider is read %s', (_, text) => {
  const { cells, rule } = parsePattern(text)
  expect([rule.name, shapeOf(cells)]).toEqual(['B3/S23', GLIDER])
})

test.each([
  [`${HEADER}\r\nbo$\r\n2b?o$3o!`, /Line 3 has "\?"/],
  [`Title\n[code]\n${HEADER}\nbo$2b%o![/code]`, /Line 4 has "%"/],
  [`${HEADER}\nbo$2bo$3o\nthanks for reading`, /Line 3 has "t"/],
  [`${HEADER}\nbo$2bo$3\n`, /Line 2 .*cut short/],
  [`${HEADER}\n`, /cut short/],
  [`${HEADER}\n.A$2.B!`, /Line 2 has a cell in state 2/],
  ['x = 3, y = three\n3o!', /Line 1 is not a header/],
  ['x = 1, y = 1, rule = Codd\nA!', /"Codd" is unknown/],
  ['x = 1, y = 1, rule = MossyHistory\nA!', /"MossyHistory" is unknown/],
  ['x = 1, y = 1, rule = W31\no!', /"W31" is not supported/],
  ['x = 1, y = 1, rule = B3/S23:C0,68\no!', /":C0,68" is not valid/],
  ['#CXRLE Pos=1,one\nx = 1, y = 1\no!', /Line 1 has a Pos/],
  ['.O.x\n..O\nOOO', /Line 1 has "x"/],
  [' O\n  O\nOOO', /spaces for dead cells/],
  ['#C Only a comment', /no cells/],
  ['y = 3, rule = B36/S23\nbo$2bo$3o!', /Line 1 gives a rule/],
  ['#Life 1.06 0 1 1 1', /no live cells/],
  ['[M2] #R B3/S23 **$**$ 4 1 0 0 0', /lost its line breaks/],
  ['#MCell 4.20\n#GAME Margolus\n#L .A$', /Line 2 names an MCell game/],
  ['#Life 1.05\n#P 1\n*', /Line 2 needs a pair/],
  ['[M2]\n*$\n5 1 0 0 0', /Line 3 builds a level-5 node from node 1, of level 3/],
  ['[M2]\n.........*$', /Line 2 .*larger than 8×8/],
  ['[M2]\n*$\n4 1 0 0 0\n**$', /cut short/],
  ['xq4_15y', /cut short/],
  ['{\\rtf1 bo$2bo$3o!}', /rich text/],
])('%j is refused with its cause', (text, message) => {
  expect(() => parsePattern(text)).toThrow(message)
})

test('names, authors, comments, positions and generations are kept', async () => {
  expect(await readPattern(fixture('cases/wiki-style.rle'))).toMatchObject({
    name: 'Test soup',
    author: 'Nobody in particular',
    comments: ['Costs $0! Fits in x = 40, y = 40.', 'lower-case comment, rule = B2/S is not used'],
  })
  const latin1 = await readPattern(fixture('cases/latin1-comment.rle'))
  expect(latin1.comments).toEqual(['Trouvé un été, 90° à gauche'.replace(/[é°à]/g, '\ufffd')])
  const placed = await readPattern(fixture('cases/cxrle-pos-gen.rle'))
  expect([placed.generation, measure(placed.cells).bounds]).toEqual([3480n, rect(-70123, 45001, 16, 13)])
  expect(parsePattern(`#N \x1b[31mRed\n${HEADER}\no!`).name).toBe('[31mRed')
})

test('on a bounded grid the stated size is centred, and cells outside are dropped', () => {
  const cellsOf = (text) => listCells(parsePattern(text).cells)
  expect(cellsOf('x = 5, y = 3, rule = B3/S23:T10,10\no!')).toEqual(['-2,-1'])
  expect(cellsOf('x = 11, y = 3, rule = B3/S23:T10,10\no9bo!')).toEqual(['-5,-5'])
  expect(cellsOf('#CXRLE Pos=3,4\nx = 3, y = 1, rule = B3/S23:P10,10\n3o!')).toEqual(['3,4', '4,4'])
  expect(parsePattern('x = 3, y = 1, rule = B3/S23:P2,2\n3o!').comments).toEqual([CAVEATS.clipped])
})

test('long runs are made in full', () => {
  const { cells } = parsePattern(`${HEADER}\n3b10000o$o40$9001o!`)
  expect(measure(cells)).toEqual({ population: 19_002n, bounds: rect(0, 0, 10_003, 42) })
})

test('Life 1.06 cells are exact far from the origin', () => {
  const far = 2n ** 70n + 1n
  const { cells } = parsePattern(`#Life 1.06\n${far} -${far}\n${far + 1n} -${far}`)
  expect(measure(cells).bounds).toEqual(rect(far, -far, 2, 1))
})

test('History keeps its states, and Super keeps its walls', () => {
  expect(listCells(parsePattern('x = 3, y = 1, rule = B36/S23History\nAFC!').cells)).toEqual([
    '0,0',
    '1,0:6',
    '2,0:3',
  ])
  const walled = parsePattern('x = 4, y = 1, rule = LifeSuper\nAFIJ!')
  expect([walled.rule.name, listCells(walled.cells)]).toEqual(['LifeHistory', ['0,0', '1,0:6', '2,0']])
})

test('an apgcode has its lowest bit on top', () => {
  expect(listCells(parseApgcode('xq4_153').cells)).toEqual(listCells(picture(['OOO', '..O', '.O.'])))
  expect(() => parseApgcode('glider')).toThrow(InputError)
})

test('UTF-16 needs no byte-order mark, and gzip may wrap it twice', async () => {
  const bytes = gzipSync(gzipSync(Buffer.from(`${HEADER}\r\nbo$2bo$3o!`, 'utf16le')))
  expect(shapeOf((await readPattern(bytes)).cells)).toEqual(GLIDER)
})

test('input past a stated limit is refused as too large', async () => {
  await expect(readPattern(new Uint8Array(MAX_FILE_BYTES + 1))).rejects.toThrow(/limit is 128 MiB/)
  const bomb = gzipSync(new Uint8Array(2 ** 22))
  expect(() => inflate(bomb, 2 ** 20, 'It')).toThrow(/more than the limit of 1 MiB/)
  for (const body of [
    '200000000o!',
    '300000000o!',
    `${'9'.repeat(400)}bo!`,
    '200000000000000$'.repeat(2) + 'o',
  ])
    expect(() => parsePattern(`${HEADER}\n${body}`)).toThrow(CapacityError)
  expect(() => parsePattern('[M2]\n1001 0 0 0 0')).toThrow(CapacityError)
})
