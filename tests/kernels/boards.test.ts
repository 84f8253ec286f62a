// The GPU engine on every rule family, and on awkward sizes, edges and devices.
import fc from 'fast-check'
import { afterEach, expect, test } from 'vitest'
import { SYMMETRIES } from '../../src/core/soup.ts'
import { GpuContext } from '../../src/engines/gpu/context.ts'
import { createGpuEngine, GpuDevice } from '../../src/engines/gpu/device.ts'
import { step } from '../support/cells.ts'
import { compare, engineContract, soupFor } from '../support/engine-contract.ts'
import { createOnGpu, device, texelsOf } from '../support/gpu.ts'

afterEach(() => expect(device.context.takeError(), 'a WebGL error').toBe(false))

engineContract('the GPU engine', createOnGpu, { runs: 4, texelsOf })

test.each([1, 31, 33, 127, 129, 1000])('boards %i cells across or down match the reference', (side) =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom('B3/S23', 'B36/S125', 'B013/S124'),
      fc.constantFrom('T', 'P'),
      fc
        .constantFrom(1, 31, 33, 127, 129)
        .chain((other) => fc.constantFrom(`${side},${other}`, `${other},${side}`)),
      fc.integer({ min: 1, max: 70 }),
      (rule, edges, size, generations) =>
        compare(createOnGpu, `${rule}:${edges}${size}`, async (both, world) => {
          await both((engine) => engine.load(soupFor(world, size)))
          await both((engine) => step(engine, generations))
        }),
    ),
    { seed: side, numRuns: 8, endOnFailure: true },
  ),
)

test('a 1000×1000 torus matches the reference', () =>
  compare(createOnGpu, 'B3/S23:T1000,1000', async (both, world) => {
    await both((engine) => engine.load(soupFor(world, 'million')))
    await both((engine) => step(engine, 41))
  }))

test.each(SYMMETRIES)(
  'a soup with the symmetry %s is the same as on the CPU, as a patch and unbounded',
  async (symmetry) => {
    for (const [grid, width, height] of [
      [':T200,99', 77, 45],
      [':P128,128', 128, 96],
      ['', 70, 131],
    ])
      await compare(createOnGpu, `B3/S23${grid}`, (both) =>
        both((engine) => engine.load({ width, height, seed: 'é', density: 0.4, symmetry })),
      )
  },
)

test.each([':K70*,45', ':K46,70*+1', ':C70,45', ':S67', ':S3', ':C2,33', ':T72,68', ':T88,96', ':T64,92'])(
  'across %s, rules that mirror and rules that do not are exact',
  async (grid) => {
    for (const rule of ['B3/S23', 'B2/S34H']) {
      await compare(createOnGpu, rule + grid, async (both, world) => {
        await both((engine) => engine.load(soupFor(world, grid)))
        await both((engine) => step(engine, 75))
      })
    }
  },
)

test.each([4, 2])('a device that draws only %i layers at once gives the same cells', async (targets) => {
  const modest = new GpuDevice(new GpuContext(document.createElement('canvas'), targets))
  for (const worldText of ['B3/S23:T129,70', 'B36/S23:P64,100', '345/2/40:K50*,45']) {
    await compare(
      (world) => createGpuEngine(modest, world),
      worldText,
      async (both, world) => {
        await both((engine) => engine.load(soupFor(world, targets)))
        await both((engine) => step(engine, 43))
      },
    )
  }
  expect(modest.context.takeError()).toBe(false)
  modest.context.dispose()
})
