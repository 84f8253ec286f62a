// Identification, with names from the library for the patterns that have no apgcode.
import { findObjects } from '../analysis/census/objects.ts'
import { canonicalForm } from '../analysis/census/wechsler.ts'
import { examine } from '../analysis/identity/examine.ts'
import type { Identity } from '../analysis/identity/identity.ts'
import { withoutShips } from '../analysis/settling/flight.ts'
import { symmetriesOf } from '../analysis/tiles/shape.ts'
import { Simulation } from '../analysis/tiles/simulation.ts'
import { loadTiles, originOf, type Tiles } from '../analysis/tiles/tiles.ts'
import { type Cells, measure } from '../core/cells.ts'
import { type Pattern, withoutMarks } from '../core/pattern.ts'
import { LIFE, worldIn } from '../core/rule.ts'
import { parsePattern } from '../formats/patterns/parse.ts'
import { LIBRARY } from '../library/patterns.ts'

/** Nothing in the library is larger. */
const MAX_NAMED_SIDE = 1024n
const PLANE = { rule: LIFE, grid: null }

export async function identifyPattern(
  source: Pattern,
  onProgress?: (share: number) => void,
): Promise<Identity> {
  const pattern = withoutMarks(source)
  const { kind, ...facts } = await examine(worldIn(pattern), pattern, onProgress)
  const name =
    facts.name ??
    (pattern.rule.name === LIFE.name ? nameInLibrary(pattern.cells, { kind, ...facts }) : undefined)
  const given = Object.entries({ ...facts, name }).filter(([, value]) => value !== undefined)
  return { kind, ...Object.fromEntries(given) }
}

const tilesOf = (cells: Cells): Tiles => loadTiles(PLANE, cells, originOf(PLANE, cells))

function nameInLibrary(cells: Cells, { kind, period }: Identity): string | undefined {
  const { bounds } = measure(cells)
  if (!bounds || bounds.width > MAX_NAMED_SIDE || bounds.height > MAX_NAMED_SIDE) return undefined
  const orientations = symmetriesOf(LIFE)
  const isSame = (a: Tiles, b: Tiles): boolean =>
    a.bitCount() === b.bitCount() &&
    canonicalForm([a.points()], orientations).code === canonicalForm([b.points()], orientations).code
  const withoutGliders = (board: Tiles): Tiles =>
    withoutShips(
      board,
      findObjects(LIFE, board).filter(({ form }) => form.kind === 'spaceship'),
    )!
  const board = tilesOf(cells)
  return LIBRARY.find(({ rle, rule, claim }) => {
    if (rule) return false
    const known = tilesOf(parsePattern(rle).cells)
    if (isSame(known, board)) return true
    if (kind !== 'gun' || claim.kind !== 'gun' || claim.period !== period) return false
    // A gun is itself in any phase, however many gliders it has fired.
    const [gun, run] = [withoutGliders(board), new Simulation(LIFE, known).advance(period)]
    return Array.from({ length: period }).some(() => isSame(withoutGliders(run.advance(1).tiles), gun))
  })?.name
}
