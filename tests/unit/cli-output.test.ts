import { spawnSync } from 'node:child_process'
import { chmodSync, readdirSync, statSync, watch, writeFileSync } from 'node:fs'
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
