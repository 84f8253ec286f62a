import { expect, test } from 'vitest'
import { byteSize } from '../../src/core/cells.ts'
import { DEFAULT_SOUP } from '../../src/core/settings.ts'
import { soupTimeline } from '../../src/document/timeline.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { checkpointOn } from '../../src/engines/replay.ts'
import { Checkpoints } from '../../src/session/checkpoints.ts'
import { picture } from '../support/cells.ts'
import { historyContract } from '../support/history-contract.ts'

const FINITE = ['B3/S23:T50,40', '345/2/4:K40*,33', 'B013/S124:P33,31']

for (const [kind, worlds] of Object.entries({
  reference: [...FINITE, 'B3/S23'],
  cpu: [...FINITE, 'B3/S23'],
  hashlife: ['B3/S23', 'B36/S23'],
})) {
  historyContract(`the ${kind} engine`, (world) => buildEngine(world, kind), worlds, 20)
}

test('checkpoints keep within their budget, and thin out with age', () => {
  const [timeline, cells] = [soupTimeline(DEFAULT_SOUP), picture(['O'])]
  const checkpoints = new Checkpoints(40 * byteSize(cells))
  const now = 1_000_000n
  for (let generation = 100n; generation <= now; generation += 100n) {
    checkpoints.add(checkpointOn(timeline, { generation, cells }, 0), timeline)
  }
  expect(checkpoints.bytes).toBe(40 * byteSize(cells))
  // Going back never replays much more than the distance gone.
  for (const back of [1n, 1000n, 10_000n, 100_000n, 400_000n]) {
    expect(now - back - checkpoints.nearest(timeline, now - back).generation).toBeLessThanOrEqual(back + 100n)
  }
})
