import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { chromium } from 'playwright'
import { preview } from 'vite'
import { expect, inject, onTestFinished, test } from 'vitest'
import { launchOptions } from '../../.scripts/browser.js'
import { scratchFolder } from '../support/command.ts'

test('after one visit under any path, the page can be installed and runs with its server gone', async () => {
  const outDir = inject('pageFolder')
  const serviceWorker = readFileSync(join(outDir, 'sw.js'), 'utf8')
  for (const asset of readdirSync(join(outDir, 'assets'))) expect(serviceWorker).toContain(`assets/${asset}`)

  const server = await preview({
    configFile: false,
    base: '/some/path/',
    build: { outDir },
    preview: { port: 0 },
  })
  onTestFinished(() => server.close())
  // Chromium installs nothing from the incognito windows that Playwright normally opens.
  const browser = await chromium.launchPersistentContext(scratchFolder(), launchOptions('swiftshader'))
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  const [address] = server.resolvedUrls.local
  await page.goto(`${address}#size=64x64&paused=1`)
  await page.waitForFunction(() => navigator.serviceWorker.controller)
  const devtools = await browser.newCDPSession(page)
  expect(await devtools.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] })

  await devtools.send('Network.clearBrowserCache')
  await server.close()
  // The CPU engine's worker was not needed on the first visit.
  await page.goto(`${address}?from=a-friend#size=64x64&paused=1&engine=cpu`)
  await page.waitForFunction(() => window.simmer)
  const status = await page.evaluate(() => window.simmer.step(10).then(() => window.simmer.status()))
  expect(status).toMatchObject({ engine: 'cpu', generation: 10n })
})
