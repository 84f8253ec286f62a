import type UPlot from 'uplot'
import {
  type Estimate,
  summariseSweep,
  sweepCsv,
  type SweepPoint,
  type SweepRun,
  sweepSoup,
} from '../../analysis/search/sweep.ts'
import { formatCount } from '../../core/numbers.ts'
import { parseSetting, soupOptions, type SoupSettings, withOptions } from '../../core/settings.ts'
import { soupDocument } from '../../document/document.ts'
import { button, download, el, field, note, row, select } from '../kit/dom.ts'
import { formatPercent, plural } from '../kit/format.ts'
import { makeSoup } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { type Colours, compact, Plot, type PlotDesign } from './plot.ts'

const DENSITIES = [0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9]
/** A soup that is still active after this long is counted as unsettled. */
const SWEEP_GENERATIONS = 50_000n

/** Runs each soup until it settles or reaches the limit, and hands over the results as they come. */
function sweep(
  { session, tasks }: App,
  soups: readonly SoupSettings[],
  onRun: (run: SweepRun) => void,
): Promise<void> {
  return session.jobs.run('Sweeping densities', ({ signal, onProgress }) =>
    session.runs.lend(soupDocument(soups[0]), async ({ engine }) => {
      for (const [index, soup] of soups.entries()) {
        onProgress(index / soups.length)
        onRun(
          await sweepSoup(engine, soup, {
            maxGenerations: SWEEP_GENERATIONS,
            signal,
            find: tasks.findSettling(signal),
          }),
        )
      }
    }),
  )
}

