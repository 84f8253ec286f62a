// A tab writes only to the records that it holds the lock for, so two tabs never overwrite each other.
const PREFIX = 'simmer-'

/** Holds a record's lock until `lifetime` aborts. Resolves to false if another tab has it. */
export function lockRecord(id: string, lifetime: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    // Only secure pages have locks.
    if (!navigator.locks) return resolve(false)
    const hold = async (lock: Lock | null): Promise<void> => {
      resolve(lock !== null)
      if (lock && !lifetime.aborted)
        await new Promise((release) => lifetime.addEventListener('abort', release))
    }
    navigator.locks.request(PREFIX + id, { ifAvailable: true }, hold).catch(() => resolve(false))
  })
}

/** The records that some tab is using. */
export async function lockedRecords(): Promise<Set<string>> {
  const { held = [] } = (await navigator.locks?.query()) ?? {}
  return new Set(held.map(({ name = '' }) => name.slice(PREFIX.length)))
}
