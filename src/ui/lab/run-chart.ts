import UPlot from 'uplot'
import type { SeriesRow } from '../../analysis/series.ts'
import { clamp } from '../../core/bits.ts'
import { maxBig, minBig } from '../../core/rect.ts'
import type { Populations } from '../../core/scene.ts'
import { parseSetting } from '../../core/settings.ts'
import { firstGeneration, type Moment, type Timeline } from '../../core/timeline.ts'
import { runFileName } from '../../formats/files/file-name.ts'
import type { Quantity } from '../../player/state.ts'
import { button, download, el, field, note, row, setText } from '../kit/dom.ts'
import { formatPercent, plainNumber } from '../kit/format.ts'
import type { App } from '../shell/app.ts'
import { type Colours, compact, Plot, type PlotDesign } from './plot.ts'

/** Drawing the chart costs about as much as drawing the board, so at top speed a slow device does it less often. */
const [REDRAW_MS, SLOWEST_REDRAW_MS, REDRAW_FRAME_COSTS] = [500, 1500, 80]
/** A figure has about this many points for its longest run, at most. */
const FIGURE_POINTS = 2000n
/** An earlier soup may have been left to run for millions of generations, and is followed only this far beside a shorter run. */
const EARLIER_GENERATIONS = 20_000n
const TITLES: Record<Quantity, string> = { population: 'Population', differing: 'Cells that differ' }

function nameOf({ origin: { world, soup, about } }: Timeline): string {
  const size = world.grid ?? soup
  const start = soup
    ? `${formatPercent(soup.density)} soup “${soup.seed.slice(0, 40)}”`
    : (about?.name ?? 'pattern')
  return `${world.rule.name.slice(0, 40)}, ${size ? `${size.width}×${size.height}` : 'unbounded'}, ${start}`
}

/** A live chart of what has been counted along the run, with its exact figures to save. It is drawn only while `shown`. */
export function createRunChart(
  app: App,
  quantity: Quantity,
): { element: HTMLElement; setShown(shown: boolean): void } {
  const { player } = app
  const logarithmic = el('input', { type: 'checkbox', onchange: () => (draw(), plot.rebuild()) })
  const every = el('input', { type: 'text', inputMode: 'numeric', value: '1' })
  const caption = note()
  const earlier = (): readonly Timeline[] =>
    quantity === 'population' && player.state.timeline.origin.soup ? player.state.earlierSoups : []

  const design = ({ accent, dim, text }: Colours): PlotDesign => ({
    formatX: compact,
    formatY: compact,
    scales: {
      x: { time: false, distr: logarithmic.checked ? 3 : 1 },
      y: logarithmic.checked ? { distr: 3 } : { range: (_, _min, max) => [0, max * 1.05 || 1] },
    },
    series: [
      {},
      ...earlier().map(() => ({ stroke: dim, alpha: 0.45, spanGaps: true, points: { show: false } })),
      { stroke: accent, width: 2, spanGaps: true, points: { show: false } },
    ],
    hooks: {
      draw: [
        (chart) => {
          const { ctx, bbox } = chart
          ctx.fillStyle = text
          ctx.fillRect(chart.valToPos(Number(player.state.generation), 'x', true), bbox.top, 1, bbox.height)
        },
      ],
    },
  })
  const goTo = (generation: number): void =>
    app.attempt(() =>
      player.goTo(maxBig(firstGeneration(player.state.timeline), BigInt(Math.round(generation)))),
    )
  const plot = new Plot(app, { x: 'Generation', y: TITLES[quantity] }, design, goTo)

  const table = ({ generations, populations }: Populations): UPlot.AlignedData => {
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
    const timelines = [...earlier(), player.state.timeline]
    plot.show(UPlot.join(timelines.map((each) => table(player.populationsOn(each, quantity)))))
    const names = earlier().map(nameOf).join('; ')
    setText(
      caption,
      `Click to go to a generation.${names && ` The faint lines are earlier soups: ${names}.`}`,
    )
  }
  const redrawMs = (): number =>
    player.state.running && player.state.speed === Infinity
      ? clamp(REDRAW_FRAME_COSTS * player.state.drawMs, REDRAW_MS, SLOWEST_REDRAW_MS)
      : REDRAW_MS
  player.changed.listen(() => (timer ??= setTimeout(draw, redrawMs())))

  /** Every run on the chart, as far as it went, with the one on screen first. */
  const ends = (): Moment[] => [
    { timeline: player.state.timeline, generation: player.state.furthest },
    ...earlier().map((timeline) => ({
      timeline,
      generation: minBig(player.furthestOn(timeline), maxBig(player.state.furthest, EARLIER_GENERATIONS)),
    })),
  ]
  const saveCsv = async (): Promise<void> => {
    const [runs, name] = [ends(), runFileName(player.state, 'csv')]
    const interval = parseSetting('every', plainNumber(every.value))
    download(await (await player.lab()).seriesCsv(runs, interval), name)
  }
  const enlarge = async (): Promise<void> => {
    const [runs, { state }] = [ends(), player]
    const longest = runs
      .map(({ timeline, generation }) => generation - firstGeneration(timeline))
      .reduce(maxBig)
    const [series, { showFigure }] = await Promise.all([
      player.lab().then((lab) => lab.series(runs, longest / FIGURE_POINTS + 1n)),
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
        lines: runs.map(({ timeline }, i) => ({ label: nameOf(timeline), points: pointsOf(series[i]) })),
      },
      (extension) => runFileName(state, extension),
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
