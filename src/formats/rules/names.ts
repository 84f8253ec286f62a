// The names that people give rules, beyond the presets.
import { presetNamed, simplifyName } from '../../core/rules/presets.ts'
import { NAME_LIST } from './name-list.ts'

const ENTRIES = NAME_LIST.trim()
  .split('\n')
  .map((line) => line.split('\t'))

/** A name is matched loosely, unless it is exactly one of two that differ only in case or punctuation. */
const NOTATIONS = new Map([
  ...ENTRIES.map(([name, rule]) => [simplifyName(name), rule] as const),
  ...ENTRIES.map(([name, rule]) => [name, rule] as const),
])

/** The notation for a rule's name. */
export function ruleNamed(name: string): string | undefined {
  return presetNamed(name)?.rule ?? NOTATIONS.get(name) ?? NOTATIONS.get(simplifyName(name))
}
