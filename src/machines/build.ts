// Every kind of machine, by what it is built from.
import type { Pattern } from '../core/pattern.ts'
import { buildCounter, buildLogic } from './logic.ts'
import type { Machine } from './machine.ts'
import { buildMeta } from './meta.ts'
import type { TuringSpec } from './turing-table.ts'
import { buildTuring } from './turing.ts'

export type MachineSpec = { readonly name?: string } & (
  | { readonly kind: 'logic'; readonly formula: string; readonly settings?: ReadonlyMap<string, boolean> }
  | { readonly kind: 'counter'; readonly bits: number }
  | ({ readonly kind: 'turing' } & TuringSpec)
  | { readonly kind: 'meta'; readonly pattern: Pattern }
)

export function buildMachine(spec: MachineSpec): Machine {
  if (spec.kind === 'logic') return buildLogic(spec.formula, spec.settings, spec.name)
  if (spec.kind === 'counter') return buildCounter(spec.bits)
  return spec.kind === 'turing' ? buildTuring(spec, spec.name) : buildMeta(spec.pattern, spec.name)
}
