import * as v from 'valibot'

const KEY = 'simmer-tab-1'

/** What a tab knows of itself across a reload: its autosave and its address. */
const MEMORY = v.object({
  id: v.string(),
  address: v.string(),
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
  try {
    sessionStorage.setItem(KEY, JSON.stringify(memory))
  } catch {
    // Blocked storage is reported when the board itself fails to save.
  }
}
