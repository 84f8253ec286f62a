import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { fromPoints } from '../../src/core/cells-builder.ts'
import { maxBig } from '../../src/core/rect.ts'
import { soupDocument } from '../../src/document/document.ts'
import { lastEditAt, soupTimeline } from '../../src/document/timeline.ts'
import { saveNamed } from '../../src/storage/saving.ts'
import { cellsOf, listCells } from '../support/cells.ts'
import { cellsOn, linkTo } from '../support/documents.ts'
import { readPattern } from '../support/read-pattern.ts'
import { blank, CODEC, edit, newBrowser, openTab, SMALL_SOUP, steps } from '../support/sessions.ts'
import { referenceRun } from '../support/twins.ts'

const BLOCK = ['OO', 'OO']
const cellsListed = async (tab) =>
  (await tab.listed()).map(({ cells }) => cells).sort((a, b) => String(a).localeCompare(String(b)))

test('only the user deletes drawings', async () => {
  const tab = await openTab(newBrowser(), blank())
  for (let i = 0; i < 30; i++) {
    await tab.run(edit(BLOCK), { type: 'soup', options: { seed: String(i) } })
    await tab.autosave.save()
    await tab.run({ type: 'open', document: blank() })
    await tab.autosave.save()
  }
  expect(await tab.listed()).toHaveLength(30)
  expect((await tab.store.list()).cards.length).toBeLessThan(45)
})

test('an edit in the past is a branch, and the version with the later edits stays', async () => {
  const tab = await openTab(newBrowser(), blank())
  await tab.run(edit(BLOCK), steps(9), edit(BLOCK, 5, 5), steps(-4), edit(BLOCK, -5, -5))
  expect(await cellsListed(tab)).toEqual([
    [...cellsOf(BLOCK, -5, -5), ...cellsOf(BLOCK)].sort(),
    [...cellsOf(BLOCK), ...cellsOf(BLOCK, 5, 5)].sort(),
  ])
})

test('a drawing stays listed after a change of rule', async () => {
  const tab = await openTab(newBrowser(), blank('WireWorld'))
  await tab.run(
    { type: 'edit', edits: [{ kind: 'paint', cells: fromPoints([[0, 0]], 3) }] },
    { type: 'world', options: { rule: 'B3/S23' }, dropsStates: true },
  )
  expect(await cellsListed(tab)).toEqual([['0,0:3']])
})

test('at speed max, a reload just after a stroke keeps both', async () => {
  const tab = await openTab(newBrowser(), blank())
  tab.setSpeed(Infinity)
  tab.dispatch(edit(BLOCK)).catch(() => {})
  const next = await tab.reload()
  expect([await next.cells(), next.speed]).toEqual([cellsOf(BLOCK), Infinity])
})

test('a failed save is a problem until it has been made good', async () => {
  const tab = await openTab(newBrowser(), blank())
  const put = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('', 'QuotaExceededError')
  })
  await tab.run(edit(BLOCK), { type: 'soup' })
  await tab.autosave.save()
  expect(tab.autosave.problem.value).toMatch('storage is full')
  put.mockRestore()
  expect(await cellsListed(tab)).toEqual([cellsOf(BLOCK)])
  expect(tab.autosave.problem.value).toBeNull()
})

test('a named board keeps its name, and saving it again updates it', async () => {
  const browser = newBrowser()
  const tab = await openTab(browser, blank())
  await tab.run(edit(BLOCK))
  await saveNamed(tab, tab.store, CODEC, 'Mine')
  const [{ id }] = await tab.listed()
  let other = await openTab(browser, id)
  await other.run(edit(BLOCK, 5, 5))
  other = await other.reload()
  expect(other.timeline.name).toBe('Mine')
  await saveNamed(other, other.store, CODEC, 'Mine')
  expect(await other.listed()).toMatchObject([
    { id, kind: 'named', name: 'Mine', cells: await other.cells() },
  ])
  await expect.poll(() => tab.store.changes.value).toBeGreaterThan(other.store.changes.value)
})

