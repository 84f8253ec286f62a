import { InputError } from '../../core/errors.ts'
import type { Rule, World } from '../../core/rule.ts'
import { hasB0 } from '../../core/rules/background.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'

const FAMILIES = { larger: 'Larger than Life', table: 'a rule table' }

/** A world's rule, if a census can be taken there. Otherwise it throws an `InputError` that says why not. */
export function censusRule({ rule, strip }: World): LifeLikeRule {
  if (strip) throw new InputError('A census needs a finite board or the whole plane, not a strip.')
  if (hasObjects(rule)) return rule
  if (rule.family !== 'life-like')
    throw new InputError(`A census needs a rule like Life, and ${rule.name} is ${FAMILIES[rule.family]}.`)
  const reason = rule.states > 2 ? `has ${rule.states} states` : 'has B0, so its empty space comes alive'
  throw new InputError(`A census needs a two-state rule without B0, and ${rule.name} ${reason}.`)
}

/** Whether the rule has objects in the sense of a census: live cells on a dead background. */
export function hasObjects(rule: Rule): rule is LifeLikeRule & { states: 2 } {
  return rule.family === 'life-like' && rule.states === 2 && !hasB0(rule)
}
