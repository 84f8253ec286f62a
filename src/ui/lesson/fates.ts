import { type Cells, forEachCell, measure } from '../../core/cells.ts'
import { expand, rect } from '../../core/rect.ts'
import { type Camera, pointOf } from '../../view/camera.ts'
import { svg } from '../kit/dom.ts'
import { outline } from '../kit/overlay.ts'

/** Marks for a few cells under Life: each one's count of neighbours, and whether it will live, die or be born. */
export function fateMarks(cells: Cells, camera: Camera): SVGElement[] {
  const { bounds } = measure(cells)
  if (!bounds) return []
  const window = expand(bounds, 1n)
  const places = new Map<string, { x: number; y: number; isLive: boolean; neighbours: number }>()
  forEachCell(cells, window, (column, row) => {
    for (let i = 0; i < 9; i++) {
      const [x, y] = [column + (i % 3) - 1, row + Math.floor(i / 3) - 1]
      const place = places.get(`${x} ${y}`) ?? { x, y, isLive: false, neighbours: 0 }
      places.set(
        `${x} ${y}`,
        i === 4 ? { ...place, isLive: true } : { ...place, neighbours: place.neighbours + 1 },
      )
    }
  })
  return [...places.values()].flatMap(({ x, y, isLive, neighbours }) => {
    if (!isLive && neighbours !== 3) return []
    const fate = !isLive ? 'born' : neighbours === 2 || neighbours === 3 ? 'lives' : 'dies'
    const cell = rect(window.x + BigInt(x), window.y + BigInt(y), 1, 1)
    const [corner, half] = [pointOf(camera, cell), camera.zoom / 2]
    const label = (text: string, down: number, size: number): SVGElement =>
      svg('text', { x: corner.x + half, y: corner.y + down * half, 'font-size': size * half }, new Text(text))
    return svg(
      'g',
      { class: `fate ${fate}` },
      svg('path', { d: outline(camera, cell, -3) }),
      label(String(neighbours), 1.05, 0.8),
      label(fate, 1.55, 0.42),
    )
  })
}
