// Library entries as boards to open, with notes that show what they claim.
import { CellsBuilder } from '../core/cells-builder.ts'
import { type Cells, measure, translate } from '../core/cells.ts'
import { either } from '../core/compare.ts'
import type { Notes, Stop } from '../core/notes.ts'
import { formatCount } from '../core/numbers.ts'
import type { Pattern } from '../core/pattern.ts'
import { expand, type Rect, rect, union } from '../core/rect.ts'
import { type LibraryEntry, patternFor } from './entry.ts'
import { stop } from './notation.ts'

/** Eaters and reflectors are shown with this many gliders on their way. */
const GLIDERS_SHOWN = 3
const EATEN_SPACING = 32

export function explained(entry: LibraryEntry): Pattern {
  const pattern = withGliders(entry)
  const notes: Notes = entry.notes ?? {
    labels: [],
    stops: stopsFor(entry, measure(patternFor(entry).cells).bounds!),
    switches: [],
    lamps: [],
  }
  return { ...pattern, notes }
}

/** An entry's cells, and for an eater or a reflector some gliders for it to work on. */
export function withGliders(entry: LibraryEntry): Pattern {
  const [pattern, { claim }] = [patternFor(entry), entry]
  if (claim.kind !== 'eater' && claim.kind !== 'reflector') return pattern
  // Every glider must be in the same phase, and come when the part is ready.
  let gap = claim.kind === 'eater' ? EATEN_SPACING : claim.spacing
  while (gap % 4 !== 0 || (claim.kind === 'reflector' && gap % claim.period !== 0)) gap++
  let cells = pattern.cells
  for (let i = 0; i < GLIDERS_SHOWN; i++) {
    const [x, y] = claim.inputs[i % claim.inputs.length].map((value) => BigInt(value - (i * gap) / 4))
    cells = either(cells, translate(glider(), x, y))
  }
  return { ...pattern, cells }
}

function glider(): Cells {
  const builder = new CellsBuilder()
  builder.add(1, 0)
  builder.add(2, 1)
  builder.add(0, 2, 3)
  return builder.finish()
}

function stopsFor({ about, claim }: LibraryEntry, bounds: Rect): Stop[] {
  const around = (margin: number): Rect => expand(bounds, BigInt(margin))
  const along = (dx: number, dy: number): Rect =>
    expand(union(bounds, { ...bounds, x: bounds.x + BigInt(dx), y: bounds.y + BigInt(dy) }), 8n)
  const first = stop(around(6), 0, about)
  switch (claim.kind) {
    case 'repeats': {
      const { period, dx, dy } = claim
      if (period === 1) return [first]
      const where = dx || dy ? 'the same shape again, a little further on' : 'back as it began'
      return [
        first,
        stop(along(dx, dy), Math.floor(period / 2), 'This is halfway through its cycle.'),
        stop(along(dx, dy), period, `After ${period} generations it is ${where}.`),
      ]
    }
    case 'settles': {
      const { lifespan, population } = claim
      const box = around(Math.round(2 * Math.sqrt(lifespan)))
      const left = population > 0 ? `${formatCount(population)} cells` : 'nothing'
      return [
        first,
        stop(box, Math.floor(lifespan / 2), 'Halfway through its life, it is still changing.'),
        stop(box, lifespan, `At generation ${formatCount(lifespan)} it has settled, and leaves ${left}.`),
      ]
    }
    case 'gun':
      return [
        first,
        stop(
          around(10),
          claim.period,
          `After ${claim.period} generations it is as it began, with one glider more.`,
        ),
        stop(
          around(claim.period),
          5 * claim.period,
          'The gliders all fly along one diagonal, which is their lane.',
        ),
      ]
    case 'eater':
      return [
        stop(around(26), 0, about),
        stop(around(10), 40, 'The first glider is gone, and the eater is whole again.'),
      ]
    case 'reflector':
      return [
        stop(around(30), 0, about),
        stop(
          around(50),
          240,
          `Each glider that goes in sends ${claim.outputs > 1 ? 'two' : 'one'} out, and nothing is used up.`,
        ),
      ]
    case 'puffer': {
      const cycles = Math.ceil(400 / claim.period)
      const text = `It repeats every ${claim.period} generations, and what it leaves behind grows for ever.`
      return [
        first,
        stop(expand(along(cycles * claim.dx, cycles * claim.dy), 20n), cycles * claim.period, text),
      ]
    }
    case 'highway':
      return [
        first,
        stop(rect(-40, -40, 80, 80), Math.floor(claim.from / 2), 'For a long time its path has no order.'),
        stop(
          rect(-70, -70, 140, 140),
          claim.from + 15 * claim.period,
          `Then it repeats ${claim.period} steps for ever.`,
        ),
      ]
    default:
      return [first]
  }
}
