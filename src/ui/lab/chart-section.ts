import UPlot from 'uplot'
import { clamp } from '../../core/bits.ts'
import { maxBig } from '../../core/rect.ts'
import type { Populations } from '../../core/scene.ts'
import { firstGeneration, isDrawing, isSameMoment, type Moment } from '../../core/timeline.ts'
import { runFileName } from '../../formats/files/file-name.ts'
import { makeSoup, randomSeed } from '../shell/actions.ts'
import type { App } from '../shell/app.ts'
import type { Feature } from '../shell/features.ts'
import { button, download, el, field, note, row, section, setText } from '../kit/dom.ts'
import { formatPercent } from '../kit/format.ts'
import { describeSettling } from '../shell/readout.ts'
import { type Colours, compact, Plot, type PlotDesign } from './plot.ts'

/** Drawing the chart costs about as much as drawing the board, so at top speed a slow device does it less often. */
const [REDRAW_MS, SLOWEST_REDRAW_MS, REDRAW_FRAME_COSTS] = [500, 1500, 80]
/** How long a settled soup is left to be looked at before the next one. */
const LINGER_MS = 3000

function toCsv({ generations, populations }: Populations): string {
  const rows = generations.map((generation, i) => `${BigInt(generation)},${BigInt(populations[i])}\n`)
  return `generation,population\n${rows.join('')}`
}

/** The live population chart, and whether the board has settled. */
export function createChartSection(app: App): Feature {
  const { player } = app
  const logarithmic = el('input', { type: 'checkbox', onchange: () => (draw(), plot.rebuild()) })
  const renews = el('input', { type: 'checkbox' })
  const [caption, verdict] = [note(), el('p', { role: 'status' })]

  const design = ({ accent, dim, text }: Colours): PlotDesign => ({
    formatX: compact,
    formatY: compact,
    scales: {
      x: { time: false, distr: logarithmic.checked ? 3 : 1 },
      y: logarithmic.checked ? { distr: 3 } : { range: (_, _min, max) => [0, max * 1.05 || 1] },
    },
    series: [
      {},
      ...player.state.earlierSoups.map(() => ({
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
          chart.ctx.fillStyle = text
          chart.ctx.fillRect(
            chart.valToPos(Number(player.state.generation), 'x', true),
            chart.bbox.top,
            1,
            chart.bbox.height,
          )
        },
      ],
    },
  })
  const goTo = (generation: number): void =>
    app.attempt(() =>
      player.goTo(maxBig(firstGeneration(player.state.timeline), BigInt(Math.round(generation)))),
    )
  const plot = new Plot(app, 'Population against generation', design, goTo)

  const table = ({ generations, populations }: Populations): UPlot.AlignedData => {
    // Zero has no place on a logarithmic axis.
    const shown = (_: number, i: number): boolean =>
      !logarithmic.checked || (generations[i] > 0 && populations[i] > 0)
    return [generations.filter(shown), populations.filter(shown)]
  }
  let timer: ReturnType<typeof setTimeout> | undefined
  let checked: Moment | null = null
  const draw = (): void => {
    clearTimeout(timer)
    timer = undefined
    if (!element.isConnected || app.lifetime.aborted) return
    const { timeline, generation, earlierSoups, settling, running, isBusy } = player.state
    plot.show(UPlot.join([...earlierSoups, timeline].map((each) => table(player.populationsOn(each)))))
    const earlier = [...new Set(earlierSoups.map(({ origin }) => formatPercent(origin.soup!.density)))].join(
      ', ',
    )
    setText(
      caption,
      `Click to go to a generation.${earlier && ` The faint lines are earlier soups: ${earlier}.`}`,
    )
    setText(verdict, settling ? `${describeSettling(settling)}.` : 'Not settled yet.')
    // A paused board gives no more counts to judge by, so it is simply put to the proof.
    const moment = running || isBusy ? null : { timeline, generation }
    if (moment && !(checked && isSameMoment(moment, checked))) player.checkSettled()
    checked = moment
  }
  const redrawMs = (): number =>
    player.state.running && player.state.speed === Infinity
      ? clamp(REDRAW_FRAME_COSTS * player.state.drawMs, REDRAW_MS, SLOWEST_REDRAW_MS)
      : REDRAW_MS
  player.changed.listen(() => (timer ??= setTimeout(draw, redrawMs())))

  const renewLater = (): void => {
    const { timeline } = player.state
    setTimeout(() => {
      const isUntouched = player.state.timeline === timeline && !isDrawing(timeline)
      if (renews.checked && player.state.running && isUntouched && player.state.settling)
        app.attempt(() => makeSoup(app, { seed: randomSeed() }))
    }, LINGER_MS)
  }
  let wasDue = false
  player.changed.listen(() => {
    const isDue = renews.checked && player.state.running && player.state.settling !== null
    if (isDue && !wasDue) renewLater()
    wasDue = isDue
  })

  const saveCsv = button(
    'Save CSV',
    () => download(toCsv(player.populationsOn(player.state.timeline)), runFileName(player.state, 'csv')),
    'filled',
  )
  const element = section(
    'Population',
    plot.element,
    caption,
    row(field('Logarithmic', logarithmic), saveCsv),
    verdict,
    field('New soup when settled', renews),
  )
  return { element, setShown: draw }
}
