import { computed } from '@preact/signals-core'

/** Calls `onChange` whenever what `read` gives has changed. Unlike an effect, it follows only what `read` reads. Returns a function that stops it. */
export function watch<T>(read: () => T, onChange: (value: T, old: T) => void): () => void {
  const current = computed(read)
  let old = current.peek()
  return current.subscribe((value) => {
    const before = old
    old = value
    if (value !== before) onChange(value, before)
  })
}

/** Resolves once a condition on some signals holds. */
export function until(holds: () => boolean, stop: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const check = (): void => {
      if (!stop.aborted && !holds()) return
      unwatch()
      stop.removeEventListener('abort', check)
      if (stop.aborted) reject(stop.reason)
      else resolve()
    }
    const unwatch = watch(holds, check)
    stop.addEventListener('abort', check)
    check()
  })
}
