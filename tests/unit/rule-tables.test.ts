import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { InputError } from '../../src/core/errors.ts'
import { isBitwise, keyOf, parseRule, parseWorld, spellWorld } from '../../src/core/rule.ts'
import { DEFAULT_SOUP, soupOf, withOptions } from '../../src/core/settings.ts'
import { soupCells } from '../../src/core/soup.ts'
import { patternDocument, soupDocument } from '../../src/document/document.ts'
import { readDocument } from '../../src/formats/read.ts'
import { builtInRule } from '../../src/formats/rules/built-in.ts'
import { withNamedRule } from '../../src/formats/rules/find.ts'
import { parseRuleFile } from '../../src/formats/rules/rule-file.ts'
import { encodeDocument } from '../../src/formats/saved/board-writer.ts'
import { readLink, soupLink } from '../../src/formats/saved/link.ts'
import { createEngine, fromCells, parse, soup, write } from '../../src/index.ts'
import { listCells } from '../support/cells.ts'
import { outcomeOf, scratchFolder, spawnSimmer } from '../support/command.ts'
import { linkTo } from '../support/documents.ts'
import { asText, fixture, mutationsOf, shapeOf } from '../support/patterns.ts'
import { readPattern } from '../support/read-pattern.ts'

const HEAD = '@RULE Drift\nProse.\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n'
/** Every cell takes the state of the one to its left. */
const DRIFT = `${HEAD}var a={0,1,2}\nvar b={a}\nvar c={a}\na,b,c,b # go\n@COLORS\n2 10 20 30 dusk\n@ICONS\ncircles\n`
const DRIFTING = 'x = 3, y = 1, rule = Drift\nA.B!'

test.each([
  ['r5,c2,m1,s34..58,b34..45,nm', 'R5,C0,M1,S34..58,B34..45,NM'],
  ['2,7,9,7,12:T3,0', 'R2,C0,M1,S7..12,B7..9,NM:T4,4'],
  ['Bosco', 'R5,C0,M1,S34..58,B34..45,NM'],
  ['R2, C0, S9,5,7-8, B7-8, NM', 'R2,C2,S5,7-9,B7-8'],
  ['R3,C4,S,B2,N#', 'R3,C4,S,B2,N#'],
  ['b2o/s2m34h', 'B2o/S2m34H'],
  ['B2-o/S2omp4pH', 'B2mp/S24pH'],
  ['w110', 'W110'],
  ['B3/S23:t0,68', 'B3/S23:T0,68'],
  ['langton’s ant', 'Langtons-Ant'],
  ['b36s23history:P9,0', 'B36/S23History:P9,0'],
])('%s is spelt %s', (text, spelling) => expect(spellWorld(parseWorld(text, builtInRule))).toBe(spelling))

test.each([
  ['R501,C0,M1,S1..2,B1..2,NM', /range is from 1 to 500/],
  ['R2,C257,S1,B1', /up to 256 states/],
  ['R2,C2,S9-5,B1', /9-5 is not a count or a rising pair/],
  ['R2,C2,S26,B1', /no cell has 26 neighbours/],
  ['R2,C2,S2,B1,NL', /does not run the neighbourhood NL/],
  ['R2,C2,S2,B1:K20,20', /only with torus, dead or unbounded edges/],
  ['W31', /does not run W with an odd number/],
  ['B2a/S2H', /no arrangement 2a/],
  ['Codd', /needs the file Codd\.rule/],
])('%s is refused', (text, message) => expect(() => parseWorld(text)).toThrow(message))

test('a rule file keeps its table and colours, and nothing else', () => {
  const rule = parseRuleFile(DRIFT)
  expect(rule.colours).toEqual([
    [48, 48, 48],
    [255, 0, 0],
    [10, 20, 30],
  ])
  expect(rule.source).not.toMatch(/Prose|go|circles/)
  expect(parseRuleFile(rule.source)).toEqual(rule)
  expect(parseRuleFile(`\ufeff${DRIFT.replaceAll('\n', ' \r\n')}`)).toEqual(rule)
  expect(keyOf(parseRuleFile(DRIFT.replace('a,b,c,b', 'a,b,c,c')))).not.toBe(keyOf(rule))
})

test('a table that only counts state 1 runs as bitwise logic', () =>
  expect([builtInRule('WireWorld'), builtInRule('LifeHistory'), parseRuleFile(DRIFT)].map(isBitwise)).toEqual(
    [true, false, false],
  ))

