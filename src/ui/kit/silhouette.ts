import { type Cells, forEachCell, measure, TILE_LEVEL } from '../../core/cells.ts'
import { svg } from './dom.ts'

/** Above this population, cells are not visited one by one. */
const MAX_VISITED_CELLS = 300_000

export interface Silhouette {
  /** An SVG path, from the corner of the cells' bounding box, in units of `side` cells. */
  readonly path: string
  readonly side: number
  readonly width: number
  readonly height: number
}

/** The shape of some cells, in at most `maxUnits` units a side. Its cost does not follow the pattern's size. */
export function silhouette(cells: Cells, maxUnits: number): Silhouette {
  const { bounds, population } = measure(cells)
  if (!bounds) return { path: '', side: 1, width: 1, height: 1 }
  const longest = Math.max(Number(bounds.width), Number(bounds.height))
  const level = Math.max(
    population > MAX_VISITED_CELLS ? TILE_LEVEL : 0,
    Math.ceil(Math.log2(longest / maxUnits)),
  )
  const side = 2 ** level
  const [width, height] = [bounds.width, bounds.height].map((length) => Math.ceil(Number(length) / side))
  const filled = new Uint8Array(width * height)
  const fill = (x: number, y: number): void => {
    const [column, row] = [
      Math.min(width - 1, Math.max(0, Math.floor(x / side))),
      Math.min(height - 1, Math.max(0, Math.floor(y / side))),
    ]
    filled[row * width + column] = 1
  }
  const visit = (index: number, at: number, x: bigint, y: bigint): void => {
    const half = 1n << BigInt(at - 1)
    if (index === 0) return
    if (at <= level) return fill(Number(x + half), Number(y + half))
    for (let q = 0; q < 4; q++)
      visit(cells.nodes[index * 4 + q], at - 1, q & 1 ? x + half : x, q & 2 ? y + half : y)
  }
  if (level < TILE_LEVEL) forEachCell(cells, bounds, fill)
  else visit(cells.root, cells.level, cells.x - bounds.x, cells.y - bounds.y)

  let path = ''
  for (let y = 0; y < height; y++) {
    for (const { index, 0: run } of filled
      .subarray(y * width, (y + 1) * width)
      .join('')
      .matchAll(/1+/g)) {
      path += `M${index} ${y}h${run.length}v1h-${run.length}z`
    }
  }
  return { path, side, width, height }
}

export function thumbnail(cells: Cells): SVGElement {
  const { path, width, height } = silhouette(cells, 128)
  const frame = Math.max(6, width * 1.15, height * 1.15)
  const viewBox = [(width - frame) / 2, (height - frame) / 2, frame, frame].join(' ')
  return svg('svg', { viewBox, class: 'thumbnail', 'aria-hidden': 'true' }, svg('path', { d: path }))
}
