import { access, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { InputError } from '../core/errors.ts'
import type { RuleFiles } from '../formats/rules/find.ts'
import { fileLabel, readInput } from './files.ts'

/** Looks for `NAME.rule` beside a pattern file, and then in the folder that `--rules` gives. */
export async function ruleFilesFor(folder: string | undefined, file?: string): Promise<RuleFiles> {
  if (folder !== undefined && !(await stat(folder).catch(() => null))?.isDirectory())
    throw new InputError(`--rules takes a folder of .rule files, and ${fileLabel(folder)} is not a folder.`)
  const folders = [file === undefined || file === '-' ? [] : dirname(file), folder ?? []].flat()
  return async (name) => {
    // The name comes from a pattern file, so it must not lead out of the folder.
    if (/[\\/\0]/.test(name)) return undefined
    for (const path of folders.map((each) => join(each, `${name}.rule`))) {
      if ((await access(path).catch(() => false)) !== false) return readInput(path)
    }
    return undefined
  }
}
