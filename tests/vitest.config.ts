import { availableParallelism } from 'node:os'
import { playwright } from '@vitest/browser-playwright'
import { defineConfig } from 'vitest/config'
import { quickLaunchOptions } from '../.scripts/browser.js'

const project = (name, options = {}) => ({
  // A dependency found in mid-run would make Vite reload the browser's tests.
  optimizeDeps: {
    include: [
      'fast-check',
      'regl',
      'valibot',
      'pako',
      'crc-32',
      'd3-dsv',
      'magic-bytes.js',
      'entities/decode',
      '@exodus/bytes/encoding-browser.js',
      '@exodus/bytes/base64.js',
    ],
  },
  test: {
    name,
    include: [`tests/${name}/**/*.test.ts`],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    ...options,
  },
})

const gpuProject = (folder, renderer, groupOrder, options = {}) =>
  project(folder, {
    name: `${folder}-${renderer}`,
    sequence: { groupOrder },
    provide: {
      expectedRenderer: renderer === 'swiftshader' ? 'SwiftShader' : (process.env.NATIVE_RENDERER ?? ''),
    },
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      fileParallelism: false,
      provider: playwright({ launchOptions: quickLaunchOptions(renderer) }),
      instances: [{ browser: 'chromium' }],
    },
    ...options,
  })

/** How long a test waits for the page before it fails. */
const patienceMs = Number(process.env.PATIENCE_MS ?? 60_000)

/** For projects that visit the built page. */
const withPage = {
  globalSetup: 'tests/support/serve-page.ts',
  provide: { patienceMs },
  expect: { poll: { timeout: patienceMs } },
}

export default defineConfig({
  test: {
    // The default leaves a core idle, which is half of a small CI machine.
    maxWorkers: Math.min(4, availableParallelism()),
    projects: [
      project('unit'),
      gpuProject('gpu', 'swiftshader', 1),
      gpuProject('gpu', 'native', 1),
      // Flashing comes from the rule, the look and the clock, so the faster renderer is enough for it.
      gpuProject('kernels', 'swiftshader', 5, { exclude: ['**/flashing.test.ts'] }),
      gpuProject('kernels', 'native', 5),
      gpuProject('huge', 'native', 4),
      project('e2e', { ...withPage, sequence: { groupOrder: 2 } }),
      project('flows', { ...withPage, sequence: { groupOrder: 3 } }),
      project('golly', { ...withPage, sequence: { groupOrder: 3 } }),
    ],
  },
})
