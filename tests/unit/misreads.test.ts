// Files that were once misread without a word.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { createEngine } from '../../src/api/engine.ts'
import { parse, soup, unwrapPattern, write } from '../../src/api/pattern.ts'
import { parseRule, sourceOf } from '../../src/core/rule.ts'
import { listCells } from '../support/cells.ts'
import { outcomeOf, scratchFolder, spawnSimmer } from '../support/command.ts'
import { asText, fixture, jsonFixture } from '../support/patterns.ts'

const CASES = Object.entries(jsonFixture('misreads/expected.json'))
const TABLES = { 'table-named-like-preset.rle': 'Maze.rule', 'table-stray-mark.rle': 'Bracket3.rule' }
const MAZE = asText(fixture('misreads/Maze.rule'))
const GLIDER = ['0,2', '1,0', '1,2', '2,1', '2,2']
const cellsIn = async (text, options) => listCells(unwrapPattern(await parse(text, options)).cells)

test.each(CASES)('%s gives its value in parse', async (name, { generations, population, refused }) => {
  const table = TABLES[name] && asText(fixture(`misreads/${TABLES[name]}`))
  const reading = parse(fixture(`misreads/${name}`), { table })
  if (refused) return expect(reading).rejects.toThrow(refused)
  const engine = await createEngine(await reading)
  await engine.step(generations)
  expect((await engine.stats()).population).toBe(BigInt(population))
})

test.each(CASES)(
  '%s gives its value in the command',
  async (name, { generations = 0, population, refused }) => {
    const { status, stdout, stderr } = await outcomeOf(
      spawnSimmer(['run', `tests/fixtures/misreads/${name}`, '--generations', `${generations}`, '--json']),
    )
    if (refused) expect([status, stderr]).toEqual([1, expect.stringContaining(refused)])
    else expect(JSON.parse(stdout).population).toBe(population)
  },
)

test('--lenient opens an incomplete file, and its JSON has the warning', async () => {
  const { stdout } = await outcomeOf(
    spawnSimmer(['run', 'tests/fixtures/misreads/cut-between-runs.rle', '--lenient', '--json']),
  )
  expect(JSON.parse(stdout)).toMatchObject({
    population: 13,
    warnings: [expect.stringContaining('cut short')],
  })
})

test.each(['board-v2.simmer', 'board-v3.simmer', 'twin-v3.simmer'])(
  'the command and parse open %s alike',
  async (name) => {
    const { stdout } = await outcomeOf(spawnSimmer(['run', `tests/fixtures/stored/${name}`, '--json']))
    const { generation, population } = await parse(fixture(`stored/${name}`))
    expect(JSON.parse(stdout)).toMatchObject({
      generation: Number(generation),
      population: Number(population),
    })
  },
)

test.each([
  ',1,\n,,1\n1,1,1',
  ';x;\n;;x\nx;x;x\n',
  '\t1\t\r\n\t\t1\r\n1\t1\t1\r\n',
  'Glider,,\nA,B,C\n"","1",""\n"","","1"\n"1","1","1"\n,,\nBy Richard Guy,,',
  'FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE',
  '. * .\n. . *\n* * *',
  'CODE: SELECT ALLx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!',
  'Code: Select allx = 3, y = 3\nbo$2bo$3o!',
  'x = 0, y = 0\n!\n#C [[ RLE g bo$2bo$\n#C 3o! PASTET 0 PASTE g 0 0 ]]',
  'x = 1, y = 1\nbo!\n[[ LABEL 0 0 4 "PASTE ]] RANDOMIZE" PASTE o$3o! 2 1 FLIPX ]]',
])('%j is a glider', async (text) => expect(await cellsIn(text)).toEqual(GLIDER))

test('a blank row of a spreadsheet is a row of dead cells', async () => {
  expect(await cellsIn('1,,1\n,,\n1,,1')).toEqual(['0,0', '0,2', '2,0', '2,2'])
})

test('a script’s pastes are made once, however often the file is saved and opened', async () => {
  const engine = await createEngine(await parse('x = 0, y = 0\n!\n#C [[ THEME 4 PASTE 3o! 0 0 ]]'))
  await engine.step(1)
  const again = await parse(write(await engine.read()))
  expect([again.population, again.comments.join().replace(/ +/g, ' ')]).toEqual([3n, '[[ THEME 4 ]]'])
})

