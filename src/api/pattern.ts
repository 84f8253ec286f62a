// The package's view of a pattern. How cells are stored stays private, so that it can change.
import { CellsBuilder } from '../core/cells-builder.ts'
import { forEachCell, measure, NO_CELLS } from '../core/cells.ts'
import { CapacityError, InputError, quote } from '../core/errors.ts'
import type { Edges } from '../core/grid.ts'
import { moveToWorld, type WorldOptions } from '../core/move-to-world.ts'
import type { Pattern as StoredPattern } from '../core/pattern.ts'
import { type Box, contains, type Rect, rect } from '../core/rect.ts'
import { boardAround, describeEdges, LIFE } from '../core/rule.ts'
import {
  DEFAULT_SOUP,
  soupOf,
  type SoupOptions,
  type SoupSettings,
  withOptions,
  worldOf,
} from '../core/settings.ts'
import { type Document, patternDocument, soupDocument } from '../document/document.ts'
import { soupCells } from '../core/soup.ts'
import { periodicYield } from '../core/time.ts'
import { boardOf } from '../engines/replay.ts'
import { writePattern } from '../formats/patterns/write.ts'
import { readDocument } from '../formats/read.ts'
import { withNamedRule } from '../formats/rules/find.ts'

/** Cells, with the rule and board that they live under. A pattern never changes. */
export interface Pattern {
  readonly name: string | null
  readonly author: string | null
  readonly comments: readonly string[]
  /** Each is centred on the cell at x and y. */
  readonly labels: readonly { readonly x: bigint; readonly y: bigint; readonly text: string }[]
  /** What the reader had to say about the file. */
  readonly warnings: readonly string[]
  /** In Golly's spelling, without the grid suffix. */
  readonly rule: string
  readonly edges: Edges
  /** The board's size. A side that is unlimited is null. */
  readonly width: number | null
  readonly height: number | null
  readonly generation: bigint
  /** Live and dying cells. */
  readonly population: bigint
  /** The smallest rectangle around the cells, or null if there are none. */
  readonly bounds: Rect | null
  /**
   * Visits each live (state 1) or dying (state 2 and up) cell in `window`, in no set order.
   * x and y are measured from the top-left cell of `window`, which defaults to `bounds`.
   */
  forEachCell(visit: (x: number, y: number, state: number) => void, window?: Box<number | bigint>): void
}

/** How far from the origin `CellsBuilder` can place a cell. */
const MAX_COORDINATE = 2 ** 50

const stored = new WeakMap<Pattern, StoredPattern>()

export function wrapPattern(source: StoredPattern): Pattern {
  const { cells, rule, generation, name = null, author = null, comments = [], warnings = [] } = source
  const { population, bounds } = measure(cells)
  const pattern = Object.freeze<Pattern>({
    name,
    author,
    comments: Object.freeze([...comments]),
    labels: Object.freeze(
      (source.notes?.labels ?? []).map(({ x, y, text }) => Object.freeze({ x, y, text })),
    ),
    warnings: Object.freeze([...warnings]),
    rule: rule.name,
    ...describeEdges(source),
    generation,
    population,
    bounds: bounds && Object.freeze({ ...bounds }),
    forEachCell(visit, window = bounds ?? undefined) {
      if (window) forEachCell(cells, exactWindow(window), visit)
    },
  })
  stored.set(pattern, source)
  return pattern
}

export function unwrapPattern(pattern: Pattern): StoredPattern {
  const source = stored.get(pattern)
  if (source) return source
  throw new InputError(
    'That is not a pattern. Use one from soup(), fromCells(), await parse() or await engine.read().',
  )
}

function exactWindow({ x, y, width, height }: Box<number | bigint>): Rect {
  if (![x, y, width, height].every((value) => typeof value === 'bigint' || Number.isInteger(value))) {
    throw new InputError('A window needs x, y, width and height, each a whole number.')
  }
  if (width > Number.MAX_SAFE_INTEGER || height > Number.MAX_SAFE_INTEGER) {
    throw new CapacityError(
      'The cells are too far apart to number exactly. Give a window of under 2^53 cells a side.',
    )
  }
  return rect(x, y, width, height)
}

export interface ParseOptions extends WorldOptions {
  /** Opens what there is of a file that would be refused as incomplete. */
  lenient?: boolean
}

/** Reads a pattern in any format that Simmer opens. `options` put it under another rule or on another board. */
export async function parse(data: string | Uint8Array, options: ParseOptions = {}): Promise<Pattern> {
  const choice = withNamedRule(options)
  const doc = await readDocument(data, { ruleFiles: async () => options.table, lenient: options.lenient })
  return wrapPattern(moveToWorld(await boardOf(doc, { onProgress: periodicYield() }), choice))
}

/** The text of a pattern file: RLE, plaintext or macrocell. */
export function write(pattern: Pattern, format: 'rle' | 'cells' | 'mc' = 'rle'): string {
  return new TextDecoder().decode(writePattern(unwrapPattern(pattern), format))
}

/** Random cells: the same ones that the page and the command make from these options. */
export function soup(options: SoupOptions = {}): Pattern {
  const settings = withOptions(DEFAULT_SOUP, withNamedRule(options))
  const pattern = wrapPattern({ ...worldOf(settings), cells: soupCells(soupOf(settings)), generation: 0n })
  if (settings.sparks > 0) sparkingSoups.set(pattern, settings)
  return pattern
}

const sparkingSoups = new WeakMap<Pattern, SoupSettings>()

/** What to run for a pattern. Sparks fall where a soup's seed decides, so its cells alone would not do. */
export function documentFor(pattern: Pattern): Document {
  const settings = sparkingSoups.get(pattern)
  return settings ? soupDocument(settings) : patternDocument(unwrapPattern(pattern))
}

/** A pattern with a live cell at each [x, y]. It is Life on the unbounded plane unless `options` say otherwise. */
export function fromCells(cells: Iterable<readonly [number, number]>, options: WorldOptions = {}): Pattern {
  const builder = new CellsBuilder()
  for (const [x, y] of cells) {
    if (![x, y].every((value) => Number.isInteger(value) && Math.abs(value) <= MAX_COORDINATE)) {
      throw new InputError(
        `The cell ${quote(`${x}, ${y}`)} is not valid: x and y are whole numbers within ±2^50.`,
      )
    }
    builder.add(x, y)
  }
  const empty = moveToWorld(
    { rule: LIFE, grid: null, cells: NO_CELLS, generation: 0n },
    withNamedRule(options),
  )
  const pattern = wrapPattern({ ...empty, cells: builder.finish() })
  const board = pattern.bounds && boardAround(empty, pattern.bounds)
  if (!board || !pattern.bounds || contains(board, pattern.bounds)) return pattern
  throw new InputError(
    `Some cells lie outside the ${board.width}×${board.height} board, whose top-left cell is (${board.x}, ${board.y}).`,
  )
}
