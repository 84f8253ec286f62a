import * as v from 'valibot'
import { allowedStorage, trySetItem } from '../../storage/web-storage.ts'

const KEY = 'simmer-tab-1'

/** What a tab knows of itself across a reload: its autosave, its address and the user's own density. */
const MEMORY = v.object({
  id: v.string(),
  address: v.string(),
  density: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
})

export type TabMemory = v.InferOutput<typeof MEMORY>

export function recallTab(): TabMemory | null {
  try {
    return v.parse(MEMORY, JSON.parse(sessionStorage.getItem(KEY) ?? ''))
  } catch {
    return null
  }
}

/** A reload asks for the address as it was when the reload began, and the page may have written a later one as it closed. */
export function resumeAddress(): void {
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
  const address = arrival?.type === 'reload' && recallTab()?.address
  if (address && address !== location.hash) history.replaceState(null, '', address)
}

export function rememberTab(memory: TabMemory): void {
  trySetItem(allowedStorage('sessionStorage'), KEY, JSON.stringify(memory))
}