test.each([
  'PASTET 5 PASTE 3o!',
  'PASTET EVERY 30 PASTE 3o!',
  'PASTEMODE XOR PASTE 3o!',
  'PASTE nothing',
  'KILLGLIDERS',
  'RANDCELLS',
])('a script with %s is refused by name', async (script) => {
  const text = `x = 1, y = 1\no!\n#C [[ ${script} ]]`
  await expect(parse(text)).rejects.toThrow(script.split(' ')[0])
  expect(await parse(write(await parse(text, { lenient: true })))).toMatchObject({ population: 1n })
})

test.each([
  ['r2b7t9s7t11', 'R2,C0,M1,S7..11,B7..9,NM'],
  ['g4r2b7t9s7t11', 'R2,C4,M1,S7..11,B7..9,NM'],
  ['r2b0001a0s0002d0', 'R2,C2,S5,7-8,10,B6,8-9'],
  ['r2b0001a0s0002d0z', 'R2,C2,S0,5,7-8,10,B6,8-9'],
])('Catagolue’s %s is %s', (text, name) => expect(parseRule(text).name).toBe(name))

test.each([
  'JvN29',
  'Nobili32',
  'M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15',
  'B3/S23|B36/S23',
  'B45/S456L',
  'B3/S23Investigator',
  'StateInvestigator',
  'R2,C2,S2,B3,NH',
  'R2,C2,S2,B3,N@891891',
  'B0/S2/4',
])('Simmer says that it does not run %s', (rule) => expect(() => soup({ rule })).toThrow('does not run'))

test.each(['rle', 'mc', 'cells'])('%s carries a table, and a cut in it is noticed', async (format) => {
  const text = write(await parse(fixture('misreads/table-named-like-preset.rle'), { table: MAZE }), format)
  expect(write(await parse(text), format)).toBe(text)
  expect(sourceOf(unwrapPattern(await parse(text)).rule)).toBe(MAZE)
  for (const mark of ['@RULE', '1,1,1,1'])
    await expect(parse(text.slice(0, text.indexOf(mark)))).rejects.toThrow('cut short')
})

test('a table may have what Golly passes over', () => {
  const table =
    '@RULE Loose\n@TABLE\nn_states:3;\nneighborhood:vonNeumann\nsymmetries:rotate4\nVar a={1,2];\n0,a,0,0,0,1;\n@COLORS\n1 256 0 0'
  expect(unwrapPattern(soup({ table, width: 8, height: 8 })).rule.colours[1]).toEqual([255, 0, 0])
})

test('the command finds a table under a browser’s name for it', async () => {
  const folder = scratchFolder()
  writeFileSync(join(folder, 'maze (1).RULE'), MAZE)
  writeFileSync(join(folder, 'a.rle'), fixture('misreads/table-named-like-preset.rle'))
  const { stdout } = await outcomeOf(
    spawnSimmer(['run', join(folder, 'a.rle'), '--generations', '8', '--json']),
  )
  expect(JSON.parse(stdout).population).toBe(183)
})

test('a zip opens as its one pattern, with the table beside it, also inside another zip', async () => {
  const inner = zipSync({
    'a.rle': fixture('misreads/table-named-like-preset.rle'),
    'Maze.rule': strToU8(MAZE),
  })
  expect(sourceOf(unwrapPattern(await parse(zipSync({ 'inner.zip': inner }))).rule)).toBe(MAZE)
  await expect(parse(zipSync({ 'a.rle': strToU8('o!'), 'inner.zip': inner }))).rejects.toThrow(
    'holds 2 patterns',
  )
})

test('macrocell is refused for a rule that Golly cannot open in it', () => {
  for (const rule of ['Bosco', 'B03/S23'])
    expect(() => write(soup({ rule, width: 16, height: 16 }), 'mc')).toThrow('Save it as RLE')
})

test('a sheet with every field quoted opens, and one that starts with a spreadsheet error is refused', async () => {
  expect((await parse('"0","1","0"\n"0","0","1"\n"1","1","1"\n')).population).toBe(5n)
  await expect(parse('#DIV/0!,1,0\n0,0,1\n1,1,1\n')).rejects.toThrow(/Line 1 has "#DIV\/0!" in column 1/)
})
