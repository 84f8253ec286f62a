import { hasObjects } from '../../analysis/census/census-rule.ts'
import { type Revision, revisionOf } from '../../document/timeline.ts'
import { canDiveInto } from '../../machines/meta-rules.ts'
import { MAX_ZOOM } from '../../view/camera.ts'
import { makeSoup, randomSeed } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import type { NoticeAction } from '../app/notices.ts'

/** With this many sparks, a soup of Life stays about as lively as it is after twenty seconds. */
const SIMMERING_RATE = 0.5

/** What can be done with a soup that has burnt low. */
export function showOffers(app: App, revision: Revision | undefined): void {
  const { session, sheets, docks } = app
  const { generation, world } = session
  const actions: NoticeAction[] = [
    ['Keep it simmering', () => app.send({ type: 'sparks', rate: SIMMERING_RATE })],
    ['New soup', () => makeSoup(app, { seed: randomSeed() })],
  ]
  if (hasObjects(world.rule) && !world.strip)
    actions.push(['What is left?', async () => (await sheets.open('lab')).takeCensus()])
  app.notices.show('This soup has burnt low.', {
    sticky: true,
    actions: actions.map(([label, run]) => [label, () => app.attempt(run)]),
    holds: () =>
      revisionOf(session.timeline) === revision &&
      session.generation >= generation &&
      !app.isWatching.value &&
      docks.every(({ current }) => !current),
  })
}

/** Zooming stops at single cells, so that a stray scroll starts nothing. */
export function offerDive(app: App): void {
  if (!canDiveInto(app.session.world.rule)) return
  app.notices.show('Each cell can be a machine made of Life.', {
    actions: [['Dive in', () => app.attempt(() => app.guides.open('dive'))]],
    holds: () => app.camera.zoom === MAX_ZOOM && !app.guides.current,
  })
}
