import { keyOf, type Rule } from '../../core/rule.ts'

const MAX_KEPT_RULES = 32

/** Remembers what `compile` gives for the last few dozen rules. */
export function perRule<R extends Rule, T>(compile: (rule: R) => T): (rule: R) => T {
  const kept = new Map<string, T>()
  return (rule) => {
    const compiled = kept.get(keyOf(rule)) ?? compile(rule)
    if (kept.size >= MAX_KEPT_RULES) kept.clear()
    kept.set(keyOf(rule), compiled)
    return compiled
  }
}
