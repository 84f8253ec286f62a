import type { Engine, EngineKind } from '../core/engine.ts'
import { InputError } from '../core/errors.ts'
import { gridRect } from '../core/grid.ts'
import { hasB0, type World } from '../core/rule.ts'
import { BoardEngine } from './board/board-engine.ts'
import type { BoardFactory } from './board/board.ts'
import { GrowingEngine } from './board/growing-engine.ts'

export function checkWorld({ rule, grid }: World): void {
  if (grid || !hasB0(rule)) return
  throw new InputError(
    `The rule ${rule.name} has B0, which fills the unbounded plane at once. It needs a finite board.`,
  )
}

/** An engine for any world, from one kind of board. */
export async function createBoardEngine(
  kind: EngineKind,
  world: World,
  createBoard: BoardFactory,
): Promise<Engine> {
  checkWorld(world)
  const { rule, grid } = world
  if (!grid) return GrowingEngine.create(kind, rule, createBoard)
  return new BoardEngine(kind, await createBoard(rule, grid), rule, grid, gridRect(grid))
}