test('a board that only shares a name does not replace the other', async () => {
  const tab = await openTab(newBrowser(), blank())
  for (const x of [0, 5]) {
    await tab.run({ type: 'open', document: { ...blank(), name: 'Same' } }, edit(BLOCK, x, 0))
    await saveNamed(tab, tab.store, CODEC, 'Same')
  }
  expect(await cellsListed(tab)).toEqual([cellsOf(BLOCK), cellsOf(BLOCK, 5, 0)])
})

test.each(['an autosave', 'a reload'])(
  'two tabs on one drawing do not write over each other in %s',
  async (how) => {
    const browser = newBrowser()
    const first = await openTab(browser, blank())
    await first.run(edit(['O']))
    await first.autosave.save()
    const second = await openTab(browser, first.autosave.currentId)
    await second.run(edit(['O'], 5, 0))
    await second.autosave.save()
    await first.run(edit(['O'], 9, 0))
    expect(await cellsListed(how === 'a reload' ? await first.reload() : first)).toEqual([
      ['0,0', '5,0'],
      ['0,0', '9,0'],
    ])
  },
)

const place = fc.integer({ min: -10, max: 6 })
const ACTION = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(place, place).map(([x, y]) => edit(['OOO', '..O'], x, y)) },
  { weight: 3, arbitrary: fc.integer({ min: -6, max: 9 }).map(steps) },
  { weight: 3, arbitrary: fc.constantFrom('undo', 'redo', 'restart', 'twin').map((type) => ({ type })) },
  { weight: 1, arbitrary: fc.constant({ type: 'twin', cell: { x: 1n, y: 1n } }) },
  { weight: 1, arbitrary: fc.nat(9).map((seed) => ({ type: 'soup', options: { seed: String(seed) } })) },
  { weight: 3, arbitrary: fc.constantFrom('save', 'reload', 'link') },
)

test('any mix of commands, undos, saves and reloads agrees with a model on the reference engine, and loses no work', () => {
  const property = fc.asyncProperty(fc.array(ACTION, { minLength: 15, maxLength: 40 }), async (actions) => {
    let tab = await openTab(newBrowser(), soupDocument(SMALL_SOUP))
    let [model, undo, redo] = [{ origin: tab.timeline.origin, edits: [], generation: 0n }, [], []]
    /** Versions that were left by a new soup or a branch, unless that was undone. */
    const left = new Set()
    for (const action of actions) {
      const { generation, edits } = model
      const change = (next, leaves) => {
        if (leaves) left.add(model)
        ;[undo, redo, model] = [[...undo, model], [], { ...model, ...next }]
      }
      if (action === 'save') await tab.autosave.save()
      else if (action === 'reload') [tab, undo, redo] = [await tab.reload(), [], []]
      else if (action === 'link')
        expect(listCells((await readPattern(await linkTo(tab.document))).cells)).toEqual(await tab.cells())
      else await tab.run(action)
      if (action.type === 'edit')
        change(
          {
            edits: [
              ...edits.filter((each) => each.generation <= generation),
              { generation, edit: action.edits[0] },
            ],
          },
          edits.some((each) => each.generation > generation),
        )
      else if (action.type === 'soup')
        change(
          { ...soupTimeline({ ...SMALL_SOUP, ...action.options }), generation: 0n, twin: undefined },
          edits.length > 0,
        )
      else if (action.type === 'twin' && (action.cell || model.twin))
        change({ twin: action.cell && { ...action.cell, generation } })
      else if (action.type === 'step')
        model = { ...model, generation: maxBig(0n, generation + action.generations) }
      else if (action.type === 'restart') model = { ...model, generation: 0n }
      else if (action.type === 'undo' && undo.length > 0)
        left.delete((model = (redo.push(model), undo.pop())))
      else if (action.type === 'redo' && redo.length > 0) model = (undo.push(model), redo.pop())
      const expected = (await referenceRun(model, Number(model.generation))).at(-1)
      expect([tab.generation, await tab.cells(), tab.counted.differing]).toEqual([
        model.generation,
        expected.cells,
        expected.differing && BigInt(expected.differing.length),
      ])
    }
    const listed = await cellsListed(tab)
    for (const work of model.edits.length > 0 ? [...left, model] : left)
      expect(listed).toContainEqual(await cellsOn(work, lastEditAt(work)))
    tab.life.abort()
  })
  return fc.assert(property, { seed: 1970, numRuns: 40 })
})
