import type { Category } from './entry.ts'

export interface MachineEntry {
  readonly name: string
  readonly keywords: string
  readonly category: Category
  readonly about: string
  readonly emblem: string
}

export const MACHINES: readonly MachineEntry[] = []