const TREE = '@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n'
test.each([
  [`${HEAD}0,1,2\n`, /Line 7 has 3 entries, where a transition has 4/],
  [`${HEAD}\n0,1,3,1\n`, /Line 8 has state "3", and the last is 2/],
  [`${HEAD}0,1,q,1\n`, /Line 7 has "q", which is neither/],
  [`${HEAD}var a={1,2}\n0,1,1,a\n`, /Line 8 ends in the variable "a"/],
  [HEAD.replace('none', 'rotate4'), /Line 6 must give one of the symmetries none, reflect, permute/],
  [HEAD.replace('oneDimensional', 'constructor'), /Line 5 must give the neighborhood/],
  [HEAD.replace(':3', ':257'), /Line 4 must give from 2 to 256 states/],
  ['@RULE A\n@TABLE\n0110\n', /Line 3 needs n_states/],
  ['@RULE A\n@COLORS\n', /neither a @TABLE nor a @TREE/],
  [`${TREE}1 0 1\n2 0 1\n`, /Line 7 refers to node 1/],
  [`${TREE}1 0 2\n`, /Line 6 has state 2/],
  [`${TREE}1 0 1\n2 0 0\n`, /Line 7 ends the tree/],
])('a faulty table names its line: %#', (text, message) => expect(() => parseRuleFile(text)).toThrow(message))

test('a table that would grow without end is refused', () => {
  const head = `@RULE Vast\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n`
  const variable = (name, keeps) => `var ${name}={${[...Array(256).keys()].filter(keeps).join()}}\n`
  const bound = ['a', 'b', 'c', 'd'].map((name) => variable(name, () => true)).join('')
  expect(() => parseRuleFile(`${head}${bound}0,a,a,b,b,c,c,d,d,1`)).toThrow(
    /Line 10 takes the table past the limit/,
  )
  const bits = [...Array(8).keys()]
  const overlapping = bits.map((bit) => variable(`v${bit}`, (state) => (state >> bit) & 1)).join('')
  expect(() => parseRuleFile(`${head}${overlapping}0,${bits.map((bit) => `v${bit}`).join()},1`)).toThrow(
    /too intricate|too large/,
  )
})

test('a damaged rule file or MCell file is read or refused, and never crashes the reader', () =>
  fc.assert(
    fc.asyncProperty(
      fc
        .constantFrom(
          DRIFT,
          `${TREE}1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n`,
          '#MCell 4\n#RULE 2/2/9\n#BOARD 9x9\n#L 2A$aB.C',
        )
        .chain((text) => mutationsOf(new TextEncoder().encode(text))),
      (bytes) =>
        readDocument(bytes, { opensRules: true }).then(
          () => {},
          (error) => error instanceof InputError,
        ),
    ),
    { seed: 1987, numRuns: 600 },
  ))

test('a table is found after the pattern, before it, or in a file, and beats a built-in one', async () => {
  const other = DRIFT.replace('a,b,c,b', 'a,b,c,c')
  const key = keyOf(parseRuleFile(DRIFT))
  const ruleOf = async (text, file) => keyOf((await readPattern(text, { ruleFiles: async () => file })).rule)
  expect(await ruleOf(`${DRIFTING}\n\n${DRIFT}`, other)).toBe(key)
  expect(await ruleOf(`[code]${DRIFTING}\n${DRIFT}[/code]`)).toBe(key)
  expect(await ruleOf(`${DRIFT.split('@ICONS')[0]}\n${DRIFTING}`)).toBe(key)
  expect(await ruleOf(DRIFTING, DRIFT)).toBe(key)
  expect(await ruleOf(DRIFTING.replace('Drift', 'WireWorld'), DRIFT.replace('Drift', 'WireWorld'))).toBe(
    key.replaceAll('Drift', 'WireWorld'),
  )
  await expect(ruleOf(DRIFTING)).rejects.toThrow('Simmer needs the file Drift.rule')
  await expect(ruleOf(`${DRIFTING}\n${HEAD}0,1\n`)).rejects.toThrow('Line 9 has 2 entries')
  await expect(ruleOf(DRIFTING, DRIFT.replace('Drift', 'Other'))).rejects.toThrow(/another name/)
})

test('links, saved boards and RLE carry their table', async () => {
  const pattern = await readPattern(`${DRIFTING}\n${DRIFT}`)
  const settings = withOptions(DEFAULT_SOUP, withNamedRule({ table: DRIFT, width: 40, height: 30 }))
  const [drawn, seeded] = [patternDocument(pattern), { ...soupDocument(settings), generation: 7n }]
  for (const data of [
    await linkTo(drawn),
    encodeDocument(drawn),
    write(await parse(DRIFTING, { table: DRIFT })),
    fixture('stored/board-v3.simmer'),
  ]) {
    const read = await readPattern(data)
    expect([read.rule, listCells(read.cells)]).toEqual([pattern.rule, listCells(pattern.cells)])
  }
  for (const data of [await linkTo(seeded), encodeDocument(seeded)])
    expect(await readDocument(data)).toMatchObject({ generation: 7n, origin: { soup: settings } })
  await expect(readLink(soupLink(settings))).rejects.toThrow('Drift.rule')
})

