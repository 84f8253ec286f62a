import { afterEach, expect, test } from 'vitest'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { step } from '../support/cells.ts'
import { compare } from '../support/engine-contract.ts'
import { createOnGpu, device, texelsOf } from '../support/gpu.ts'
import { parseAnyWorld, widerCases, widerContract, widerSoup } from '../support/wider.ts'

afterEach(() => expect(device.context.takeError(), 'a WebGL error').toBe(false))

const create = (world) => buildEngine(world, 'gpu', { gpu: createOnGpu })

widerCases('the GPU engine', create)
widerContract('the GPU engine', create, { runs: 2, texelsOf })

test.each([
  'R150,C4,S30000-36300,B36200-36400:T700,333',
  'R40,C2,S1000-1330,B1290-1330,NN:P610,90',
  'WireWorld:T640,544',
  'WireWorld:P333,500',
])('%s is the same as on the CPU', (text) =>
  compare(
    createOnGpu,
    parseAnyWorld(text),
    async (both, world) => {
      await both((engine) => engine.load(widerSoup(world, 'large')))
      for (const count of world.rule.range > 1 ? [1, 1] : [1, 40]) await both((engine) => step(engine, count))
    },
    'cpu',
  ),
)

test('a board beyond what a texel for each cell allows is refused, with a size that fits', () =>
  expect(createOnGpu(parseAnyWorld('Bosco:T9000,9000'))).rejects.toThrow(/too large.*\d should fit/))