/** Runs soups across densities, and plots what they leave and how long they take. */
export function createSweepSection(app: App): Feature {
  const { session } = app
  const size = select({ '256×256': '256', '512×512': '512', '1024×1024': '1024' })
  const repeats = select({ '3 soups': '3', '5 soups': '5', '10 soups': '10' })
  const [subject, summary] = [el('h4'), note()]
  const opener = select({})
  // These two change together, with a sweep's first result.
  let soups: SoupSettings[] = []
  let points: SweepPoint[] = []

  const seeds = (): string => `${soups[0].seed} to ${soups.at(-1)!.seed}`
  const describe = (): string =>
    `${soups[0].rule.name}, ${soups[0].width}×${soups[0].height} ${soups[0].edges}, seeds ${seeds()}`

  const openNearest = (density: number): void => {
    const [point] = points.toSorted((a, b) => Math.abs(a.density - density) - Math.abs(b.density - density))
    const soup = point && soups.find((each) => each.density === point.density)
    if (!soup) return
    opener.value = String(soup.density)
    app.attempt(() => makeSoup(app, soupOptions(soup)))
  }
  opener.onchange = () => openNearest(Number(opener.value))

  const plotOf = (
    label: string,
    estimate: (point: SweepPoint) => Estimate | null,
    formatY: (value: number) => string,
    unit = 1,
  ): [HTMLElement, () => void] => {
    const highest = (): number =>
      Math.max(0, ...points.map(estimate).map((each) => (each ? each.mean + (each.error ?? 0) : 0)))
    const drawErrorBars = (chart: UPlot, colour: string): void => {
      chart.ctx.fillStyle = colour
      for (const point of points) {
        const { mean = 0, error = null } = estimate(point) ?? {}
        if (error === null) continue
        const [x, top, bottom] = [
          chart.valToPos(point.density, 'x', true),
          ...[mean + error, mean - error].map((y) => chart.valToPos(y, 'y', true)),
        ]
        const pixel = devicePixelRatio
        chart.ctx.fillRect(x - pixel / 2, top, pixel, bottom - top)
        for (const y of [top, bottom]) chart.ctx.fillRect(x - 3 * pixel, y - pixel / 2, 6 * pixel, pixel)
      }
    }
    const design = ({ accent, text }: Colours): PlotDesign => ({
      formatX: formatPercent,
      formatY,
      scales: { x: { time: false, range: [0, 1] }, y: { range: () => [0, highest() * 1.1 || 1] } },
      series: [{}, { stroke: accent, width: 1.5, points: { show: true, size: 6, fill: accent } }],
      hooks: { draw: [(chart) => drawErrorBars(chart, text)] },
    })
    const plot = new Plot(app, { x: 'Starting density', y: label }, design, openNearest)
    const enlarge = async (): Promise<void> => {
      const measured = points.flatMap((point) => {
        const { mean, error } = estimate(point) ?? {}
        return mean === undefined
          ? []
          : { x: 100 * point.density, y: unit * mean, error: unit * (error ?? 0) }
      })
      const figure = {
        title: `${label} against starting density`,
        titles: { x: 'Starting density (%)', y: unit === 100 ? `${label} (%)` : label },
        lines: [{ label: describe() + (unit === 100 ? ' (mean and standard error)' : ''), points: measured }],
      }
      ;(await import('./figure-view.ts')).showFigure(app, figure, (extension) => `simmer-sweep.${extension}`)
    }
    const large = Object.assign(
      button('Large view', () => app.attempt(enlarge), 'filled'),
      { ariaLabel: `Large view of ${label.toLowerCase()}` },
    )
    return [
      el('div', { className: 'chart' }, plot.element, row(large)),
      () =>
        plot.show([
          points.map(({ density }) => density),
          points.map((point) => estimate(point)?.mean ?? null),
        ]),
    ]
  }
  const [ash, showAsh] = plotOf('Final density', ({ finalDensity }) => finalDensity, formatPercent, 100)
  const [time, showTime] = plotOf(
    'Median time to settle',
    ({ medianSettledAt: mean }) => (mean === null ? null : { mean, error: null }),
    compact,
  )

  const run = async (): Promise<void> => {
    const { rule, edges, seed } = session.settings
    const base = withOptions(
      { ...session.preferences.value.lastSoup, rule },
      {
        ...parseSetting('size', size.value),
        edges: edges === 'unbounded' ? 'torus' : edges,
        patch: 0,
        symmetry: 'none',
      },
    )
    // One soup of every density comes first, so that the curve shows early and then firms up.
    const planned = Array.from({ length: Number(repeats.value) }, (_, i) =>
      DENSITIES.map((density) => ({ ...base, density, seed: `${seed}-${i + 1}` })),
    ).flat()
    const runs: SweepRun[] = []
    start.disabled = true
    await sweep(app, planned, (result) => {
      runs.push(result)
      ;[soups, points] = [planned, summariseSweep(runs)]
      results.hidden = false
      subject.textContent = describe()
      showAsh()
      showTime()
      if (runs.length === 1) results.scrollIntoView({ block: 'start' })
      const unsettled = runs.filter(({ settledAt }) => settledAt === null).length
      const caveat =
        unsettled > 0
          ? ` ${unsettled} had not settled after ${formatCount(SWEEP_GENERATIONS)} generations, and a density where half had not has no median.`
          : ''
      summary.textContent = `${plural(runs.length, 'soup')}.${caveat} Click a point to open its soup.`
      if (runs.length <= DENSITIES.length)
        opener.replaceChildren(
          el('option', { hidden: true }),
          ...points.map(({ density }) => el('option', { value: String(density) }, formatPercent(density))),
        )
    }).finally(() => (start.disabled = false))
  }
  const start = button('Sweep densities', () => app.attempt(run), 'primary')
  const saveCsv = button(
    'Save sweep CSV',
    () => download(sweepCsv(points, soups[0], seeds()), 'simmer-sweep.csv'),
    'filled',
  )
  const results = el(
    'div',
    { hidden: true },
    subject,
    ash,
    time,
    summary,
    row(field('Open the soup at', opener), saveCsv),
  )
  const element = el(
    'div',
    {},
    note('Runs soups from thin to dense until they settle. Your board is left alone.'),
    row(field('Board', size), field('At each density', repeats)),
    row(start),
    results,
  )
  return { element }
}
