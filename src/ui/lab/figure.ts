// A chart for a report: SVG, black on white, with everything that it needs inside.
import { dot, frame, gridY, line, type Markish, plot, ruleX, text } from '@observablehq/plot'
import { svg } from '../kit/dom.ts'

export interface Figure {
  readonly title: string
  readonly titles: { readonly x: string; readonly y: string }
  readonly isLogarithmic?: boolean
  /** A point with an `error` is a measurement, and is drawn as one. */
  readonly lines: readonly {
    readonly label: string
    readonly points: readonly { x: number; y: number; error?: number | null }[]
  }[]
}

export const FIGURE_SIZE = { width: 900, height: 560 }
/** From Okabe and Ito's colours, which stay apart under colour blindness. */
const COLOURS = ['#d55e00', '#0072b2', '#009e73', '#cc79a7', '#56b4e9']
const LINE_HEIGHT = 20

export function drawFigure({ title, titles, isLogarithmic, lines }: Figure): SVGSVGElement {
  const type = isLogarithmic ? 'log' : 'linear'
  const legendHeight = LINE_HEIGHT * lines.length
  const marks = lines.map(({ label, points: all }, i): Markish => {
    const points = all.filter(({ x, y }) => !isLogarithmic || (x > 0 && y > 0))
    const measured = points.filter(({ error }) => error !== undefined)
    const stroke = COLOURS[i % COLOURS.length]
    return [
      line(points, { x: 'x', y: 'y', stroke, strokeWidth: i === 0 ? 2 : 1.25 }),
      ruleX(measured, {
        x: 'x',
        y1: ({ y, error }) => y - error,
        y2: ({ y, error }) => y + error,
        marker: 'tick',
      }),
      dot(measured, { x: 'x', y: 'y', fill: stroke, r: 3.5 }),
      text([`━ ${label}`], {
        frameAnchor: 'top-left',
        dy: LINE_HEIGHT * i - legendHeight - 6,
        fill: stroke,
        lineWidth: 50,
        textOverflow: 'ellipsis',
      }),
    ]
  })
  const figure = plot({
    ...FIGURE_SIZE,
    marginTop: 56 + legendHeight,
    marginRight: 36,
    marginBottom: 60,
    marginLeft: 96,
    ariaLabel: title,
    style: {
      background: 'white',
      color: 'black',
      fontSize: '15px',
      fontFamily: 'Helvetica, Arial, sans-serif',
    },
    x: { type, label: titles.x, labelAnchor: 'center', labelArrow: false, labelOffset: 46, ticks: 8 },
    y: {
      type,
      label: titles.y,
      labelAnchor: 'center',
      labelArrow: false,
      labelOffset: 88,
      zero: !isLogarithmic,
      nice: true,
      ticks: 8,
    },
    marks: [
      gridY(),
      frame(),
      text([title], { frameAnchor: 'top-left', dy: -38 - legendHeight, fontSize: 19, fontWeight: 'bold' }),
      marks,
    ],
  })
  // Editors ignore a background that is only a style.
  figure.prepend(svg('rect', { ...FIGURE_SIZE, fill: 'white' }))
  return figure as SVGSVGElement
}
