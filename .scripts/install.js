// Checks Node's version, and installs the dependencies if they are missing or older than the lockfile.
import { execSync } from 'node:child_process'
import { statSync } from 'node:fs'

const [major, minor] = process.versions.node.split('.').map(Number)
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error(
    `Simmer needs Node 20.19, or 22.12 or later, because Vite does. This is Node ${process.versions.node}.`,
  )
  process.exit(1)
}

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' })
}
