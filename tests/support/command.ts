// Runs the command from source, as a user's shell would.
import { spawn, spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'

const MAIN = fileURLToPath(new URL('../../src/cli/main.ts', import.meta.url))

export const SIMMER = [process.execPath, '--import', 'tsx', MAIN]

export function spawnSimmer(args) {
  return spawn(SIMMER[0], [...SIMMER.slice(1), ...args])
}

export async function outcomeOf(child) {
  let [stdout, stderr] = ['', '']
  child.stdout.setEncoding('utf8').on('data', (text) => (stdout += text))
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text))
  const status = await new Promise((resolve) => child.on('close', resolve))
  return { status, stdout, stderr }
}

/** Gives what a command line prints, or throws with all its output. */
export function runInShell(command, cwd = '.') {
  // Vitest sets NODE_ENV, which would change what Vite builds.
  const env = { ...process.env, NODE_ENV: undefined }
  const { status, stdout, stderr } = spawnSync(command, { shell: true, cwd, env, encoding: 'utf8' })
  if (status !== 0) throw new Error(`${command} exited with ${status}:\n${stdout}${stderr}`)
  return stdout
}

/** An empty folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'simmer-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}
