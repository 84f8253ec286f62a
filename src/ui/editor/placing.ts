// Cells on their way to the board: a paste, a stamp or a selection that is being moved.
import type { Placement } from '../../analysis/aim/advice.ts'
import { type Cells, measure, NO_CELLS } from '../../core/cells.ts'
import { InputError } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { annotated, cellsUnder, type Pattern, statesLostUnder, withoutHistory } from '../../core/pattern.ts'
import { contains, type Rect } from '../../core/rect.ts'
import { boardAround } from '../../core/rule.ts'
import { fillsSpace } from '../../core/rules/background.ts'
import { patternDocument } from '../../document/document.ts'
import type { Run } from '../../session/run.ts'
import { type Cell, cellAt, centreOf, zoomedTo } from '../../view/camera.ts'
import { openDocument } from '../files/opening.ts'
import type { App } from '../app/app.ts'
import { pasteEdits, type PasteMode } from './paste-modes.ts'

/** Cells that hover over the board, centred on `at`, until they are placed. */
export interface Floating {
  readonly cells: Cells
  readonly at: Cell
}

/** A rotation or flip that keeps the top-left corner of `frame`, by default the cells' bounding box. */
export type Reshaping = (cells: Cells, frame?: Rect) => Cells

/** Floats a pattern over the middle of the view. One that does not suit the board is offered as a board of its own. */
export function floatPattern(app: App, pattern: Pattern): Floating | null {
  const { session } = app
  const { rule, grid } = session.world
  const [{ camera }, free] = [app, app.navigator.uncovered()]
  const { bounds } = measure(pattern.cells)
  if (!bounds) throw new InputError('That pattern has no live cells.')

  const open = (): Promise<void> => openDocument(app, patternDocument(pattern))
  const offerToOpen = (reason: string): void =>
    void app.notices.show(reason, { actions: [['Open it instead', () => app.attempt(open)]] })
  if (grid && (bounds.width > grid.width || bounds.height > grid.height)) {
    const size = `${formatCount(bounds.width)}×${formatCount(bounds.height)}`
    offerToOpen(`That pattern is ${size} cells, which is larger than this board.`)
    return null
  }
  const [own, theirs] = [{ ...pattern, rule, cells: NO_CELLS }, pattern].map(
    (each) => withoutHistory(each).rule.name,
  )
  if (!annotated(pattern.rule) && statesLostUnder(rule, pattern).length > 0) {
    offerToOpen(`That pattern is for ${pattern.rule.name}, and has states that ${rule.name} does not.`)
    return null
  }
  const cells = cellsUnder(rule, pattern)
  if (cells.root === 0) throw new InputError('That pattern has no live cells.')
  if (own !== theirs)
    offerToOpen(`That pattern is for ${pattern.rule.name}, and this board runs ${rule.name}.`)

  // Zoom out as far as it takes to see all of it.
  const scale = Math.min(camera.width / Number(bounds.width), camera.height / Number(bounds.height))
  const zoom = (0.8 * scale) / camera.pixelRatio
  if (zoom < camera.zoom) app.navigator.glide(zoomedTo(camera, zoom))
  return {
    cells,
    at: cellAt(free, centreOf(free)),
  }
}

export function checkOnBoard(app: App, cells: Cells): Cells {
  const { bounds } = measure(cells)
  const board = bounds && boardAround(app.session.world, bounds)
  if (board && bounds && !contains(board, bounds))
    throw new InputError('Some of those cells would fall off the board. Move them further in.')
  return cells
}

/** Some cells one generation on, alone on the plane, under the board's rule. */
export async function stepAlone(
  {
    session: {
      world: { rule },
      generation,
    },
    tasks,
  }: App,
  cells: Cells,
): Promise<Cells> {
  if (fillsSpace(rule))
    throw new InputError(`Under ${rule.name} empty space comes alive, so cells cannot step on their own.`)
  return tasks.runAsJob('Stepping', (worker) => worker.stepCells(rule, { cells, generation }))
}

/** Puts cells on the board, or whatever `snap` finds in their place. */
export function placeCells(
  app: App,
  held: Cells,
  mode: PasteMode,
  snap: (run: Run) => Promise<Placement | undefined>,
): Promise<void> {
  return app.session.dispatch(async (run) => {
    const { cells: wanted = held, cleared = NO_CELLS } = (await snap(run)) ?? {}
    const cells = checkOnBoard(app, wanted)
    const under = mode === 'or' ? NO_CELLS : (await run.read(measure(cells).bounds!)).cells
    const erasing = cleared.root ? [{ kind: 'erase', cells: cleared } as const] : []
    return { type: 'edit', edits: [...erasing, ...pasteEdits(mode, cells, under)] }
  })
}
