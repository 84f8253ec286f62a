import type { Point } from '../../view/camera.ts'
import type { App } from '../shell/app.ts'
import type { Feature } from '../shell/dock.ts'
import { el } from '../kit/dom.ts'
import { CensusSection } from './census-section.ts'
import { createChartSection } from './chart-section.ts'
import { createSweepSection } from './sweep-section.ts'

/** What a soup leaves behind: the chart, the census and the sweep. */
export class Lab implements Feature {
  readonly element: HTMLElement
  private readonly chart: Feature
  private readonly census: CensusSection

  constructor(app: App) {
    this.chart = createChartSection(app)
    this.census = new CensusSection(app)
    this.element = el('div', {}, this.chart.element, this.census.element, createSweepSection(app))
  }

  setShown(shown: boolean): void {
    for (const part of [this.chart, this.census]) part.setShown?.(shown)
  }

  identify(point: Point): Promise<void> {
    return this.census.identify(point)
  }
}
