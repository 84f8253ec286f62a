// Which challenges have been solved in this browser, and the boards that were left part-way.
import { signal, type Signal } from '@preact/signals-core'
import * as v from 'valibot'
import type { Document } from '../../document/document.ts'
import { type Challenge, titleOf } from '../../library/challenges.ts'
import { watch } from '../../session/watch.ts'
import { trySetItem } from '../../storage/web-storage.ts'
import type { App } from '../app/app.ts'

/** Version 1 is a JSON list of their names. */
const KEY = 'simmer-challenges-1'
const NAMES = v.fallback(v.pipe(v.string(), v.parseJson(), v.array(v.string())), [])

export function solvedNames({ storage }: App): Signal<readonly string[]> {
  const names = signal<readonly string[]>(v.parse(NAMES, storage?.getItem(KEY)))
  watch(
    () => names.value,
    (all) => trySetItem(storage, KEY, JSON.stringify(all)),
  )
  return names
}

/** An attempt is a drawing like any other, which has the challenge's title. */
export async function lastAttempt(
  { autosave, store }: App,
  challenge: Challenge,
): Promise<Document | undefined> {
  await autosave?.save()
  const { cards = [] } = (await store?.list().catch(() => undefined)) ?? {}
  const card = cards.find(({ kind, name }) => kind === 'drawing' && name === titleOf(challenge))
  return card && (await autosave?.load(card.id))?.document
}
