// Notes in pattern files, saved boards and links, and LifeViewer's scripts.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { NO_NOTES } from '../../src/core/notes.ts'
import { moveToWorld } from '../../src/core/move-to-world.ts'
import { rect } from '../../src/core/rect.ts'
import { patternDocument, soupDocument } from '../../src/document/document.ts'
import { MAX_NOTES } from '../../src/formats/limits.ts'
import { limitNotes } from '../../src/formats/notes.ts'
import { parsePattern } from '../../src/formats/patterns/parse.ts'
import { writePattern } from '../../src/formats/patterns/write.ts'
import { readDocument } from '../../src/formats/read.ts'
import { encodeDocument } from '../../src/formats/saved/board-writer.ts'
import { packLink } from '../../src/formats/saved/link-writer.ts'
import { documentLink, needsNoPacking } from '../../src/formats/saved/link.ts'
import { DEFAULT_SOUP } from '../../src/core/settings.ts'
import { parse, write } from '../../src/index.ts'
import { listCells } from '../support/cells.ts'
import { NOTES, WIRE } from '../support/notes.ts'

const textOf = (pattern, format = 'rle') => new TextDecoder().decode(writePattern(pattern, format))
const scripted = (script) => `#CXRLE Pos=100,200 Gen=1000\nx = 11, y = 5\no4$10bo!\n#C [[ ${script} ]]`
const notesIn = (script) => parsePattern(scripted(script)).notes

test.each(['rle', 'cells', 'mc'])(
  'notes come back from %s as they were, and stay on their cells',
  (format) => {
    const cues = {
      camera: { x: 5n, y: -6n, zoom: 0.25 },
      speed: 240,
      autostart: true,
      startAt: 3n,
      pauseAt: 9n,
      loopAt: 30n,
    }
    const plain = {
      ...parsePattern(WIRE),
      notes: { ...NOTES, ...cues },
      comments: ['A wire', '[[ T 9 ZOOM 3 "Hi" ]]'],
    }
    const moved = moveToWorld(plain, { width: 100, height: 90 })
    expect(moved.notes.labels[0]).toMatchObject({ x: -4n - 25n, y: -18n })
    for (const pattern of [plain, moved]) {
      const text = textOf(pattern, format)
      const again = parsePattern(text)
      expect([again.notes, again.comments, listCells(again.cells)]).toEqual([
        pattern.notes,
        pattern.comments,
        listCells(pattern.cells),
      ])
      expect(textOf(again, format)).toBe(text)
    }
  },
)

test('no text can leave its string, for Simmer or for a reader that knows no escapes', () => {
  const pieces = fc.constantFrom(
    ...'"\\[]{}n＂］＼ \n#!'.split(''),
    ' ]] ',
    ' [[ ',
    ' PASTE o! ',
    '{{Simmer',
    '[/code]',
    '<br>',
  )
  const wire = parsePattern(WIRE)
  const check = (typed, description) => {
    const { notes } = limitNotes({ ...NO_NOTES, labels: [{ x: 1n, y: 2n, text: `a${typed}` }] })
    const line = textOf({ ...wire, notes }).split('\n')[1]
    expect(line).toMatch(/^#C \[\[ LABEL 1 2 11.2 "(?:(?!\]\]|\[\[|\[\/)[^"])*" \]\]$/)
    const again = parsePattern(textOf({ ...wire, notes, comments: [description] }))
    expect([again.notes, listCells(again.cells)]).toEqual([notes, listCells(wire.cells)])
  }
  const text = fc.string({ unit: pieces, maxLength: 12 })
  fc.assert(fc.property(text, text, check), { seed: 22, numRuns: 400 })
})

test('a saved board and a link carry the notes of a pattern and of a soup', async () => {
  for (const start of [patternDocument(parsePattern(WIRE)), soupDocument(DEFAULT_SOUP)]) {
    const doc = { ...start, notes: NOTES }
    expect(needsNoPacking(doc)).toBe(false)
    for (const file of [encodeDocument(doc), `#${documentLink(doc, {}, await packLink(doc))}`])
      expect((await readDocument(file)).notes).toEqual(NOTES)
  }
})

test('labels are measured from the top-left cell, and the package gives them in the board’s coordinates', async () => {
  const pattern = await parse(
    scripted('COLOR LABEL 255 0 0 label -2 3.4 4 FIXED "Two\\nlines" LABEL 1 1 -8 2 16 "Say \\"hi\\""'),
  )
  expect(pattern.labels).toEqual([
    { x: 98n, y: 203n, text: 'Two\nlines' },
    { x: 101n, y: 201n, text: 'Say "hi"' },
  ])
  expect(pattern.comments.join().replace(/ +/g, ' ')).toBe('[[ COLOR LABEL 255 0 0 ]]')
  expect(write(pattern)).toContain('[[ LABEL -2 3 4 "Two\\nlines" ]]')
  expect((await parse('x = 5, y = 5\n2$2b3o! [[ LABEL 2 2 4 "a" ]]')).labels).toEqual([
    { x: 2n, y: 2n, text: 'a' },
  ])
  expect((await parse('x = 3, y = 1, rule = B3/S23:T20,20\n3o! [[ LABEL 0 0 4 "a" ]]')).labels[0].x).toBe(-1n)
  expect((await parse(WIRE)).labels).toEqual([])
})

test('a script gives the camera, the speed, and where to start, pause and loop', async () => {
  const script = 'X -3 Y 4 ZOOM -4 GPS 10 STEP 3 AUTOSTART STARTFROM 5 STOP 20 LOOP 60 T 9 ZOOM 2 GPS 1'
  expect(notesIn(script)).toMatchObject({ autostart: true, startAt: 1005n, pauseAt: 1020n, loopAt: 1060n })
  expect(await readDocument(scripted(script))).toMatchObject({
    view: { x: 102n, y: 206n, zoom: 0.25 },
    speed: 30,
    generation: 1000n,
  })
  expect(notesIn('ZOOM 4 AUTOFIT STEP 2')).toEqual({ ...NO_NOTES, speed: 120 })
  expect(notesIn('THEME 3 STOP OFF ZOOM 0 X')).toBeUndefined()
})

test('points of interest are stops, which take what they leave out from the first view', () => {
  expect(
    notesIn('ZOOM 8 X 1 POI "Start" POI INITIAL TITLE "No" X 10 Y -10 ZOOM 28 POIT 50 POIPLAY GPS 5 "Later"')
      .stops,
  ).toEqual([
    { box: rect(71, 167, 70, 70), generation: 1000n, text: 'Start' },
    { box: rect(105, 182, 20, 20), generation: 1050n, text: 'Later' },
  ])
})

test('a file with notes past the limits opens with those that fit, and a warning', () => {
  const many = parsePattern(scripted('LABEL 0 0 1 "a" '.repeat(MAX_NOTES.labels + 1)))
  const long = parsePattern(scripted(`LABEL 0 0 1 "\u202e${'a'.repeat(300)}"`))
  const broken = parsePattern(
    `${WIRE}#C {{Simmer SWITCH "A" PLACED 0 0 1,1 LAMP "B" 0 0 -1 5 LAMP "C" 0 0 1 1 }}`,
  )
  expect([many.notes.labels.length, long.notes.labels[0].text]).toEqual([MAX_NOTES.labels, 'a'.repeat(199)])
  expect([broken.notes.switches, broken.notes.lamps.length]).toEqual([[], 1])
  for (const { warnings } of [many, long, broken]) expect(warnings.join()).toMatch(/past Simmer’s limits/)
})
