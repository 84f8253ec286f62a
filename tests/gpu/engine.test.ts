import fc from 'fast-check'
import { afterEach, expect, inject, test } from 'vitest'
import { rect } from '../../src/core/rect.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { withShape } from '../../src/engines/gpu/self-test.ts'
import { createGpuEngine } from '../../src/engines/gpu/device.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { listCells, picture, step } from '../support/cells.ts'
import { compare, engineContract, GLIDER, soupFor } from '../support/engine-contract.ts'
import { createOnGpu, device, texelsOf } from '../support/gpu.ts'
import { RULE_FAMILIES } from '../support/worlds.ts'

afterEach(() => expect(device.context.takeError(), 'a WebGL error').toBe(false))

test('the renderer is the one that was asked for', () => {
  expect(device.context.renderer).toContain(inject('expectedRenderer'))
})

engineContract('the GPU engine', createOnGpu, { families: ['life'], runs: 2, texelsOf })

test.each([0, 0.0001, 0.375, 0.9, 1])('a soup of density %d is the same as on the CPU', (density) =>
  compare(createOnGpu, 'B3/S23:T200,99', (both, world) =>
    both((engine) => engine.load(soupFor(world, 'é', density))),
  ),
)

test.each([0, 1, 2, 3, 5, 7])('samples at level %i are the ones that the CPU takes', async (level) => {
  const [rule] = fc.sample(RULE_FAMILIES.generations, { seed: level, numRuns: 1 })
  const world = parseWorld(`${level % 2 ? 'B3/S23' : rule}:T300,170`)
  const samples = []
  for (const engine of [await createOnGpu(world), await buildEngine(world, 'cpu')]) {
    await engine.load(soupFor(world, 'sample', 0.1))
    await step(engine, 5)
    samples.push(await engine.sample(rect(-101, -77, 500, 150), level))
    engine.dispose()
  }
  const [{ width, height }, expected] = samples
  expect(samples[0]).toEqual({ ...expected, texels: null })
  const texels = new Uint8Array(
    await device.context.download(device.samples.target, { x: 0, y: 0, width, height }),
  )
  expect(texels.findIndex((value, i) => Math.abs(value - expected.texels[i]) > 1)).toBe(-1)
})

test('tiles that have settled are left out of the passes', async () => {
  const engine = await createGpuEngine(
    withShape(device, device.shapeFor(0), true),
    parseWorld('B3/S23:T1024,1024'),
  )
  await engine.load({ generation: 0n, cells: picture(GLIDER) })
  const { gl } = device.context
  for (let i = 0; i < 3; i++) await step(engine, 32).then(() => engine.stats())
  await step(engine, 8)
  expect(gl.isEnabled(gl.DEPTH_TEST), 'the depth buffer keeps the kernel off sleeping tiles').toBe(true)
  const [, , width, height] = gl.getParameter(gl.VIEWPORT)
  // The board is 32 tiles across.
  expect([width < 12, height < 24]).toEqual([true, true])
  expect(listCells((await engine.read()).cells)).toEqual(listCells(picture(GLIDER, 26n, 26n)))
  engine.dispose()
})

test('a board beyond the device is refused, with a size that fits', async () => {
  await expect(createOnGpu(parseWorld('345/2/256:T65536,65536'))).rejects.toThrow(/too large.*\d should fit/)
})

test('a board that is disposed while it loads leaves other boards alone', async () => {
  const world = parseWorld('B3/S23:T4096,4096')
  const [kept, dropped] = [await createOnGpu(world), await createOnGpu(world)]
  await kept.load({ generation: 0n, cells: picture(['OO', 'OO']) })
  const loading = dropped.load({ generation: 0n, cells: picture(['O'.repeat(20)]) })
  dropped.dispose()
  await kept.stats()
  await loading
  expect(listCells((await kept.read()).cells)).toEqual(['0,0', '0,1', '1,0', '1,1'])
  kept.dispose()
})
