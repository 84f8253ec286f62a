// Debian's Firefox and WebKitGTK, which Playwright cannot drive. Both take WebDriver's commands: Firefox over its
// Marionette socket, and WebKitGTK over HTTP.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { onTestFinished, vi } from 'vitest'
import { scratchFolder } from './command.ts'

const STARTING = { timeout: 90_000, interval: 250 }

const FIREFOX_PREFERENCES = {
  'marionette.port': 0,
  'webgl.force-enabled': true,
  // With no names resolved, Firefox can reach the test's server and nothing else.
  'network.dns.disabled': true,
  'network.connectivity-service.enabled': false,
  'termsofuse.bypassNotification': true,
}

/** Runs a program on an X server of its own, until the test ends. */
function launch(home, ...command) {
  const env = { ...process.env, HOME: home }
  const child = spawn('xvfb-run', ['-a', '-s', '-screen 0 1200x800x24', ...command], { detached: true, env })
  const output = Promise.all([text(child.stdout), text(child.stderr)])
  onTestFinished(async ({ task }) => {
    // A detached process leads a group of its own, which holds the X server and the browser.
    if (child.pid && child.exitCode === null) process.kill(-child.pid)
    const printed = (await output).join('')
    if (task.result.state === 'fail') console.error(printed)
  })
}

async function firefox() {
  const profile = scratchFolder()
  const lines = Object.entries(FIREFOX_PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${value});\n`,
  )
  writeFileSync(join(profile, 'user.js'), lines.join(''))
  launch(profile, 'firefox-esr', '--marionette', '--no-remote', '--profile', profile)
  const port = await vi.waitFor(() => readFileSync(join(profile, 'MarionetteActivePort'), 'utf8'), STARTING)
  const socket = connect(Number(port), '127.0.0.1')
  const chunks = socket[Symbol.asyncIterator]()

  // A message is its length in bytes, a colon and JSON.
  const receive = async () => {
    let bytes = Buffer.alloc(0)
    const body = () => bytes.subarray(bytes.indexOf(':') + 1)
    while (!(body().length >= parseInt(bytes.toString('latin1', 0, 12))))
      bytes = Buffer.concat([bytes, (await chunks.next()).value])
    return JSON.parse(body().toString())
  }
  const send = async ([name], parameters) => {
    const message = JSON.stringify([0, 1, `WebDriver:${name}`, parameters])
    socket.write(`${Buffer.byteLength(message)}:${message}`)
    const [, , error, result] = await receive()
    if (error) throw new Error(error.message)
    return result.value
  }
  await receive()
  await send(['NewSession'], {})
  return send
}

async function webkit() {
  const finder = createServer().listen(0, '127.0.0.1')
  await once(finder, 'listening')
  const { port } = finder.address()
  await once(finder.close(), 'close')
  launch(scratchFolder(), 'WebKitWebDriver', `--port=${port}`)
  const post = async (path, body) => {
    const options = { method: 'POST', body: JSON.stringify(body) }
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, options)
    const { value } = await response.json()
    if (!response.ok) throw new Error(value.message || value.error)
    return value
  }
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/status`), STARTING)
  const { sessionId } = await post('', { capabilities: {} })
  return ([, path], parameters) => post(`/${sessionId}/${path}`, parameters)
}

export const OTHER_BROWSERS = { Firefox: firefox, WebKitGTK: webkit }

export async function drive(name) {
  const send = await OTHER_BROWSERS[name]()
  const act = (type, actions) =>
    send(['PerformActions', 'actions'], { actions: [{ type, id: type, actions }] })
  const moveTo = ([x, y]) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y) })
  return {
    goto: (url) => send(['Navigate', 'url'], { url }),
    reload: () => send(['Refresh', 'refresh'], {}),
    /** The value of an expression, which may await. */
    evaluate: (expression) =>
      send(['ExecuteScript', 'execute/sync'], { script: `return (async () => ${expression})()`, args: [] }),
    press: (...keys) =>
      act(
        'key',
        keys.flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value }))),
      ),
    drag: (first, ...rest) =>
      act('pointer', [
        moveTo(first),
        { type: 'pointerDown', button: 0 },
        ...rest.map(moveTo),
        { type: 'pointerUp', button: 0 },
      ]),
  }
}
