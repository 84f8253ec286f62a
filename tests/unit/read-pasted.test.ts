// Pasted and hand-edited text in which a rule or cells could be lost without a word.
import { expect, test } from 'vitest'
import { parseRule } from '../../src/core/rule.ts'
import { CAVEATS } from '../../src/formats/patterns/caveats.ts'
import { parsePattern } from '../../src/formats/patterns/parse.ts'
import { listCells, picture } from '../support/cells.ts'
import { shapeOf } from '../support/patterns.ts'
import { readPattern } from '../support/read-pattern.ts'

const ROWS = '.O.\n..O\nOOO'
const GLIDER = shapeOf(picture(ROWS.split('\n')))
const [HEADER, BODY] = ['x = 3, y = 3, rule = B36/S23', 'bo$2bo$3o!']
const LEAF = '.*$..*$***$'

test.each([
  ['with entities for its spaces', `${HEADER.replaceAll(' ', '&nbsp;')}\n${BODY}`],
  ['quoted, with numbered entities', `&gt; ${HEADER}\n&gt; bo&#36;2bo&#x24;3o&#33;`],
  ['with tags for its line breaks', `#N Glider<br>${HEADER}<br />${BODY}`],
  ["in a forum page's source", `<div class="codebox"><code>${HEADER}<br>${BODY}</code></div>`],
  ["in a program's string", String.raw`"#N Glider\n${HEADER}\n${BODY}"`],
  ["with Markdown's escapes", `${HEADER}\nbo\\$2bo\\$3o\\!`],
  ['quoted after a tab', `\t> ${HEADER}\n\t> ${BODY}`],
  ['with its rule wrapped to the next line', `x = 3, y = 3, rule =\nb36s23\n${BODY}`],
  ['with a colon after "rule"', `x = 3, y = 3, rule: B36/S23\n${BODY}`],
  ['with its rule above the header', `Rule: B36/S23\nx = 3, y = 3\n${BODY}`],
  ['with its rule below the header', `x = 3, y = 3\n#r 23/36\n${BODY}`],
  ['with a #rule line', `#rule B36/S23\nx = 3, y = 3\n${BODY}`],
  ['after sentences that start like a header', `x = 3 is wide.\nx = 5, y = 9 and wait.\n${HEADER}\n${BODY}`],
  ['as Life 1.05 with no space after #R', '#Life 1.05\n#R23/36\n#P 0 0\n.*\n..*\n#p 0 2\n***'],
  ['as macrocell with a lower-case #r', `[M2]\n#r B36/S23\n${LEAF}`],
  ['as plaintext with a remark on its rule', `!Rule: B36/S23 (HighLife)\n${ROWS}`],
  ['as plaintext with a rule name of two words', `!Rule: High Life\n${ROWS}`],
  ['as plaintext above a reply', `> !Rule: HighLife\n> .O.\n> ..O\n> OOO\n\nNice one.`],
  ['as plaintext above a signature', `!Rule: HighLife\n${ROWS}\n-- \nBob`],
])('a HighLife glider is read %s', (_, text) => {
  const { cells, rule } = parsePattern(text)
  expect([rule.name, shapeOf(cells)]).toEqual(['B36/S23', GLIDER])
})

test.each([
  [`x = 3, y = 3, b36s23\n${BODY}`, /Line 1 has "s"/],
  [`${HEADER}\nbo$2bo$3o\nwow!`, /Line 3 has "w"/],
  ['5$', /no live cells/],
  ['OxxO\n.OO.\n.OO.', /Line 1 has "x"/],
  [`${ROWS}\n\nand then\n${ROWS}`, /Line 5 has "a"/],
  ['xs14_g88m952z1', /cut short or mistyped: it holds 12 cells/],
  [`[M2]\n#FRAMES 2 0 1\n${LEAF}`, /Line 2 starts a timeline/],
  [`local g = golly()\nlocal glider = pattern([[\n${BODY}\n]])`, /Golly script/],
  [`import golly as g\nglider = g.parse("""\n${BODY}\n""")`, /Golly script/],
  ['@RULE Mossy\n@ICONS\n..O\n.O.', /rule table/],
])('%j is refused with its cause', (text, message) => {
  expect(() => parsePattern(text)).toThrow(message)
})

test.each([
  ['RLE', `#N Glider\n${HEADER}\n${BODY}\n\n#N Block\n#O Bob\nx = 2, y = 2\n2o$2o!`],
  ['plaintext', `!Name: Glider\n${ROWS}\n\n!Name: Block\n!Author: Bob\nOO\nOO`],
])('of two patterns in %s the first is opened, with a comment that says so', (_, text) => {
  const { cells, name, author, comments } = parsePattern(text)
  expect([shapeOf(cells), name, author, comments]).toEqual([GLIDER, 'Glider', undefined, [CAVEATS.firstOnly]])
})

test("markup in a file's comments stays as it is", () => {
  const comment = String.raw`a &amp; b<br>\$5\n`
  expect(parsePattern(`#C ${comment}\n${HEADER}\n${BODY}`).comments).toEqual([comment])
})

test('a position and generation may follow the header', () => {
  const { cells, generation } = parsePattern(`${HEADER}\n#CXRLE Pos=5,-6 Gen=7\no!`)
  expect([listCells(cells), generation]).toEqual([['5,-6'], 7n])
})

test('a count split from its cell on a one-line paste does not join the rule', () => {
  const { cells, rule } = parsePattern('x = 25, y = 1, rule = B3/S23 2 4bo!')
  expect([rule.name, listCells(cells)]).toEqual(['B3/S23', ['24,0']])
})

test('UTF-16 with no byte-order mark may start with any character', async () => {
  const littleEndian = Buffer.from(`滑翔机\n${HEADER}\n${BODY}`, 'utf16le')
  for (const bytes of [littleEndian, Buffer.from(littleEndian).swap16()])
    expect(shapeOf((await readPattern(bytes)).cells)).toEqual(GLIDER)
})

test.each(['B3/23', '3/S23', 'S23/3', '23/B3'])('%s is Life, as it is in Golly', (spelling) => {
  expect(parseRule(spelling).name).toBe('B3/S23')
})
