import type { Engine, EngineKind } from '../../core/engine.ts'
import { gridRect } from '../../core/grid.ts'
import type { World } from '../../core/rule.ts'
import { BoardEngine } from './board-engine.ts'
import type { BoardFactory } from './board.ts'

/** An engine for any world, from one kind of board. */
export async function createBoardEngine(
  kind: EngineKind,
  world: World,
  createBoard: BoardFactory,
): Promise<Engine> {
  const { rule, grid } = world
  if (!grid) return (await import('./growing-engine.ts')).GrowingEngine.create(kind, world, createBoard)
  return new BoardEngine(kind, await createBoard(rule, grid), rule, grid, gridRect(grid))
}
