// Vitest's global set-up: builds the page once, into a temporary folder, and serves it on the loopback address.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { preview } from 'vite'
import { runInShell } from './command.ts'

export default async function servePage(project) {
  const outDir = mkdtempSync(join(tmpdir(), 'simmer-page-'))
  runInShell(`npx vite build --outDir "${outDir}"`)
  runInShell(`npx vite build tests/support/host --base ./ --outDir "${join(outDir, 'host')}"`)
  const server = await preview({
    configFile: false,
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  })
  project.provide('pageFolder', outDir)
  project.provide('pageAddress', server.resolvedUrls.local[0])
  return async () => {
    await server.close()
    rmSync(outDir, { recursive: true })
  }
}
