/** Where a site may keep no data, even naming its storage throws. */
export function allowedStorage(name: 'localStorage' | 'sessionStorage'): Storage | undefined {
  try {
    return globalThis[name]
  } catch {
    return undefined
  }
}

/** For what is only a convenience. Full storage is reported when a board fails to save. */
export function trySetItem(storage: Storage | undefined, key: string, value: string): void {
  try {
    storage?.setItem(key, value)
  } catch {
    // The next visit does without it.
  }
}
