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

export function rememberTab(memory: TabMemory): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(memory))
  } catch {
    // Blocked storage is reported when the board itself fails to save.
  }
}
