import { expect, test } from 'vitest'
import { rect } from '../../src/core/rect.ts'
import { DEFAULT_SOUP } from '../../src/core/settings.ts'
import { isSameMoment, soupTimeline, withEdits } from '../../src/core/timeline.ts'
import { Log } from '../../src/player/watch/log.ts'

const soup = soupTimeline(DEFAULT_SOUP)
const cleared = withEdits({ timeline: soup, generation: 20n }, [
  { kind: 'clear', rect: rect(0, 0, 9, 9) },
]).timeline

test('a count belongs to the timelines that lead to it, and to no other', () => {
  const log = new Log()
  for (const [timeline, generation, population] of [
    [soup, 0n, 90],
    [soup, 20n, 70],
    [cleared, 20n, 0],
    [cleared, 100n, 0],
    [soup, 50n, 60],
  ])
    log.addCount({ timeline, generation }, { population })
  expect(log.populationsOn(cleared)).toEqual({ generations: [0, 20, 100], populations: [90, 0, 0] })
  expect(log.populationsOn(soup)).toEqual({ generations: [0, 20, 50], populations: [90, 70, 60] })
  expect([log.furthestOn(cleared), log.furthestOn(soup)]).toEqual([100n, 50n])
})

test('two timelines share the moments before they part', () => {
  const shared = (generation) =>
    isSameMoment({ timeline: soup, generation }, { timeline: cleared, generation })
  expect([19n, 20n, 21n].map(shared)).toEqual([true, false, false])
})
