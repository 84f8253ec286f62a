// Imports point one way: down the rows of docs/architecture.md, and within a folder never round in a circle of its parts.
import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'

const ROWS = [
  ['core'],
  ['document'],
  ['formats', 'engines'],
  ['analysis', 'library', 'machines'],
  ['session'],
  ['api'],
  ['workers', 'storage'],
  ['view'],
  ['ui', 'cli', 'element'],
  ['index.ts', 'background.ts'],
]
/** Only the page may use these, so that the rest runs in Node. */
const PAGE_ONLY = /^(workers|view|ui|engines\/gpu)\//

const rowOf = (path: string): number => ROWS.findIndex((row) => row.includes(path.split('/')[0]))
const faults: string[] = []
/** For each file or folder, those beside it that it imports from. */
const uses = new Map<string, Set<string>>()

for (const file of readdirSync('src', { recursive: true, encoding: 'utf8' }).map((path) =>
  path.replaceAll('\\', '/'),
)) {
  if (!file.endsWith('.ts')) continue
  for (const [, name] of readFileSync(`src/${file}`, 'utf8').matchAll(
    /(?:from |import\()'(node:[^']*|\.[^']*\.ts)'/g,
  )) {
    if (name.startsWith('node:')) {
      if (!file.startsWith('cli/')) faults.push(`${file} imports ${name}, and only the command may use Node.`)
      continue
    }
    const target = posix.join(posix.dirname(file), name)
    if (rowOf(target) > rowOf(file) || (/^(session|api|cli)\//.test(file) && PAGE_ONLY.test(target)))
      faults.push(`${file} may not import ${target}.`)
    const [from, to] = [file.split('/'), target.split('/')]
    const depth = from.findIndex((part, i) => part !== to[i]) + 1
    const [user, used] = [from, to].map((parts) => parts.slice(0, depth).join('/'))
    uses.set(user, (uses.get(user) ?? new Set()).add(used))
  }
}
for (const [part, direct] of uses) {
  const reached = new Set(direct)
  for (const each of reached) for (const next of uses.get(each) ?? []) reached.add(next)
  if (reached.has(part)) faults.push(`${part} is in a circle of imports.`)
}
for (const fault of faults) console.error(fault)
process.exitCode = faults.length > 0 ? 1 : 0
