import { spawnSync } from 'node:child_process'
import { chmodSync, readdirSync, readFileSync, statSync, watch, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { outcomeOf, scratchFolder, SIMMER, spawnSimmer } from '../support/command.ts'

test('a result that does not fit in its file is a failure', () => {
  const script = `ulimit -f 1; "$@" run --help > "${join(scratchFolder(), 'out')}"`
  const { status, stderr } = spawnSync('sh', ['-c', script, 'sh', ...SIMMER], {
    encoding: 'utf8',
    env: { ...process.env, TSX_DISABLE_CACHE: '1' },
  })
  expect([status, stderr]).toEqual([1, expect.stringContaining('Cannot write the result')])
})

test.each([
  ['--out', 'a.rle'],
  ['--out', 'a.png'],
  ['--generations 400 --series', 'a.csv'],
])('a save that is cut short fails, and leaves the old file: %s %s', (flags, name) => {
  const folder = scratchFolder()
  writeFileSync(join(folder, name), 'old')
  const script = `ulimit -f 2; "$@" run --size 256 ${flags} "${join(folder, name)}"`
  const { status, stderr } = spawnSync('sh', ['-c', script, 'sh', ...SIMMER], {
    encoding: 'utf8',
    env: { ...process.env, TSX_DISABLE_CACHE: '1' },
  })
  expect([status, stderr]).toEqual([1, expect.stringContaining('file too large')])
  expect([readdirSync(folder), readFileSync(join(folder, name), 'utf8')]).toEqual([[name], 'old'])
})

test('an overwritten file keeps its mode', async () => {
  const path = join(scratchFolder(), 'shared.rle')
  writeFileSync(path, '')
  chmodSync(path, 0o666)
  await outcomeOf(spawnSimmer(['run', '--size', '8', '--out', path]))
  expect([statSync(path).mode & 0o777, statSync(path).size > 0]).toEqual([0o666, true])
})

test('Ctrl+C while a file is written leaves no draft behind', async () => {
  const folder = scratchFolder()
  const child = spawnSimmer(['run', '--size', '4096', '--out', join(folder, 'soup.cells')])
  const watcher = watch(folder, () => child.kill('SIGINT') && watcher.close())
  await outcomeOf(child)
  expect(readdirSync(folder).filter((name) => name !== 'soup.cells')).toEqual([])
})
