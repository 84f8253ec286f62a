// What the page has kept in the browser.
import { expect } from 'vitest'
import { readDocument } from '../../src/formats/read.ts'
import { cellsOn } from './documents.ts'
import { drawn } from './objects.ts'

/** Puts records in Simmer's store, and returns all that it then holds. Bytes are arrays of numbers here. */
export function records({ page }, additions = {}) {
  return page.evaluate(async (added) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)))
    const opening = indexedDB.open('simmer')
    opening.onupgradeneeded = () => opening.result.createObjectStore('boards')
    const store = (await done(opening)).transaction('boards', 'readwrite').objectStore('boards')
    for (const [key, value] of Object.entries(added))
      store.put(Array.isArray(value) ? Uint8Array.from(value) : value, key)
    const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())])
    return Object.fromEntries(
      keys.map((key, i) => [key, values[i] instanceof Uint8Array ? [...values[i]] : values[i]]),
    )
  }, additions)
}

export async function cardsOf(tab, kind) {
  return Object.values(await records(tab)).filter((card) => card.kind === kind)
}

/** Waits until the drawing that the address names has been saved as it is now, and gives its cells. */
export async function autosaved(tab) {
  const saved = async () => {
    const bytes = (await records(tab))[`scene:${/board=(\w+)/.exec(await tab.address())?.[1]}`]
    const doc = bytes && (await readDocument(Uint8Array.from(bytes)))
    return doc && [doc.generation, await cellsOn(doc, doc.generation)]
  }
  await expect.poll(saved).toEqual([await tab.generation(), await tab.cells()])
  return tab.cells()
}

export async function draw(tab, rows, x = 0, y = 0) {
  await tab.show('Drawing')
  await tab.dab(drawn(rows, x, y))
  await tab.press('Escape')
}
