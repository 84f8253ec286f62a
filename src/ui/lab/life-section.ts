import { batch, effect, signal } from '@preact/signals-core'
import { hasObjects } from '../../analysis/census/census-rule.ts'
import { boxOf } from '../../analysis/census/report.ts'
import { formatCount } from '../../core/numbers.ts'
import { maxBig, type Rect, union } from '../../core/rect.ts'
import { lastEditAt, revisionOf } from '../../document/timeline.ts'
import { settleTimeline } from '../../session/settle.ts'
import { watch } from '../../session/watch.ts'
import { button, el, row, setText } from '../kit/dom.ts'
import { goTo } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { describeSettling } from '../shell/readout.ts'
import { startWatching } from '../watch/start.ts'
import { factList } from './fact-list.ts'
import { createRunChart } from './run-chart.ts'

/** How far a board is run at first. Each further try goes twice as far. */
const MIN_WAIT = 100_000n
/** A paused board is put to the proof once it has been left alone for this long. */
const REST_MS = 500

/** The population chart, and when the board settles. */
export function createLifeSection(app: App): Feature {
  const { session } = app
  const chart = createRunChart(app, 'population')
  const [verdict, results] = [el('p', { role: 'status' }), el('div')]
  const isShown = signal(false)
  let timer: ReturnType<typeof setTimeout> | undefined

  const settle = async (): Promise<void> => {
    session.interrupt()
    session.setRunning(false)
    const { generation, ...timeline } = await session.query(async (run) => run.moment)
    const { runs } = session
    const first = lastEditAt(timeline)
    const wait = maxBig(MIN_WAIT, 2n * (generation - first))
    if (!runs.statistics.settlingOf(timeline))
      await session.jobs.run('Running until it settles', (job) =>
        // Most boards settle long before the limit.
        settleTimeline(runs, app.tasks.findSettling, timeline, wait, {
          signal: job.signal,
          onProgress: (at) => job.onProgress(Math.sqrt(Number(at - first) / Number(wait))),
        }),
      )
    const settling = runs.statistics.settlingOf(timeline)
    const isStill = (): boolean => revisionOf(session.timeline) === revisionOf(timeline)
    if (!isStill()) return
    await goTo(app, settling?.generation ?? first + wait)
    if (!settling) {
      const message = `It has not settled by generation ${formatCount(first + wait)}. Guns and puffers never do.`
      return void app.notices.show(message, { holds: isStill })
    }
    const facts: [string, string][] = [
      [
        first > 0n ? `Lifespan from generation ${formatCount(first)}` : 'Lifespan',
        formatCount(settling.generation - first),
      ],
      ['Final population', formatCount(session.counted.population)],
    ]

    results.replaceChildren(factList(facts))
    await frameAsh(app)
    const board = await runs.boardAt({ ...timeline, generation: first })
    const { counts, ...peak } = await app.tasks.runAsJob('Looking for the peak', (worker, onProgress) =>
      worker.findPeak(timeline.origin.world, board, Number(settling.generation - first), onProgress),
    )
    batch(() =>
      counts.forEach((count) =>
        runs.statistics.addCount({ ...timeline, generation: count.generation }, count),
      ),
    )
    facts.splice(1, 0, [
      'Peak population',
      `${formatCount(peak.population)} at generation ${formatCount(peak.generation)}`,
    ])
    if (isStill()) results.replaceChildren(factList(facts))
  }
  const start = button(
    'Run until settled',
    () => {
      if (start.ariaDisabled) return
      start.ariaDisabled = 'true'
      app.attempt(() => settle().finally(() => (start.ariaDisabled = null)))
    },
    'primary',
  )

  // A paused board gives no more counts to judge by.
  watch(
    () =>
      isShown.value &&
      !session.running &&
      !session.isBusy &&
      `${revisionOf(session.timeline)} ${session.generation}`,
    (rests) => {
      clearTimeout(timer)
      if (rests) timer = setTimeout(() => app.lifetime.aborted || app.settlingWatcher.check(), REST_MS)
    },
  )
  effect(() =>
    setText(verdict, session.settling ? `${describeSettling(session.settling, session.timeline)}.` : ''),
  )
  watch(
    () => revisionOf(session.timeline),
    () => results.replaceChildren(),
  )
  const watchSoups = (): Promise<void> => {
    app.tours.value = false
    return startWatching(app)
  }

  return {
    element: el(
      'div',
      {},
      row(start),
      verdict,
      results,
      chart.element,
      row(button('Watch soup after soup', () => app.attempt(watchSoups), 'filled')),
    ),
    setShown(shown) {
      isShown.value = shown
      chart.setShown(shown)
    },
  }
}

/** Shows what stays behind, without the spaceships that have left it. */
async function frameAsh(app: App): Promise<void> {
  const { session } = app
  const { world } = session
  let ash: Rect | null = null
  if (!world.grid && !world.strip && hasObjects(world.rule)) {
    const report = await app.tasks.takeCensus((await session.read()).pattern)
    for (const group of report.groups) {
      for (let i = 0; i < group.count && group.kind !== 'spaceship'; i++)
        ash = union(ash, boxOf(report, group, i))
    }
  }
  if (ash) app.navigator.flyTo(ash, 8n + ash.height / 8n)
  else app.navigator.fit()
}
