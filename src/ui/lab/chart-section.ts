import UPlot from 'uplot'
import { clamp } from '../../core/bits.ts'
import { maxBig } from '../../core/rect.ts'
import { nameFor } from '../../player/files.ts'
import type { Series } from '../../player/watch/series.ts'
import { firstGeneration } from '../../player/history/timeline.ts'
import { makeSoup, randomSeed } from '../shell/actions.ts'
import type { App } from '../shell/app.ts'
import type { Feature } from '../shell/dock.ts'
import { button, download, el, field, note, row, section, setText } from '../kit/dom.ts'
import { describeSettling } from '../shell/readout.ts'
import { type Colours, compact, Plot, type PlotDesign } from './plot.ts'

/** Drawing the chart costs about as much as drawing the board, so at top speed a slow device does it less often. */
const [REDRAW_MS, SLOWEST_REDRAW_MS, REDRAW_FRAME_COSTS] = [500, 1500, 80]
/** How long a settled soup is left to be looked at before the next one. */
const LINGER_MS = 3000

/** The live population chart, and whether the board has settled. */
export function createChartSection(app: App): Feature {
  const { player } = app
  const { session, monitor, settling, playback } = player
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
      ...monitor.earlier.map(() => ({ stroke: dim, alpha: 0.45, spanGaps: true, points: { show: false } })),
      { stroke: accent, width: 2, spanGaps: true, points: { show: false } },
    ],
    hooks: {
      draw: [
        (chart) => {
          chart.ctx.fillStyle = text
          chart.ctx.fillRect(
            chart.valToPos(Number(session.run.generation), 'x', true),
            chart.bbox.top,
            1,
            chart.bbox.height,
          )
        },
      ],
    },
  })
  const goTo = (generation: number): void =>
    app.attempt(() => {
      playback.setRunning(false)
      player.interrupt()
      return player.seek(maxBig(firstGeneration(session.run.timeline), BigInt(Math.round(generation))))
    })
  const plot = new Plot(app, 'Population against generation', design, goTo)

  const table = ({ generations, populations }: Series): UPlot.AlignedData => {
    // Zero has no place on a logarithmic axis.
    const shown = (_: number, i: number): boolean =>
      !logarithmic.checked || (generations[i] > 0 && populations[i] > 0)
    return [generations.filter(shown), populations.filter(shown)]
  }
  let timer: ReturnType<typeof setTimeout> | undefined
  let checked = ''
  const draw = (): void => {
    clearTimeout(timer)
    timer = undefined
    if (!element.isConnected) return
    plot.show(UPlot.join([...monitor.earlier, monitor.series].map(table)))
    const earlier = [...new Set(monitor.earlier.map(({ label }) => label))].join(', ')
    setText(
      caption,
      `Click to go to a generation.${earlier && ` The faint lines are earlier soups: ${earlier}.`}`,
    )
    setText(verdict, settling.current ? `${describeSettling(settling.current)}.` : 'Not settled yet.')
    // A paused board gives no more counts to judge by, so it is simply put to the proof.
    const moment = `${session.run.generation} ${monitor.latest.population}`
    if (!playback.running && session.queued === 0 && moment !== checked) settling.check()
    checked = playback.running || session.queued > 0 ? '' : moment
  }
  const redrawMs = (): number =>
    playback.running && playback.speed === Infinity
      ? clamp(REDRAW_FRAME_COSTS * session.stage.drawMs, REDRAW_MS, SLOWEST_REDRAW_MS)
      : REDRAW_MS
  session.changed.listen(() => (timer ??= setTimeout(draw, redrawMs())))

  const renewLater = (): void => {
    const { timeline } = session.run
    setTimeout(() => {
      const isUntouched =
        session.run.timeline === timeline && timeline.origin.soup && timeline.edits.length === 0
      if (renews.checked && playback.running && isUntouched && settling.current)
        app.attempt(() => makeSoup(app, { seed: randomSeed() }))
    }, LINGER_MS)
  }
  let wasDue = false
  session.changed.listen(() => {
    const isDue = renews.checked && playback.running && settling.current !== null
    if (isDue && !wasDue) renewLater()
    wasDue = isDue
  })

  const saveCsv = button('Save CSV', () => download(monitor.series.toCsv(), nameFor(player, 'csv')), 'filled')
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
