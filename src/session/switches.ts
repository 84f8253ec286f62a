// Switches and lamps are only views of real cells. This reads and changes those cells.
import { fromPoints } from '../core/cells-builder.ts'
import { type Cells, measure, translate } from '../core/cells.ts'
import { without } from '../core/compare.ts'
import type { Switch } from '../core/notes.ts'
import { annotated } from '../core/pattern.ts'
import { type Rect, union } from '../core/rect.ts'
import { crop, liveOnly } from '../core/reshape.ts'
import { Run } from './run.ts'
import { Session } from './session.ts'

/** Boxes that lie within an area of this many cells are read together. */
const MAX_JOINT_CELLS = 2n ** 22n

const shapes = new WeakMap<Switch, Cells>()

export function cellsOf(toggle: Switch): Cells {
  const [{ x, y }] = toggle.cells
  if (!shapes.has(toggle)) {
    const points = toggle.cells.map((cell) => [Number(cell.x - x), Number(cell.y - y)] as const)
    shapes.set(toggle, translate(fromPoints(points), x, y))
  }
  return shapes.get(toggle)!
}

export function boxOf(toggle: Switch): Rect {
  return measure(cellsOf(toggle)).bounds!
}

/** The share of a switch's cells that are among some live ones. An eater loses a few while it eats. */
export function sharePlaced(toggle: Switch, live: Cells): number {
  const cells = cellsOf(toggle)
  return 1 - Number(measure(without(cells, live)).population) / Number(measure(cells).population)
}

/** The live cells in each box. All are asked for at once, so the run may go on while they come. */
export async function readBoxes({ engine, timeline }: Run, boxes: readonly Rect[]): Promise<Cells[]> {
  const around = boxes.reduce<Rect | null>(union, null)
  const joint = around && around.width * around.height <= MAX_JOINT_CELLS ? engine.read(around) : undefined
  const parts = await Promise.all(boxes.map((box) => joint ?? engine.read(box)))
  const hasMarks = annotated(timeline.origin.world.rule) !== undefined
  return parts.map(({ cells }, i) => liveOnly(crop(cells, boxes[i]), hasMarks))
}

/** How many generations from now it is safe to change a switch. */
function waitFor({ period, phase }: Switch, generation: bigint): bigint {
  const cycle = BigInt(period)
  return (((BigInt(phase) - generation) % cycle) + cycle) % cycle
}

/** Steps to a switch's next safe moment, and there places or removes its cells. */
export async function flipSwitch(session: Session, toggle: Switch): Promise<void> {
  // The two are queued together, so that a running board takes no step between them.
  await Promise.all([
    session.dispatch(({ generation }) => ({ type: 'step', generations: waitFor(toggle, generation) })),
    session.dispatch(async (run) => {
      if (waitFor(toggle, run.generation) > 0n) return null
      const [live] = await readBoxes(run, [boxOf(toggle)])
      const kind = sharePlaced(toggle, live) > 0.5 ? 'erase' : 'paint'
      return { type: 'edit', edits: [{ kind, cells: cellsOf(toggle), isStir: true }] }
    }),
  ])
}
