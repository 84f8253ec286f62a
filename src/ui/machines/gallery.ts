import type { App } from '../app/app.ts'

/** A machine that the library lists. It is built when it is opened. */
export interface MachineEntry {
  readonly name: string
  readonly about: string
  /** Other words that people search for. */
  readonly keywords: string
  /** A small picture of it, as RLE with no header. */
  readonly emblem: string
  readonly open: (app: App) => Promise<void>
}

export const MACHINES: readonly MachineEntry[] = []
