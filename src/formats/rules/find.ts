// Where a rule table's name is looked up: among the built-in rules, and then in the user's files.
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js'
import { InputError, quote } from '../../core/errors.ts'
import { type FindTable, tableNamedIn } from '../../core/rule.ts'
import type { TableRule } from '../../core/rules/table.ts'
import type { SoupChoice, SoupOptions } from '../../core/settings.ts'
import { builtInTable } from './built-in.ts'
import { parseRuleFile } from './rule-file.ts'

/** Gives the contents of `NAME.rule`, if the user has supplied it. */
export type RuleFiles = (name: string) => Promise<string | Uint8Array | undefined>

/** Finds the built-in tables and, if there is one, the table in a rule file. */
export function tablesWith(file?: string | Uint8Array, firstLine?: number): FindTable {
  let table: TableRule | undefined
  return (name) => {
    const builtIn = builtInTable(name)
    if (builtIn || file === undefined) return builtIn
    table ??= parseRuleFile(typeof file === 'string' ? file : legacyHookDecode(file), firstLine)
    return table.name.toLowerCase() === name.toLowerCase() ? table : undefined
  }
}

/** Reading cannot wait for a file. So if `read` asks for a table that is not built in, it is called again with that. */
export async function withRuleFiles<T>(
  files: RuleFiles | undefined,
  read: (find: FindTable) => T,
): Promise<T> {
  let missing: string | undefined
  try {
    return read((name) => builtInTable(name) ?? void (missing = name))
  } catch (error) {
    const file = missing === undefined ? undefined : await files?.(missing)
    if (file === undefined) throw error
    const find = tablesWith(file)
    return read((name) => find(name) ?? misnamed(name))
  }
}

function misnamed(name: string): never {
  throw new InputError(`The file ${quote(`${name}.rule`)} gives its rule another name after @RULE.`)
}

/** Options with the table that their rule names, if it is built in or is their own `table`. That needs no `rule`. */
export function withTable(options: SoupOptions): SoupChoice {
  const { table } = options
  if (table !== undefined && typeof table !== 'string')
    throw new InputError('The table value is not valid: it must be the text of a .rule file.')
  if (options.rule === undefined && table !== undefined) {
    const compiled = parseRuleFile(table)
    return { ...options, rule: compiled.name, compiled }
  }
  const name = typeof options.rule === 'string' ? tableNamedIn(options.rule) : undefined
  return name === undefined ? options : { ...options, compiled: tablesWith(table)(name) }
}

/** The same, looking among the user's files too. */
export async function withTableFrom(files: RuleFiles | undefined, options: SoupOptions): Promise<SoupChoice> {
  const choice = withTable(options)
  const name = choice.compiled || typeof options.rule !== 'string' ? undefined : tableNamedIn(options.rule)
  const file = name === undefined ? undefined : await files?.(name)
  return file === undefined ? choice : { ...options, compiled: tablesWith(file)(name!) ?? misnamed(name!) }
}
