import { test } from 'vitest'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { picture, step } from '../support/cells.ts'
import { compare, engineContract, GLIDER, soupFor } from '../support/engine-contract.ts'

const create = (world) => buildEngine(world, 'cpu')

engineContract('the CPU engine', create, { runs: 25 })

test.each([':T300,150', ':P261,130', ':K150*,140'])('skipping ash changes nothing on %s', (grid) =>
  compare(create, `B3/S23${grid}`, async (both, world) => {
    await both((engine) => engine.load(soupFor(world, 'ash', 0.07)))
    await both((engine) => step(engine, 301))
    await both((engine) => engine.write({ kind: 'paint', cells: picture(GLIDER) }))
    await both((engine) => step(engine, 500))
  }),
)
