import { expect, test } from 'vitest'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { createGrid } from '../../src/core/grid.ts'
import { LIFE } from '../../src/core/rule.ts'
import { soupKey } from '../../src/core/soup.ts'
import { createCpuBoard } from '../../src/engines/cpu/cpu-board.ts'
import { engineContract } from '../support/engine-contract.ts'

const create = (world) => buildEngine(world, 'cpu')

engineContract('the CPU engine', create, { runs: 4 })

test('blocks that have settled sleep', async () => {
  const board = await createCpuBoard(LIFE, createGrid(1024, 512))
  await board.seed(soupKey({ seed: 'ash', density: 0.02 }))
  board.advance(2, Infinity)
  expect(board.awakeBlocks).toBe(8 * 32)
  board.advance(2000, Infinity)
  expect(board.awakeBlocks).toBeLessThan(20)
})
