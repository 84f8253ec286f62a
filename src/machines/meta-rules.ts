// The rules that a metapixel can follow.
import { InputError } from '../core/errors.ts'
import type { Rule } from '../core/rule.ts'
import type { LifeLikeRule } from '../core/rules/life-like.ts'

function faultIn(rule: Rule): string | undefined {
  if (rule.family !== 'life-like' || rule.states > 2)
    return `A metapixel has two states and eight neighbours, so it cannot follow ${rule.name}.`
  return rule.table[0]
    ? `A metapixel cannot follow ${rule.name}, in which cells are born with no neighbours.`
    : undefined
}

export function checkMetaRule(rule: Rule): asserts rule is LifeLikeRule {
  const fault = faultIn(rule)
  if (fault) throw new InputError(fault)
}

/** Hexagons would not line up with square metapixels. */
export const canDiveInto = (rule: Rule): boolean => !faultIn(rule) && rule.neighbourhood !== 'hexagonal'
