import fc from 'fast-check'
import { CellsBuilder } from '../../src/core/cells-builder.ts'
import { forEachCell, measure } from '../../src/core/cells.ts'
import { advanceTo } from '../../src/core/engine.ts'

/** Every cell as "x,y" or "x,y:state", sorted, so that two sets compare with a readable difference. */
export function listCells(cells) {
  const { bounds } = measure(cells)
  const list: string[] = []
  if (bounds) {
    forEachCell(cells, bounds, (x, y, state) => {
      list.push(`${bounds.x + BigInt(x)},${bounds.y + BigInt(y)}${state > 1 ? `:${state}` : ''}`)
    })
  }
  return list.sort()
}

/** Cells from rows such as `['.O.', '..O', 'OOO']`, with the top-left one at (x, y). */
export function picture(rows, x = 0n, y = 0n) {
  const builder = new CellsBuilder()
  rows.forEach((row, j) => row.split('').forEach((symbol, i) => builder.add(i, j, 1, symbol === '.' ? 0 : 1)))
  return builder.finish(x, y)
}

/** Random cells in any state below `states`, within `reach` of the origin. */
export function anyCells(states = 2, reach = 70) {
  const place = fc.integer({ min: -reach, max: reach })
  const cell = fc.tuple(place, place, fc.integer({ min: 1, max: states - 1 }))
  return fc
    .uniqueArray(cell, { selector: ([x, y]) => `${x},${y}`, maxLength: 200, size: 'max' })
    .map((list) => {
      const builder = new CellsBuilder(states)
      for (const [x, y, state] of list) builder.add(x, y, 1, state)
      return builder.finish()
    })
}

export async function step(engine, generations) {
  const from = await engine.advance(0n, 0)
  await advanceTo(engine, from, from + BigInt(generations))
}

/** The cells of a picture whose corner is at (x, y), as `listCells` spells them. */
export const cellsOf = (rows, x = 0, y = 0) => listCells(picture(rows, BigInt(x), BigInt(y)))
