import { expect, test } from 'vitest'
import { BurnRecorder } from '../../src/analysis/burn-recorder.ts'
import { burnTime } from '../../src/core/burn.ts'
import { snapshotOf } from '../../src/core/engine.ts'
import { DEFAULT_SOUP, withOptions } from '../../src/core/settings.ts'
import { soupTimeline } from '../../src/document/timeline.ts'
import { listCells } from '../support/cells.ts'
import { after } from '../support/objects.ts'

test('a burn map has the time at which the reference last changed each cell, however it is reached', async () => {
  const timeline = soupTimeline(withOptions(DEFAULT_SOUP, { width: 48, height: 32, seed: 'burn' }))
  const expected = new Uint8Array(48 * 32)
  for (let board = snapshotOf(timeline.origin.start); board.generation < 200n;) {
    const before = listCells(board.cells)
    board = await after(timeline.origin.world, board, 4, 'reference')
    const now = listCells(board.cells)
    for (const cell of [...before, ...now].filter((each) => before.includes(each) !== now.includes(each))) {
      const [x, y] = cell.split(',').map(Number)
      expected[48 * (y + 16) + x + 24] = Math.round(burnTime(board.generation))
    }
  }
  for (const stops of [[200n], [3n, 77n, 202n]]) {
    const recorder = await BurnRecorder.start(timeline)
    for (const generation of stops) await recorder.recordTo(generation, Infinity)
    expect(recorder.map.times).toEqual(expected)
  }
})
