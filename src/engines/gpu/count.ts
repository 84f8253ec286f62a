import countSource from '../../../shaders/count.frag.glsl?raw'
import type { Area } from '../../core/rect.ts'
import type { BoardStats } from '../board/board.ts'
import type { BoardStorage } from './storage.ts'

/** Counts and bounds a board's cells on the GPU, square by square, and adds the squares up. */
export async function countCells(storage: BoardStorage, { x, y, width, height }: Area): Promise<BoardStats> {
  const { context } = storage
  const side = width * height > 2 ** 26 ? 512 : 128
  const squares = { x: 0, y: 0, width: Math.ceil(width / side), height: Math.ceil(height / side) }
  const texture = context.createTexture(squares.width, squares.height, { format: context.gl.RGBA32UI })
  const target = context.createTarget([texture])
  const pass = storage.pass(countSource)
  storage.inBands(squares, side * side, (band) =>
    pass(target, band, { ...storage.uniforms(), u_corner: [x, y], u_side: side }),
  )
  const download = context.download(target, squares, { integer: true })
  context.delete(target, texture)

  const counts = new Uint32Array(await download)
  let [population, left, right, top, bottom] = [0, Infinity, 0, Infinity, 0]
  for (let i = 0; i < counts.length; i += 4) {
    if (counts[i] === 0) continue
    population += counts[i]
    left = Math.min(left, counts[i + 1] & 0xffff)
    right = Math.max(right, counts[i + 1] >>> 16)
    top = Math.min(top, counts[i + 2] & 0xffff)
    bottom = Math.max(bottom, counts[i + 2] >>> 16)
  }
  return {
    population,
    bounds: population > 0 ? { x: left, y: top, width: right - left + 1, height: bottom - top + 1 } : null,
  }
}
