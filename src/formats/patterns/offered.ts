import type { Rule } from '../../core/rule.ts'
import { backgroundOf } from '../../core/rules/background.ts'

export const PATTERN_FORMATS = ['rle', 'cells', 'mc'] as const
export type PatternFormat = (typeof PATTERN_FORMATS)[number]

/** Why a rule's patterns cannot be saved in a format, or null if they can. Simmer saves no file that Golly would refuse. */
export function formatRefusal(rule: Rule, format: PatternFormat): string | null {
  if (format === 'cells' && rule.states > 2)
    return `Plaintext has two states, and the rule ${rule.name} has ${rule.states}. Save it as RLE instead.`
  if (format === 'mc' && (rule.family === 'larger' || backgroundOf(rule) === 'alternating'))
    return `Golly has no macrocell form for the rule ${rule.name}. Save it as RLE instead.`
  return null
}