test('the states of a table’s soup are part of the link format', async () => {
  const settings = withOptions(
    DEFAULT_SOUP,
    (await readLink('size=8x2&density=0.7&seed=wire&rule=WireWorld')).soup,
  )
  expect(listCells(soupCells(soupOf(settings))).join(' ')).toMatchInlineSnapshot(
    `"-1,-1 -1,0:2 -2,-1:2 -2,0 -3,0:3 -4,-1:3 0,-1 1,-1:2 1,0:3 2,-1:3 2,0:2 3,-1:3 3,0:2"`,
  )
})

test('a strip keeps its place in links and files', async () => {
  const settings = withOptions(DEFAULT_SOUP, { rule: 'B3/S23:T0,68', width: 90 })
  expect(withOptions(DEFAULT_SOUP, (await readLink(soupLink(settings))).soup)).toEqual(settings)
  expect(await parse(write(soup({ rule: 'B3/S23:P21,0', height: 9 })))).toMatchObject({
    edges: 'dead',
    width: 21,
    height: null,
  })
  expect(withOptions(settings, { edges: 'dead' }).along).toBeUndefined()
})

test('History keeps its walls, which kill, unless a two-state rule is asked for', async () => {
  const text = 'x = 4, y = 2, rule = LifeHistory\nACF$2A.D!'
  const after = async (options) => {
    const engine = await createEngine(await parse(text, options))
    await engine.step(1)
    return write(await engine.read())
      .split('\n')
      .slice(-3)
      .join(' ')
  }
  expect(await after({ rule: 'B3/S23' })).toBe('x = 2, y = 2, rule = B3/S23 2o$2o! ')
  expect(await after({})).toBe('x = 4, y = 2, rule = LifeHistory ADF$AB.D! ')
})

test('the package takes a table wherever it takes a rule', async () => {
  const engine = await createEngine(fromCells([[0, 0]], { table: DRIFT }))
  await engine.step(1_000_000_000)
  expect((await engine.stats()).bounds.x).toBe(1_000_000_000n)
  expect(soup({ rule: 'wireworld', width: 9, height: 9 }).rule).toBe('WireWorld')
  expect(() => soup({ table: 7 })).toThrow(/text of a \.rule file/)
})

test('an MCell file is centred on its board', async () => {
  const { rule, grid, cells, comments } = await readPattern(
    '#MCell 4.20\r\n#GAME Generations\r\n#RULE 2/2/30\r\n#BOARD 10x8\r\n#WRAP 1\r\n#D Two\r\n#L .A2$aB\r\n#L jA',
  )
  expect([spellWorld({ rule, grid }), comments, listCells(cells)]).toEqual([
    '2/2/30:T10,8',
    ['Two'],
    ['-1,1:26', '0,-1', '0,1'],
  ])
  expect(parseRule('2/2/30')).toEqual(rule)
  expect(shapeOf((await readPattern('#MCell 4.20\n#L 3A')).cells)).toEqual(['0,0', '1,0', '2,0'])
})

test('the command finds a table beside the file or in --rules, and nowhere else', async () => {
  const folder = scratchFolder()
  mkdirSync(join(folder, 'rules'))
  mkdirSync(join(folder, 'alone'))
  for (const [path, text] of [
    ['rules/Drift.rule', DRIFT],
    ['rules/a.rle', DRIFTING],
    ['alone/a.rle', DRIFTING],
    ['alone/b.rle', DRIFTING.replace('Drift', '../rules/Drift')],
  ])
    writeFileSync(join(folder, path), text)
  const run = (...args) => outcomeOf(spawnSimmer(['run', '--generations', '5', '--json', ...args]))
  const rules = ['--rules', join(folder, 'rules')]
  const [beside, given, seeded, missing, outside] = await Promise.all([
    run(join(folder, 'rules/a.rle')),
    run(join(folder, 'alone/a.rle'), ...rules),
    run('--rule', 'Drift', '--size', '20', ...rules),
    run(join(folder, 'alone/a.rle')),
    run(join(folder, 'alone/b.rle')),
  ])
  for (const { stdout } of [beside, given])
    expect(JSON.parse(stdout)).toMatchObject({ rule: 'Drift', bounds: { x: 5 } })
  expect(JSON.parse(seeded.stdout).rule).toBe('Drift')
  expect([missing.stderr, outside.stderr]).toEqual([
    expect.stringContaining('Drift.rule'),
    expect.stringContaining('is unknown'),
  ])
  expect(asText(fixture('stored/board-v3.simmer'))).toContain('@TABLE')
})
