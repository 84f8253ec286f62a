import fc from 'fast-check'
import { expect, test } from 'vitest'
import { advanceTo } from '../../src/core/engine.ts'
import { createGrid } from '../../src/core/grid.ts'
import { LIFE, parseWorld } from '../../src/core/rule.ts'
import { soupKey } from '../../src/core/soup.ts'
import { createBoardEngine } from '../../src/engines/board/create-board-engine.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { createCpuBoard } from '../../src/engines/cpu/cpu-board.ts'
import { ScriptBoard } from '../../src/engines/cpu/script-board.ts'
import { listCells } from '../support/cells.ts'
import { engineContract, soupFor } from '../support/engine-contract.ts'
import { after } from '../support/objects.ts'
import { gridKinds, RULE_FAMILIES } from '../support/worlds.ts'

const create = (world) => buildEngine(world, 'cpu')

engineContract('the CPU engine', create, { runs: 4 })

test('blocks that have settled sleep', async () => {
  const board = createCpuBoard(LIFE, createGrid(1024, 512))
  await board.seed(soupKey({ seed: 'ash', density: 0.02 }))
  board.advance(2, Infinity)
  expect(board.awakeBlocks).toBe(32 * 32)
  board.advance(2000, Infinity)
  expect(board.awakeBlocks).toBeLessThan(30)
})

test.each(Object.keys(RULE_FAMILIES))(
  'without WebAssembly, a board matches the reference under %s rules',
  (family) =>
    fc.assert(
      fc.asyncProperty(
        RULE_FAMILIES[family],
        fc.oneof(...Object.values(gridKinds())),
        fc.nat(),
        async (rule, grid, seed) => {
          const world = parseWorld(rule + grid)
          const engine = await createBoardEngine('cpu', world, (...board) => new ScriptBoard(...board))
          const soup = soupFor(world, seed)
          await engine.load(soup)
          await advanceTo(engine, 0n, 7n)
          expect(listCells((await engine.read()).cells)).toEqual(
            listCells((await after(world, soup, 7, 'reference')).cells),
          )
        },
      ),
      { seed: 18, numRuns: 8 },
    ),
)
