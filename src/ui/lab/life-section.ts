import { hasObjects } from '../../analysis/census/census-rule.ts'
import { boxOf } from '../../analysis/census/report.ts'
import { formatCount } from '../../core/numbers.ts'
import { maxBig, type Rect, union } from '../../core/rect.ts'
import { isDrawing, isSameMoment, lastEditAt, type Moment, type Timeline } from '../../core/timeline.ts'
import { button, el, field, row, setText } from '../kit/dom.ts'
import { makeSoup, randomSeed } from '../shell/actions.ts'
import type { App } from '../shell/app.ts'
import type { Feature } from '../shell/features.ts'
import { describeSettling } from '../shell/readout.ts'
import { factList } from './fact-list.ts'
import { createRunChart } from './run-chart.ts'

/** How far a board is run at first. Each further try goes twice as far. */
const MIN_WAIT = 100_000n
/** How long a settled soup is left to be looked at before the next one. */
const LINGER_MS = 3000
/** A paused board is put to the proof once it has been left alone for this long. */
const REST_MS = 500

/** The population chart, and when the board settles. */
export function createLifeSection(app: App): Feature {
  const { player } = app
  const chart = createRunChart(app, 'population')
  const [verdict, results] = [el('p', { role: 'status' }), el('div')]
  const renews = el('input', { type: 'checkbox' })
  let [isShown, resultsFor, checked]: [boolean, Timeline | null, Moment | null] = [false, null, null]
  let timer: ReturnType<typeof setTimeout> | undefined

  const settle = async (): Promise<void> => {
    player.interrupt()
    player.setRunning(false)
    const [lab, { timeline, generation }] = await Promise.all([player.lab(), player.count()])
    const first = lastEditAt(timeline)
    const wait = maxBig(MIN_WAIT, 2n * (generation - first))
    const settling = await lab.settle(timeline, wait)
    const isStill = (): boolean => player.state.timeline === timeline
    if (!isStill()) return
    await player.goTo(settling?.generation ?? first + wait)
    if (!settling) {
      const message = `It has not settled by generation ${formatCount(first + wait)}. Guns and puffers never do.`
      return void app.notices.show(message, { holds: isStill })
    }
    const facts: [string, string][] = [
      [
        first > 0n ? `Lifespan from generation ${formatCount(first)}` : 'Lifespan',
        formatCount(settling.generation - first),
      ],
      ['Final population', formatCount(player.state.counted.population)],
    ]
    resultsFor = timeline
    results.replaceChildren(factList(facts))
    await frameAsh(app)
    const peak = await lab.peak({ timeline, generation: settling.generation })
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
  const check = (): void => {
    const { timeline, generation, running, isBusy } = player.state
    const moment = running || isBusy || !isShown || app.lifetime.aborted ? null : { timeline, generation }
    if (moment && !(checked && isSameMoment(moment, checked))) player.checkSettled()
    checked = moment
  }
  const render = (): void => {
    const { settling, timeline } = player.state
    setText(verdict, settling ? `${describeSettling(settling)}.` : '')
    if (resultsFor !== timeline) results.replaceChildren()
    timer ??= setTimeout(() => ((timer = undefined), check()), REST_MS)
  }
  player.changed.listen(render)
  renewWhenSettled(app, () => renews.checked)

  return {
    element: el(
      'div',
      {},
      row(start),
      verdict,
      results,
      chart.element,
      field('New soup when settled', renews),
    ),
    setShown(shown) {
      isShown = shown
      chart.setShown(shown)
      render()
    },
  }
}

/** Shows what stays behind, without the spaceships that have left it. */
async function frameAsh({ player }: App): Promise<void> {
  const { world } = player.state
  let ash: Rect | null = null
  if (!world.grid && !world.strip && hasObjects(world.rule)) {
    const { report } = await player.census()
    for (const group of report.groups) {
      for (let i = 0; i < group.count && group.kind !== 'spaceship'; i++)
        ash = union(ash, boxOf(report, group, i))
    }
  }
  if (ash) player.navigator.flyTo(ash, 8n + ash.height / 8n)
  else player.navigator.fit()
}

function renewWhenSettled(app: App, isWanted: () => boolean): void {
  const { player } = app
  const isDue = (): boolean => isWanted() && player.state.running && player.state.settling !== null
  let wasDue = false
  player.changed.listen(() => {
    const { timeline } = player.state
    const renew = (): void => {
      if (isDue() && player.state.timeline === timeline && !isDrawing(timeline))
        app.attempt(() => makeSoup(app, { seed: randomSeed() }))
    }
    if (isDue() && !wasDue) setTimeout(renew, LINGER_MS)
    wasDue = isDue()
  })
}
