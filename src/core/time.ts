/** Lets other tasks run. Unlike a timer, this is not slowed in a hidden tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel()
    port1.onmessage = () => {
      port1.close()
      resolve()
    }
    port2.postMessage(null)
  })
}

/** Returns a function to await inside a long loop. It yields once `sliceMs` has passed since it last did. */
export function periodicYield(signal?: AbortSignal, sliceMs = 12): () => Promise<void> {
  let deadline = performance.now() + sliceMs
  return async () => {
    if (performance.now() >= deadline) {
      await nextTask()
      deadline = performance.now() + sliceMs
    }
    signal?.throwIfAborted()
  }
}
