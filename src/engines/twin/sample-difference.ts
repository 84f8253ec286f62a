import { lowestBit, spanMask } from '../../core/bits.ts'
import { type Cells, forEachTile, measure, TILE } from '../../core/cells.ts'
import { intersect, type Rect } from '../../core/rect.ts'
import { blocksOver, coverage, type Sample } from '../../core/sample.ts'

/** The cells of a difference that lie in `rect`, in the same blocks as a board's sample. Only the coverage is filled in. */
export function sampleDifference(cells: Cells, rect: Rect, board: Sample): Sample {
  const { generation, level } = board
  const { bounds } = measure(cells)
  const seen = bounds && intersect(bounds, rect)
  const origin = board.width === 0 || board.height === 0 ? rect : board
  if (!seen)
    return { generation, level, x: origin.x, y: origin.y, width: 0, height: 0, texels: new Uint8Array() }
  const { covered, width, height } = blocksOver(
    { ...seen, x: seen.x - origin.x, y: seen.y - origin.y },
    level,
  )
  const window = { ...covered, x: covered.x + origin.x, y: covered.y + origin.y }
  const [side, counts] = [2 ** level, new Uint32Array(width * height)]
  forEachTile(cells, window, (tile, left, top) => {
    const inside = spanMask(-left, width * side - left)
    for (let row = Math.max(0, -top); row < Math.min(TILE, height * side - top); row++) {
      const first = Math.floor((top + row) / side) * width
      for (let word = cells.tiles[tile * TILE + row] & inside; word !== 0; word &= word - 1) {
        if (level === 0) counts[first + left + lowestBit(word)] = 255
        else counts[first + Math.floor((left + lowestBit(word)) / side)]++
      }
    }
  })
  for (let i = 0; level > 0 && i < counts.length; i++)
    if (counts[i] > 0) counts[i] = coverage(counts[i] / (side * side))
  return { generation, level, x: window.x, y: window.y, width, height, texels: new Uint8Array(counts.buffer) }
}
