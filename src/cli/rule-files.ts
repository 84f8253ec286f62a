import { readdir, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { InputError } from '../core/errors.ts'
import { ruleNameIn } from '../formats/files/file-name.ts'
import type { RuleFiles } from '../formats/rules/find.ts'
import { fileLabel, readInput } from './files.ts'

/** Looks for `NAME.rule` beside a pattern file, and then in the folder that `--rules` gives. */
export async function ruleFilesFor(folder: string | undefined, file?: string): Promise<RuleFiles> {
  if (folder !== undefined && !(await stat(folder).catch(() => null))?.isDirectory())
    throw new InputError(`--rules takes a folder of .rule files, and ${fileLabel(folder)} is not a folder.`)
  const folders = [file === undefined || file === '-' ? [] : dirname(file), folder ?? []].flat()
  return async (name) => {
    // Only a listed file is opened, so a name from a pattern cannot lead out of the folder.
    for (const each of folders) {
      const files = (await readdir(each).catch(() => [])).filter(
        (file) => ruleNameIn(file)?.toLowerCase() === name.toLowerCase(),
      )
      if (files.length > 0)
        return readInput(join(each, files.find((file) => file === `${name}.rule`) ?? files.sort().at(-1)!))
    }
    return undefined
  }
}
