import { expect, test } from 'vitest'
import { sweepSoup } from '../../src/analysis/search/sweep.ts'
import { DEFAULT_SOUP, worldOf } from '../../src/core/settings.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'

// The expected values are one run each on a 1024² torus, at generation 20,000, from other seeds.
// Where a soup only just catches alight, ash grows from few patches, so runs differ more.
test.each([
  [0.05, 0.0071, 0.0025],
  [0.1, 0.028, 0.0015],
  [0.15, 0.0288, 0.0015],
  [0.3, 0.0288, 0.0015],
  [0.5, 0.0295, 0.0015],
  [0.6, 0.0291, 0.0015],
  [0.7, 0.0267, 0.0015],
  [0.75, 0.0191, 0.0025],
  [0.8, 0.0069, 0.0025],
])('a million cells at density %f settle to ash of density %f', async (density, ash, tolerance) => {
  const settings = { ...DEFAULT_SOUP, density }
  const engine = await buildEngine(worldOf(settings), 'cpu')
  const run = await sweepSoup(engine, settings, { maxGenerations: 100_000n })
  expect(Math.abs(run.finalDensity - ash)).toBeLessThan(tolerance)
  expect(run.settledAt).toBeGreaterThan(1000)
})
