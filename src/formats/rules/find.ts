// Where a rule's name is looked up: in the file at hand, then among the user's rule files, and then among the built-in rules.
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js'
import { InputError, quote } from '../../core/errors.ts'
import { type FindRule, nameIn, type Rule } from '../../core/rule.ts'
import { decideAlike, treeOf } from '../../core/rules/decision-tree.ts'
import type { SoupChoice, SoupOptions } from '../../core/settings.ts'
import { unpacked } from '../files/compression.ts'
import { MAX_RULE_FILE_BYTES } from '../limits.ts'
import { builtInRule } from './built-in.ts'
import { parseRuleFile, RULE_HEADING } from './rule-file.ts'

/** Gives the contents of `NAME.rule`, if the user has supplied it. `isBuiltIn` says that the name has a meaning without one. */
export type RuleFiles = (name: string, isBuiltIn: boolean) => Promise<string | Uint8Array | undefined>

/** Finds the table in a rule file, if there is one, and otherwise what `next` finds. */
export function rulesWith(
  file?: string | Uint8Array,
  next: FindRule = builtInRule,
  firstLine?: number,
): FindRule {
  if (file === undefined) return next
  const text = typeof file === 'string' ? file : legacyHookDecode(unpacked(file, MAX_RULE_FILE_BYTES))
  const own = RULE_HEADING.exec(text)?.[1].toLowerCase()
  let rule: Rule | undefined
  return (name) => (!own || own === name.toLowerCase() ? (rule ??= ruleIn(text, firstLine)) : next(name))
}

/** The rule in a rule file. One that only restates a rule of Life's family, as Golly's LifeHistory.rule does, keeps its census. */
export function ruleIn(text: string, firstLine?: number): Rule {
  const table = parseRuleFile(text, firstLine)
  const known = builtInRule(table.name)
  if (!known || known.family === 'larger' || known.states !== table.states) return table
  if (known.family === 'table' && !known.annotates) return table
  if (!decideAlike(table.tree, treeOf(known), table.states)) return table
  return known.family === 'table' ? { ...table, annotates: known.annotates } : known
}

class Unfetched extends Error {}

/** Reading cannot wait for a file. So `read` is stopped at each name that it asks for, and called again once that is looked up. */
export async function withRuleFiles<T>(
  files: RuleFiles | undefined,
  read: (find: FindRule) => T,
): Promise<T> {
  if (!files) return read(builtInRule)
  const fetched = new Map<string, FindRule>()
  const find: FindRule = (name) => {
    if (fetched.has(name)) return fetched.get(name)!(name)
    throw new Unfetched(name)
  }
  for (;;) {
    try {
      return read(find)
    } catch (error) {
      if (!(error instanceof Unfetched)) throw error
      const name = error.message
      const file = await files(name, builtInRule(name) !== undefined)
      fetched.set(
        name,
        rulesWith(
          file,
          (wanted) => builtInRule(wanted) ?? (file === undefined ? undefined : misnamed(wanted)),
        ),
      )
    }
  }
}

function misnamed(name: string): never {
  throw new InputError(`The file ${quote(`${name}.rule`)} gives its rule another name after @RULE.`)
}

/** Options with the rule that they name. Their own `table` comes first, and needs no `rule`. */
export function withNamedRule(options: SoupOptions, next: FindRule = builtInRule): SoupChoice {
  const { table } = options
  if (table !== undefined && typeof table !== 'string')
    throw new InputError('The table value is not valid: it must be the text of a .rule file.')
  if (options.rule === undefined && table !== undefined) {
    const named = ruleIn(table)
    return { ...options, rule: named.name, named }
  }
  const name = typeof options.rule === 'string' ? nameIn(options.rule) : undefined
  return name === undefined ? options : { ...options, named: rulesWith(table, next)(name) }
}

/** The same, looking among the user's files too. */
export function withNamedRuleFrom(files: RuleFiles | undefined, options: SoupOptions): Promise<SoupChoice> {
  return withRuleFiles(files, (find) => withNamedRule(options, find))
}
