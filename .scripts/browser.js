// Finds the browser for the tests. Run as a script, it installs one if there is none.
import { execSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { chromium } from 'playwright'

const COMMANDS = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge']
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge']
const WINDOWS_APPS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe']

function findBrowser(commands = COMMANDS) {
  const { CHROME_PATH, PATH = '', PROGRAMFILES, LOCALAPPDATA } = process.env
  if (CHROME_PATH) {
    if (!existsSync(CHROME_PATH)) throw new Error(`CHROME_PATH names ${CHROME_PATH}, which does not exist.`)
    return CHROME_PATH
  }
  const windowsFolders = [PROGRAMFILES, process.env['PROGRAMFILES(X86)'], LOCALAPPDATA].filter(Boolean)
  return [
    ...commands.flatMap((command) => PATH.split(delimiter).map((folder) => join(folder, command))),
    ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...WINDOWS_APPS.flatMap((app) => windowsFolders.map((folder) => join(folder, app))),
    chromium.executablePath(),
  ].find((path) => existsSync(path))
}

/** Chromium's flags for each renderer. `native` is the machine's GPU, or Mesa's llvmpipe on Linux without one. */
export const RENDERERS = {
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  native: [
    ...(process.platform === 'linux' ? ['--use-angle=gl-egl'] : []),
    '--ignore-gpu-blocklist',
    '--enable-gpu',
    '--enable-unsafe-swiftshader',
  ],
}

export function launchOptions(renderer, extraArgs = []) {
  return { executablePath: findBrowser(), args: [...RENDERERS[renderer], '--disable-quic', ...extraArgs] }
}

/** Prefers Chromium's headless shell, which opens a profile with half the work. It cannot install a page as an app. */
export function quickLaunchOptions(renderer, extraArgs) {
  const executablePath = findBrowser(['chromium-headless-shell', ...COMMANDS])
  return { ...launchOptions(renderer, extraArgs), executablePath }
}

if (process.argv[1] === fileURLToPath(import.meta.url) && !findBrowser()) {
  const command =
    process.getuid?.() === 0 && existsSync('/etc/debian_version')
      ? 'apt-get update && apt-get install -y chromium libegl1 libgles2 libgl1-mesa-dri || npx playwright install --with-deps chromium'
      : 'npx playwright install chromium'
  execSync(command, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } })
}
