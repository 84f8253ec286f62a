// Notes in a session: undo, autosave, cues, switches and the truth table.
import { expect, test } from 'vitest'
import { findSwitch } from '../../src/analysis/find-switch.ts'
import { NO_NOTES } from '../../src/core/notes.ts'
import { patternDocument } from '../../src/document/document.ts'
import { parsePattern } from '../../src/formats/patterns/parse.ts'
import { CircuitWatcher } from '../../src/session/circuit-watcher.ts'
import { flipSwitch } from '../../src/session/switches.ts'
import { watch } from '../../src/session/watch.ts'
import { listCells } from '../support/cells.ts'
import { NOTES, WIRE } from '../support/notes.ts'
import { after } from '../support/objects.ts'
import { blank, edit, newBrowser, openSession, openTab, steps } from '../support/sessions.ts'

const labelled = (text, continues) => ({
  type: 'describe',
  description: { notes: { ...NO_NOTES, labels: [{ x: 0n, y: 0n, text }] } },
  continues,
})
const labelOf = (session) => session.timeline.notes?.labels[0].text

test('typing a label is one step to undo, which leaves the run where it is', async () => {
  const session = await openSession()
  await session.run(labelled('a'), labelled('ab', true), steps(5), labelled('c'), steps(5), { type: 'undo' })
  expect([labelOf(session), session.generation]).toEqual(['ab', 10n])
  await session.run({ type: 'undo' })
  expect(labelOf(session)).toBeUndefined()
  await session.run({ type: 'redo' })
  expect(labelOf(session)).toBe('ab')
})

test('notes outlast a reload, and so does deleting them', async () => {
  let tab = await openTab(newBrowser(), blank())
  await tab.autosave.save()
  await tab.run({ type: 'describe', description: { notes: NOTES } })
  tab = await tab.reload()
  expect(tab.timeline.notes).toEqual(NOTES)
  await tab.run({ type: 'describe', description: { notes: undefined } })
  expect((await tab.reload()).timeline.notes).toBeUndefined()
})

test('two tabs that label one board keep both versions', async () => {
  const browser = newBrowser()
  const first = await openTab(browser, blank())
  await first.run(edit(['OO', 'OO'], 0, 0))
  await first.autosave.save()
  const tabs = [
    await openTab(browser, first.autosave.currentId),
    await openTab(browser, first.autosave.currentId),
  ]
  for (const [i, tab] of tabs.entries()) await tab.run(labelled(`tab ${i}`)).then(() => tab.autosave.save())
  const reopened = await Promise.all(tabs.map((tab) => openTab(browser, tab.autosave.currentId)))
  expect(reopened.map(labelOf)).toEqual(['tab 0', 'tab 1'])
})

test('play pauses and loops at the very generations that the notes give', async () => {
  const session = await openSession({
    ...blank(),
    notes: { ...NO_NOTES, pauseAt: 7n, loopAt: 25n },
    speed: 200,
  })
  const seen = []
  watch(
    () => session.generation,
    (generation) => seen.push(generation),
  )
  for (let round = 0; round < 2; round++) {
    session.setRunning(true)
    await expect.poll(() => session.running).toBe(false)
    expect(session.generation).toBe(7n)
  }
  expect(seen[seen.indexOf(25n) + 1]).toBe(0n)
})

test('a switch that is flipped at any time leaves no mess, and fills in the truth table', async () => {
  const wire = parsePattern(WIRE)
  const toggle = { ...(await findSwitch(wire, { x: 33n, y: 18n })), name: 'A' }
  expect([toggle.cells.length, toggle.period, toggle.isOnWhenPlaced]).toEqual([7, 30, false])
  await expect(findSwitch(wire, { x: 14n, y: 4n })).rejects.toThrow('no still object')
  const notes = { ...NO_NOTES, switches: [toggle], lamps: NOTES.lamps, delay: 120 }
  const session = await openSession(patternDocument({ ...wire, notes }))
  const circuit = new CircuitWatcher(session, session.life.signal)
  const tableAfter = async (generations) => {
    await session.run(steps(generations))
    await expect.poll(() => circuit.reading.value?.moment.generation).toBe(session.generation)
    return Object.fromEntries(circuit.table.value)
  }
  expect(await tableAfter(119)).toEqual({})
  expect(await tableAfter(1)).toEqual({ 0: '0' })
  await flipSwitch(session, toggle)
  expect(await tableAfter(20)).toEqual({ 0: '0' })
  expect(await tableAfter(100)).toEqual({ 0: '0', 1: '1' })
  for (const wait of [1, 13, 22, 37, 8])
    await session.run(steps(wait)).then(() => flipSwitch(session, toggle))
  await session.run(steps(150))
  expect(await session.cells()).toEqual(
    listCells((await after(wire, wire, Number(session.generation), 'reference')).cells),
  )

  await session.run(edit(['OO', 'OO'], 0, 30))
  expect(await tableAfter(1)).toEqual({})
})

test('a restart undoes the flips that were made in play, and keeps those made at the start', async () => {
  const toggle = {
    name: 'A',
    cells: [0n, 1n, 2n].map((x) => ({ x, y: 0n })),
    isOnWhenPlaced: true,
    period: 2,
    phase: 0,
  }
  const session = await openSession(blank())
  await flipSwitch(session, toggle)
  await session.run(steps(3)).then(() => flipSwitch(session, toggle))
  expect([session.generation, await session.cells(), session.timeline.isModified]).toEqual([4n, [], false])
  await session.run({ type: 'restart' }, steps(10))
  expect(await session.cells()).toHaveLength(3)
})
