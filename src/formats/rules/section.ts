import { InputError } from '../../core/errors.ts'
import type { TableRule } from '../../core/rules/table.ts'

/** A line of a rule file that is not blank, without its comment. */
export interface RuleLine {
  readonly text: string
  readonly number: number
}

/** What a `@TABLE` or `@TREE` section says. */
export type Behaviour = Pick<TableRule, 'states' | 'neighbourhood' | 'tree'>

/** `fault` goes on from "Line 4". */
export function failAt({ number }: RuleLine, fault: string, Kind = InputError): never {
  throw new Kind(`Line ${number} ${fault}.`)
}

export function parseStateCount(line: RuleLine, text: string): number {
  const states = Number(text)
  return Number.isInteger(states) && states >= 2 && states <= 256
    ? states
    : failAt(line, 'must give from 2 to 256 states')
}
