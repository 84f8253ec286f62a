import UPlot from 'uplot'
import type { SeriesRow } from '../../analysis/series.ts'
import { clamp } from '../../core/bits.ts'
import { maxBig, minBig } from '../../core/rect.ts'
import { parseSetting } from '../../core/settings.ts'
import type { Counts, Description, Document } from '../../document/document.ts'
import { firstGeneration, type Timeline } from '../../document/timeline.ts'
import { runFileName } from '../../formats/files/file-name.ts'
import type { Quantity } from '../../session/statistics.ts'
import { watch } from '../../session/watch.ts'
import { button, download, el, field, note, row, setText } from '../kit/dom.ts'
import { formatPercent, plainNumber } from '../kit/format.ts'
import { goTo } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import { type Colours, compact, Plot, type PlotDesign } from './plot.ts'

/** Drawing the chart costs about as much as drawing the board, so at top speed a slow device does it less often. */
const [REDRAW_MS, SLOWEST_REDRAW_MS, REDRAW_FRAME_COSTS] = [500, 1500, 80]
/** A figure has about this many points for its longest run, at most. */
const FIGURE_POINTS = 2000n
/** An earlier soup may have been left to run for millions of generations, and is followed only this far beside a shorter run. */
const EARLIER_GENERATIONS = 20_000n
/** A figure has the true peak of this many generations. Counting every one of a longer run would take too long. */
const PEAK_WITHIN = 100_000n
const TITLES: Record<Quantity, string> = { population: 'Population', differing: 'Cells that differ' }

function nameOf({ origin: { world, soup }, name }: Timeline & Description): string {
  const size = world.grid ?? soup
  const start = soup ? `${formatPercent(soup.density)} soup “${soup.seed.slice(0, 40)}”` : (name ?? 'pattern')
  return `${world.rule.name.slice(0, 40)}, ${size ? `${size.width}×${size.height}` : 'unbounded'}, ${start}`
}

/** A live chart of what has been counted along the run, with its exact figures to save. It is drawn only while `shown`. */
export function createRunChart(
  app: App,
  quantity: Quantity,
): { element: HTMLElement; setShown(shown: boolean): void } {
  const { session } = app
  const logarithmic = el('input', { type: 'checkbox', onchange: () => (draw(), plot.rebuild()) })
  const every = el('input', { type: 'text', inputMode: 'numeric', value: '1' })
  const caption = note()
  const earlier = (): readonly Document[] =>
    quantity === 'population' && session.timeline.origin.soup
      ? session.earlierSoups.value.filter(({ origin }) => origin !== session.timeline.origin).slice(0, 4)
      : []
  const { statistics } = session.runs

  const design = ({ accent, dim, text }: Colours, lines: number): PlotDesign => ({
    formatX: compact,
    formatY: compact,
    scales: {
      x: { time: false, distr: logarithmic.checked ? 3 : 1 },
      y: logarithmic.checked ? { distr: 3 } : { range: (_, _min, max) => [0, max * 1.05 || 1] },
    },
    series: [
      {},
      ...Array.from({ length: lines - 1 }, () => ({
        stroke: dim,
        alpha: 0.45,
        spanGaps: true,
        points: { show: false },
      })),
      { stroke: accent, width: 2, spanGaps: true, points: { show: false } },
    ],
    hooks: {
      draw: [
        (chart) => {
          const { ctx, bbox } = chart
          ctx.fillStyle = text
          ctx.fillRect(chart.valToPos(Number(session.generation), 'x', true), bbox.top, 1, bbox.height)
        },
      ],
    },
  })
  const seek = (generation: number): void =>
    app.attempt(() => goTo(app, maxBig(firstGeneration(session.timeline), BigInt(Math.round(generation)))))
  const plot = new Plot(app, { x: 'Generation', y: TITLES[quantity] }, design, seek)

  const table = ({ generations, populations }: Counts): UPlot.AlignedData => {
    // Zero has no place on a logarithmic axis.
    const shown = (_: number, i: number): boolean =>
      !logarithmic.checked || (generations[i] > 0 && populations[i] > 0)
    return [generations.filter(shown), populations.filter(shown)]
  }
  let timer: ReturnType<typeof setTimeout> | undefined
  let isShown = false
  const draw = (): void => {
    clearTimeout(timer)
    timer = undefined
    if (!isShown || app.lifetime.aborted) return
    const timelines = [...earlier(), session.timeline]
    plot.show(UPlot.join(timelines.map((each) => table(statistics.countsOn(each, quantity)))))
    const names = earlier().map(nameOf).join('; ')
    setText(
      caption,
      `Click to go to a generation.${names && ` The faint lines are earlier soups: ${names}.`}`,
    )
  }
  const redrawMs = (): number =>
    session.running && session.speed === Infinity
      ? clamp(REDRAW_FRAME_COSTS * app.viewer.stage.drawMs, REDRAW_MS, SLOWEST_REDRAW_MS)
      : REDRAW_MS
  watch(
    () => [session.timeline, session.generation, session.furthest],
    () => (timer ??= setTimeout(draw, redrawMs())),
  )

  /** Every run on the chart, as far as it went, with the one on screen first. */
  const ends = (): Document[] => [
    { ...session.document, generation: session.furthest },
    ...earlier().map((timeline) => ({
      ...timeline,
      generation: minBig(statistics.furthestOn(timeline), maxBig(session.furthest, EARLIER_GENERATIONS)),
    })),
  ]
  const saveCsv = async (): Promise<void> => {
    const [runs, name] = [ends(), runFileName(session.document, 'csv')]
    const interval = parseSetting('every', plainNumber(every.value))
    download(
      await app.tasks.runAsJob('Counting', (worker, onProgress) =>
        worker.seriesAsCsv(runs, interval, onProgress),
      ),
      name,
    )
  }
  const enlarge = async (): Promise<void> => {
    const [runs, doc] = [ends(), session.document]
    const longest = runs.map((run) => run.generation - firstGeneration(run)).reduce(maxBig)
    const [series, { showFigure }] = await Promise.all([
      app.tasks.runAsJob('Counting', (worker, onProgress) =>
        worker.seriesOf(runs, longest / FIGURE_POINTS + 1n, onProgress, PEAK_WITHIN),
      ),
      import('./figure-view.ts'),
    ])
    const pointsOf = (rows: SeriesRow[]): { x: number; y: number }[] =>
      rows.flatMap((each) =>
        each[quantity] === undefined ? [] : { x: Number(each.generation), y: Number(each[quantity]) },
      )
    showFigure(
      app,
      {
        title: `${TITLES[quantity]} against generation`,
        titles: { x: 'Generation', y: TITLES[quantity] },
        isLogarithmic: logarithmic.checked,
        lines: runs.map((run, i) => ({ label: nameOf(run), points: pointsOf(series[i]) })),
      },
      (extension) => runFileName(doc, extension),
    )
  }

  const element = el(
    'div',
    {},
    plot.element,
    caption,
    row(
      field('Logarithmic', logarithmic),
      button('Large view', () => app.attempt(enlarge), 'filled'),
    ),
    row(
      field('Generations between rows', every),
      button('Save CSV', () => app.attempt(saveCsv), 'filled'),
    ),
  )
  return { element, setShown: (shown) => ((isShown = shown), draw()) }
}
