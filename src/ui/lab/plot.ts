import UPlot from 'uplot'
import css from 'uplot/dist/uPlot.min.css?inline'
import { watch } from '../../session/watch.ts'
import { addStyles, el } from '../kit/dom.ts'
import type { App } from '../app/app.ts'

const HEIGHT = 172

export type Colours = Record<'accent' | 'dim' | 'line' | 'text', string>

export interface PlotDesign extends Pick<UPlot.Options, 'scales' | 'series' | 'hooks'> {
  readonly formatX: (value: number) => string
  readonly formatY: (value: number) => string
}

/** A uPlot chart in the page's colours, as wide as its place. A click gives the x value under the pointer. */
export class Plot {
  readonly element: HTMLElement
  private plot: UPlot | null = null
  private data: UPlot.AlignedData = []

  constructor(
    private readonly app: App,
    private readonly titles: { x: string; y: string },
    private readonly design: (colours: Colours, lines: number) => PlotDesign,
    private readonly onClick: (x: number) => void,
  ) {
    this.element = el('div', {
      className: 'plot',
      role: 'img',
      ariaLabel: `${titles.y} against ${titles.x.toLowerCase()}`,
    })
    addStyles(app.root, 'uplot', css)
    const observer = new ResizeObserver(() => this.plot?.width !== this.element.clientWidth && this.rebuild())
    observer.observe(this.element)
    // It takes its colours from the page, once those have changed.
    watch(
      () => app.session.style,
      () => queueMicrotask(() => this.rebuild()),
    )
    app.lifetime.addEventListener('abort', () => (observer.disconnect(), this.plot?.destroy()))
  }

  show(data: UPlot.AlignedData): void {
    this.data = data
    if (this.plot?.series.length === data.length) this.plot.setData(data)
    else this.rebuild()
  }

  /** Draws it afresh, for when its design has changed. */
  rebuild(): void {
    const width = this.element.clientWidth
    this.plot?.destroy()
    this.plot = null
    if (width === 0 || this.data.length === 0) return
    const colour = (name: string): string => this.app.root.style.getPropertyValue(`--${name}`)
    const colours = {
      accent: colour('accent'),
      dim: colour('dim'),
      line: colour('line'),
      text: colour('text'),
    }
    const { formatX, formatY, ...design } = this.design(colours, this.data.length - 1)
    const axis = (label: string, format: (value: number) => string, size: number): UPlot.Axis => ({
      stroke: colours.dim,
      font: '11px system-ui, sans-serif',
      size,
      label,
      labelFont: '11px system-ui, sans-serif',
      labelSize: 15,
      gap: 3,
      grid: { stroke: colours.line, width: 0.5 },
      ticks: { show: false },
      values: (_, splits) => splits.map((value) => (value === null ? '' : format(value))),
    })
    const cursor = { y: false, drag: { x: false, y: false }, points: { show: false } }
    const options = {
      ...design,
      width,
      height: HEIGHT,
      cursor,
      legend: { show: false },
      axes: [axis(this.titles.x, formatX, 20), axis(this.titles.y, formatY, 40)],
    }
    const plot = (this.plot = new UPlot(options, this.data, this.element))
    plot.over.onclick = ({ clientX }) => {
      const left = clientX - plot.over.getBoundingClientRect().left
      // A pixel may span many values, so one that has a point is preferred.
      const nearest = plot.data[0][plot.posToIdx(left)]
      this.onClick(Math.abs(plot.valToPos(nearest, 'x') - left) <= 1 ? nearest : plot.posToVal(left, 'x'))
    }
  }
}

export function compact(value: number): string {
  return value >= 1e15
    ? value.toExponential(0).replace('+', '')
    : value.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3 })
}
