import { expect, test } from 'vitest'
import { SOUP, soupCellsOf, visit } from '../support/page.ts'

test('“Benchmark this device” finds the same cells as the CPU, and copies its report', async () => {
  const tab = await visit(SOUP)
  await tab.click('More', 'Help', 'Benchmark', 'Benchmark this device')
  await tab.button('Copy report').click({ timeout: 0 })
  await tab.sees('The report is copied')
  const report = await tab.clipboard()
  expect(report.match(/and the same cells as the CPU/g)).toHaveLength(2)
  expect(report).toMatch(/Simmer: [\d.,]+ billion cell updates a second\s+Plain shader: [\d.,]+ billion/)
  await tab.call('step', 100)
  expect(await tab.cells()).toEqual(await soupCellsOf(SOUP, 100))
})
