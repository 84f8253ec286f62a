// Sessions in Node, on the reference engine, with a store in memory.
import 'fake-indexeddb/auto'
import { expect, onTestFinished } from 'vitest'
import { parseWorld } from '../../src/core/rule.ts'
import { DEFAULT_SOUP, withOptions } from '../../src/core/settings.ts'
import { nextTask } from '../../src/core/time.ts'
import { blankDocument, soupDocument } from '../../src/document/document.ts'
import { newId } from '../../src/document/id.ts'
import { lastEditAt } from '../../src/document/timeline.ts'
import { builtInRule } from '../../src/formats/rules/built-in.ts'
import { decodeDocument } from '../../src/formats/saved/board-reader.ts'
import { encodeDocument } from '../../src/formats/saved/board-writer.ts'
import { NO_DISPLAY } from '../../src/session/host.ts'
import { Session } from '../../src/session/session.ts'
import { Autosave } from '../../src/storage/autosave.ts'
import { isListed, Store } from '../../src/storage/store.ts'
import { leaveUnloadRecord } from '../../src/storage/unload-record.ts'
import { storeUnsavedChanges } from '../../src/storage/unsaved-changes.ts'
import { listCells } from './cells.ts'
import { cellsOn, paint } from './documents.ts'

export const SMALL_SOUP = withOptions(DEFAULT_SOUP, { width: 24, height: 20, seed: 'session' })
export const CODEC = {
  encode: async (doc) => encodeDocument(doc),
  decode: async (bytes) => decodeDocument(bytes),
}

export const edit = (rows, x, y) => ({ type: 'edit', edits: [paint(rows, x, y)] })
export const steps = (count) => ({ type: 'step', generations: BigInt(count) })
export const blank = (world = 'B3/S23:T24,20') => blankDocument(parseWorld(world, builtInRule))

/** A session whose clock moves a tenth of a second in each frame. */
export async function openSession(document = soupDocument(SMALL_SOUP)) {
  const life = new AbortController()
  let nowMs = 0
  const display = {
    ...NO_DISPLAY,
    now: () => nowMs,
    nextFrame: () => nextTask().then(() => void (nowMs += 100)),
  }
  const session = new Session({
    lifetime: life.signal,
    display,
    onError: (error) => expect.unreachable(String(error)),
  })
  onTestFinished(() => life.abort())
  if (document) await session.dispatch({ type: 'open', document, engine: 'reference' })
  return Object.assign(session, {
    life,
    cells: async () => listCells((await session.read()).pattern.cells),
    async run(...commands) {
      for (const command of commands) await session.dispatch(command)
    },
  })
}

/** What a browser profile holds: a database and localStorage. */
export function newBrowser() {
  const storage = Object.create({
    getItem(key) {
      return this[key] ?? null
    },
    setItem(key, value) {
      this[key] = value
    },
    removeItem(key) {
      delete this[key]
    },
  })
  return { database: newId(), storage }
}

/** A session with an autosave. `start` is a document, or the id of a saved one. */
export async function openTab(browser, start) {
  const session = await openSession(null)
  const store = new Store(session.life.signal, browser.database)
  const autosave = new Autosave(session, store, { lifetime: session.life.signal, codec: CODEC })
  await storeUnsavedChanges(browser.storage, store, CODEC)
  await session.dispatch({
    type: 'open',
    document: typeof start === 'string' ? (await autosave.load(start)).document : start,
    engine: 'reference',
  })
  autosave.start()
  return Object.assign(session, {
    store,
    autosave,
    /** Closes it with no time to write, and opens its board in a new one. */
    reload() {
      for (const changes of autosave.unsavedChanges()) leaveUnloadRecord(browser.storage, changes)
      session.life.abort()
      return openTab(browser, autosave.currentId)
    },
    /** The listed boards, oldest first, each with its cells at its last edit. */
    async listed() {
      await autosave.save()
      const cards = (await store.list()).cards.filter(isListed).toReversed()
      const docs = await Promise.all(cards.map(async ({ id }) => decodeDocument((await store.get(id)).bytes)))
      return Promise.all(
        docs.map(async (doc, i) => ({ ...cards[i], cells: await cellsOn(doc, lastEditAt(doc)) })),
      )
    },
  })
}
