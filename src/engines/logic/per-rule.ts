import type { Rule } from '../../core/rule.ts'

const MAX_KEPT_RULES = 32

/** Remembers what `compile` gives for the last few dozen rules. */
export function perRule<T>(compile: (rule: Rule) => T): (rule: Rule) => T {
  const kept = new Map<string, T>()
  return (rule) => {
    const compiled = kept.get(rule.name) ?? compile(rule)
    if (kept.size >= MAX_KEPT_RULES) kept.clear()
    kept.set(rule.name, compiled)
    return compiled
  }
}
