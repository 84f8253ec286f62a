import { signal } from '@preact/signals-core'
import { describe, expect, test } from 'vitest'
import { findSettling } from '../../src/analysis/settling/settling.ts'
import { fromPoints } from '../../src/core/cells-builder.ts'
import { StateLossError } from '../../src/core/errors.ts'
import { isStirredSoup, revisionOf } from '../../src/document/timeline.ts'
import { readDocument } from '../../src/formats/read.ts'
import { settleTimeline } from '../../src/session/settle.ts'
import { watch } from '../../src/session/watch.ts'
import { cellsOf } from '../support/cells.ts'
import { cellsOn, paint } from '../support/documents.ts'
import { blank, edit, openSession, SMALL_SOUP, steps } from '../support/sessions.ts'

const BLOCK = ['OO', 'OO']
const TWIN = { type: 'twin', cell: { x: 0n, y: 0n } }

describe('a twin is no edit', () => {
  test('it leaves later edits, and the settling generation, alone', async () => {
    const session = await openSession(blank())
    await session.run(edit(BLOCK), steps(100), edit(BLOCK, 6, 6))
    const [cells, revision] = [await session.cells(), revisionOf(session.timeline)]
    await settleTimeline(session.runs, () => findSettling, session.timeline, 500n, {})
    await session.run({ type: 'restart' }, TWIN, steps(100))
    expect([await session.cells(), revisionOf(session.timeline)]).toEqual([cells, revision])
    await session.run(steps(50), { type: 'twin' })
    expect(session.settling.generation).toBe(100n)
  })

  test('it can be ended from before it began, and undone', async () => {
    const session = await openSession()
    await session.run(steps(5), TWIN, steps(-3), { type: 'twin' }, steps(9))
    expect([session.timeline.twin, session.counted.differing]).toEqual([undefined, undefined])
    await session.run({ type: 'undo' }, steps(3))
    expect(session.counted.differing).toBe(1n)
  })
})

describe('a change of rule', () => {
  const drawing = async (rule) => openSession(await readDocument(`x = 3, y = 1, rule = ${rule}\nABC!`))

  test('keeps every state that the new rule has', async () => {
    const session = await drawing('345/2/4')
    await session.run({ type: 'world', options: { rule: '345/2/5' } })
    expect([session.world.rule.name, await session.cells()]).toEqual(['345/2/5', ['0,0', '1,0:2', '2,0:3']])
  })

  test.each([
    ['WireWorld', 'B3/S23', ['0,0']],
    ['345/2/4', '345/2/3', ['0,0', '1,0:2']],
    ['LifeHistory', 'B3/S23', ['0,0', '2,0']],
  ])('from %s to %s drops states only when told to', async (from, rule, kept) => {
    const session = await drawing(from)
    const before = session.document
    await expect(session.run({ type: 'world', options: { rule } })).rejects.toThrow(StateLossError)
    expect(session.document).toBe(before)
    await session.run({ type: 'world', options: { rule }, dropsStates: true })
    expect(await session.cells()).toEqual(kept)
  })
})

test.each([
  [
    { type: 'edit', edits: [paint(['O']), { kind: 'paint', cells: fromPoints([[0, 0]], 5) }] },
    /has no state 5/,
  ],
  [{ type: 'twin', cell: { x: 5000n, y: 0n } }, /not on the board/],
  [{ type: 'soup', options: { density: 2 } }, /density/],
  [{ type: 'soup', options: { width: 60_000, height: 60_000 } }, /too large/],
  [{ type: 'engine', engine: 'hashlife' }, /only on the unbounded plane/],
  [{ type: 'seek', generation: -1n }, /before this run/],
])('bad command %# changes nothing', async (command, reason) => {
  const session = await openSession()
  await session.run(steps(3))
  const before = [session.document, session.undoStack.value, await session.cells()]
  await expect(session.run(command)).rejects.toThrow(reason)
  expect([session.document, session.undoStack.value, await session.cells()]).toEqual(before)
  await session.run(steps(7))
  expect(await session.cells()).toEqual(await cellsOn(session.timeline, 10n))
})

test('commands take effect in order, and their destination is known at once', async () => {
  const session = await openSession(blank())
  const done = [edit(['OOO']), steps(3), edit(['O'], 8, 8)].map((command) => session.dispatch(command))
  const { destination } = session
  await Promise.all(done)
  expect([destination.generation, revisionOf(destination)]).toEqual([3n, revisionOf(session.timeline)])
})

test('a stirred soup says so, and restarts as its seed’s own', async () => {
  const session = await openSession()
  const own = await session.cells()
  await session.run({ type: 'edit', edits: [{ ...paint(['OOOOOOOO']), isStir: true }] }, steps(2))
  expect([isStirredSoup(session.timeline), session.timeline.isModified]).toEqual([true, false])
  await session.run({ type: 'restart' })
  expect([isStirredSoup(session.timeline), await session.cells()]).toEqual([false, own])
})

test('it plays by its clock, and tells only what has changed', async () => {
  const session = await openSession()
  const seen = []
  watch(
    () => session.style,
    (style) => seen.push(style),
  )
  session.setSpeed(10)
  session.present({ look: 'age' })
  session.setRunning(true)
  await new Promise((resolve) => watch(() => session.generation >= 12n, resolve))
  session.setRunning(false)
  expect(await session.cells()).toEqual(await cellsOn(session.timeline, session.generation))
  expect(seen).toEqual([{ look: 'age' }])
})

describe('the user’s own settings', () => {
  test('outlast a density that suits another rule', async () => {
    const session = await openSession()
    await session.run(
      { type: 'soup', options: { density: 0.3 } },
      { type: 'soup', options: { rule: 'B2/S', density: 0.002 }, isSuggested: true },
    )
    await session.run(
      { type: 'soup', options: { density: 0.004 } },
      { type: 'soup', options: { seed: 'other' } },
    )
    expect(session.preferences.value.density).toBe(0.3)
  })

  test('outlast a pattern’s speed and board, and an override', async () => {
    const session = await openSession()
    const isWanted = signal(true)
    session.setSpeed(200)
    session.speedOverride.value = { speed: 8, holds: () => isWanted.value }
    expect([session.speed, session.document.speed]).toEqual([8, 200])
    isWanted.value = false
    expect(session.speed).toBe(200)
    await session.run({ type: 'open', document: { ...blank('B3/S23'), speed: 3 } })
    expect(session.speed).toBe(3)
    await session.run({ type: 'soup' })
    expect([session.speed, session.settings]).toEqual([200, SMALL_SOUP])
  })
})

test('a temporary document leaves the user’s own, and its undo steps, as they were', async () => {
  const session = await openSession(blank())
  await session.run(edit(BLOCK), steps(4))
  const [own, stack] = [session.document, session.undoStack.value]
  await session.run(
    { type: 'open', document: blank('B3/S23'), isTemporary: true },
    edit(['OOO']),
    { type: 'undo' },
    { type: 'undo' },
  )
  expect([session.destination, await session.cells()]).toEqual([own, []])
  await session.run({ type: 'resume' })
  expect([session.document, session.undoStack.value, await session.cells()]).toEqual([
    own,
    stack,
    cellsOf(BLOCK),
  ])
})
