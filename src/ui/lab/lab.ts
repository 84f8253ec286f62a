import { el } from '../kit/dom.ts'
import type { App } from '../shell/app.ts'
import type { LabFeature } from '../shell/features.ts'
import { CensusSection } from './census-section.ts'
import { createChartSection } from './chart-section.ts'
import { createSweepSection } from './sweep-section.ts'

/** What a soup leaves behind: the chart, the census and the sweep. */
export function createLab(app: App): LabFeature {
  const [chart, census] = [createChartSection(app), new CensusSection(app)]
  return {
    element: el('div', {}, chart.element, census.element, createSweepSection(app)),
    setShown(shown) {
      for (const part of [chart, census]) part.setShown?.(shown)
    },
    identify: (point) => census.identify(point),
  }
}
