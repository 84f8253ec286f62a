import { expect, test } from 'vitest'
import { rect } from '../../src/core/rect.ts'
import { DEFAULT_SOUP } from '../../src/core/settings.ts'
import { soupDocument } from '../../src/document/document.ts'
import { isSameMoment } from '../../src/document/timeline.ts'
import { Statistics } from '../../src/session/statistics.ts'
import { applied } from '../support/documents.ts'

const soup = soupDocument(DEFAULT_SOUP)
const cleared = applied(
  { ...soup, generation: 20n },
  { type: 'edit', edits: [{ kind: 'clear', rect: rect(0, 0, 9, 9) }] },
)

test('a count belongs to the timelines that lead to it, and to no other', () => {
  const statistics = new Statistics()
  for (const [timeline, generation, population] of [
    [soup, 0n, 90],
    [soup, 20n, 70],
    [cleared, 20n, 0],
    [cleared, 100n, 0],
    [soup, 50n, 60],
  ])
    statistics.addCount({ ...timeline, generation }, { population })
  expect(statistics.countsOn(cleared)).toEqual({ generations: [0, 20, 100], populations: [90, 0, 0] })
  expect(statistics.countsOn(soup)).toEqual({ generations: [0, 20, 50], populations: [90, 70, 60] })
  expect([statistics.furthestOn(cleared), statistics.furthestOn(soup)]).toEqual([100n, 50n])
})

test('two timelines share the moments before they part, also after a journey to a worker', () => {
  const shared = (generation) =>
    isSameMoment({ ...soup, generation }, structuredClone({ ...cleared, generation }))
  expect([19n, 20n, 21n].map(shared)).toEqual([true, false, false])
})
