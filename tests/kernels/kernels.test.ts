// Every kernel that the probe can pick, with skipping on and off.
import { describe, test } from 'vitest'
import { createGpuEngine } from '../../src/engines/gpu/device.ts'
import { withShape } from '../../src/engines/gpu/self-test.ts'
import { describeShape, shapesFor } from '../../src/engines/gpu/shapes.ts'
import { picture, step } from '../support/cells.ts'
import { compare, engineContract, GLIDER, soupFor } from '../support/engine-contract.ts'
import { device, texelsOf } from '../support/gpu.ts'

for (const shape of shapesFor(device.context)) {
  for (const skipping of [true, false]) {
    const name = `${describeShape(shape)}, skipping ${skipping ? 'on' : 'off'}`
    const create = (world) => createGpuEngine(withShape(device, shape, skipping), world)

    engineContract(name, create, { families: ['life'], runs: 2, texelsOf })

    // These runs are too long for the reference. The CPU engine, which is checked against it, stands in.
    describe(name, () => {
      const grids = [
        ':T512,384',
        ':T450,333',
        ':P450,333',
        ':T448+37,352',
        ':K450*,333',
        ':S340',
        ':T456,324',
      ]

      test.each(grids)('a glider crosses tile seams and the edge of %s, and wakes a settled area', (grid) =>
        compare(
          create,
          `B3/S23${grid}`,
          async (both) => {
            await both((engine) =>
              engine.load({ generation: 0n, cells: picture(['OO..OOO', 'OO'], -30n, -30n) }),
            )
            await both((engine) => step(engine, 96))
            await both((engine) => engine.write({ kind: 'paint', cells: picture(GLIDER, -130n, -131n) }))
            await both((engine) => engine.write({ kind: 'paint', cells: picture(GLIDER, 120n, 90n) }))
            for (const count of [64, 64, 128, 128, 3, 128, 256]) await both((engine) => step(engine, count))
          },
          'cpu',
        ),
      )

      test.each(grids.slice(0, 3))('a thin soup on %s burns down to the same ash', (grid) =>
        compare(
          create,
          `B3/S23${grid}`,
          async (both, world) => {
            await both((engine) => engine.load(soupFor(world, 'thin', 0.035)))
            for (const count of [200, 200, 201, 400]) await both((engine) => step(engine, count))
          },
          'cpu',
        ),
      )
    })
  }
}

test('a front moving at the speed of light outruns no survey', () =>
  compare(
    (world) => createGpuEngine(device, world),
    'B1/S1:T1024,768',
    async (both) => {
      await both((engine) => engine.load({ generation: 0n, cells: picture(['O'], 31n, 0n) }))
      for (const count of [16, 40, 40, 64, 128, 256]) await both((engine) => step(engine, count))
    },
    'cpu',
  ))
