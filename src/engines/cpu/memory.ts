// Where the WebAssembly kernels keep their cells.
import { CapacityError } from '../../core/errors.ts'

/** Safari's Lockdown Mode takes WebAssembly away. */
export const HAS_WASM = typeof WebAssembly === 'object'

const PAGE_BYTES = 65_536
const SLAB_BYTES = 2 ** 22
const CACHE_LINE_BYTES = 64

/** Zeroed bytes of a memory, from the address `base` on. They are freed when nothing refers to the memory. */
export interface Region {
  readonly memory: WebAssembly.Memory
  readonly base: number
}

let slab: Region | undefined

/** Each memory reserves gigabytes of addresses, and a browser runs out after a hundred or so. So small boards share one. */
export function allocate(bytes: number, shared: boolean): Region {
  if (shared || bytes > SLAB_BYTES / 4) return { memory: createMemory(bytes, shared), base: 0 }
  if (!slab || slab.base + bytes > SLAB_BYTES) slab = { memory: createMemory(SLAB_BYTES), base: 0 }
  const region = slab
  slab = { ...slab, base: slab.base + Math.ceil(bytes / CACHE_LINE_BYTES) * CACHE_LINE_BYTES }
  return region
}

let scratch: WebAssembly.Memory | undefined

/**
 * Starts a small module whose one function, `step`, keeps nothing between calls. All such share one page of memory,
 * which is `words`. Compiling at once is allowed on Chromium's main thread for modules of up to 8 MB.
 */
export function startInScratch(module: BufferSource): {
  step: (argument?: number) => void
  words: Int32Array
} {
  const memory = (scratch ??= createMemory(PAGE_BYTES))
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(module), { env: { memory } })
  return { step: exports.step as () => void, words: new Int32Array(memory.buffer) }
}

function createMemory(bytes: number, shared = false): WebAssembly.Memory {
  const pages = Math.ceil(bytes / PAGE_BYTES)
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages, shared })
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    throw new CapacityError(`The CPU engine could not get ${Math.ceil(bytes / 2 ** 20)} MB of memory.`)
  }
}
