import { expect, test } from 'vitest'
import { fromBitmap } from '../../src/core/cell-store.ts'
import { expand, rect } from '../../src/core/rect.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { soupBitmap, soupKey } from '../../src/core/soup.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { listCells, step } from '../support/cells.ts'
import { soupFor } from '../support/engine-contract.ts'
import { createOnGpu } from '../support/gpu.ts'

const CELLS = 2n ** 32n

test('a 65,536² soup has the expected density after one generation, and its windows match the reference', async () => {
  const world = parseWorld('B3/S23:T65536,65536')
  const soup = soupFor(world, 'four billion', 0.5)
  const engine = await createOnGpu(world)
  await engine.load(soup)

  // The last rows are as the CPU seeds them.
  const strip = soupBitmap(soupKey(soup), 64, 65_536)
  const corner = rect(-32_768, -32_768, 64, 65_536)
  expect(
    listCells((await engine.read(corner)).cells).join() ===
      listCells(fromBitmap(strip, corner.x, corner.y)).join(),
  ).toBe(true)

  // One window lies across the seam between two submissions, and one beside the far corner.
  const windows = [rect(-70, -50, 140, 100), rect(32_650, 32_680, 100, 70)]
  const oracles = []
  for (const window of windows) {
    oracles.push(await buildEngine(parseWorld('B3/S23'), 'reference'))
    await oracles.at(-1).load(await engine.read(expand(window, 9n)))
  }
  await step(engine, 1)
  const { population } = await engine.stats()
  expect(Math.abs(Number(population) / Number(CELLS) - 35 / 128)).toBeLessThan(0.0001)

  await step(engine, 8)
  for (const [i, oracle] of oracles.entries()) {
    await step(oracle, 9)
    const expected = listCells((await oracle.read(windows[i])).cells)
    expect(expected.length).toBeGreaterThan(500)
    expect(listCells((await engine.read(windows[i])).cells)).toEqual(expected)
  }

  await engine.load({ ...soup, density: 1 })
  expect(await engine.stats()).toEqual({
    generation: 0n,
    population: CELLS,
    bounds: rect(-32_768, -32_768, 65_536, 65_536),
  })
  engine.dispose()
})
