// What the readers share: the notes and cells of a pattern that is being read.
import { CAVEATS, openingWarnings } from './caveats.ts'
import { CellsBuilder } from '../../core/cells-builder.ts'
import { type Cells, measure, TILE, translate } from '../../core/cells.ts'
import { CapacityError, prefaced } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import type { Pattern } from '../../core/pattern.ts'
import { contains } from '../../core/rect.ts'
import { crop } from '../../core/reshape.ts'
import { boardAround, type FindTable, LIFE, parseWorld, tableNamedIn, type World } from '../../core/rule.ts'
import { formatMib, MAX_CELL_BYTES, MAX_DIGITS, MAX_LISTED_CELLS, MAX_RLE_SIDE } from '../limits.ts'
import { cleanNote, type Line, lineError, lineNumber } from '../files/text.ts'
import { builtInTable, HISTORY_STATES, WALL } from '../rules/built-in.ts'

const MAX_COMMENTS = 2000
/** A rule takes far longer to read than a line of cells. */
const MAX_RULE_LINES = 20
const LONG_RUN = 4096
/** The states of rules that are a two-state rule with annotations, in which odd states are alive. */
const ANNOTATED_STATES: Record<string, number> = { history: HISTORY_STATES, super: 26 }
const INTEGER = String.raw`[+-]?\d{1,${MAX_DIGITS}}`
const PAIR = new RegExp(String.raw`^(${INTEGER})(?:\s*,\s*|\s+)(${INTEGER})$`)

/** `#R 23/3` in either case, also with no space, and `#rule B3/S23`. */
const RULE_LINE = /^#r(?:ule(?:\s*[=:]\s*|\s+)(?=\S+$)|\s+|(?=[bs]?[\d/]))(.+)/i

/** Two integers, as in `-12 7` or `-12,7`. */
export function parsePair(text: string): [bigint, bigint] | null {
  const match = PAIR.exec(text)
  return match && [BigInt(match[1]), BigInt(match[2])]
}

export interface Reading {
  readonly findTable?: FindTable
  /** Keeps the marks and walls of a History pattern. Otherwise it is read as its live cells, under its two-state rule. */
  readonly keepsHistory?: boolean
}

/** A pattern being read from `text`. Methods take the offset in it to blame for a fault. */
export class Draft {
  readonly text: string
  world: World = { rule: LIFE, grid: null }
  generation = 0n
  position: [bigint, bigint] | null = null
  name = ''
  author = ''
  private readonly reading: Reading
  private readonly comments: string[] = []
  private readonly caveats = new Set<string>()
  private annotatedStates = 0
  private builder: CellsBuilder | null = null
  private population = 0
  private ruleLines = 0
  /** A few bytes of long runs can ask for any amount of work, so they are weighed first and made last. */
  private readonly longRuns: { x: number; y: number; length: number; state: number; offset: number }[] = []
  private longRunBytes = 0

  constructor(text: string, reading: Reading) {
    this.text = text
    this.reading = reading
  }

  /** How many states the file's cells may be in. */
  get writtenStates(): number {
    return this.annotatedStates || this.world.rule.states
  }

  fail(offset: number, fault: string): never {
    throw lineError(this.text, offset, fault)
  }

  tooLarge(offset: number, reason: string): never {
    throw lineError(this.text, offset, `makes the pattern too large: ${reason}`, CapacityError)
  }

  checkMemory(bytes: number, offset: number): void {
    if (bytes > MAX_CELL_BYTES)
      this.tooLarge(offset, `its cells need more than the limit of ${formatMib(MAX_CELL_BYTES)} of memory`)
  }

  setRule(spelling: string, offset: number): void {
    if (++this.ruleLines > MAX_RULE_LINES) this.fail(offset, 'gives the rule yet again')
    const { findTable, keepsHistory } = this.reading
    const [, base = '', kind = '', suffix = ''] =
      /^([^:]*?)(history|super)\s*(:.*)?$/i.exec(spelling.slice(0, 500)) ?? []
    // A name that only happens to end that way belongs to a rule table.
    const isAnnotated = kind !== '' && !(base && tableNamedIn(base))
    const isKept = keepsHistory && /history/i.test(kind)
    try {
      this.world = parseWorld(isAnnotated ? (base || LIFE.name) + suffix : spelling, findTable)
    } catch (error) {
      throw prefaced(`Line ${lineNumber(this.text, offset)}:`, error)
    }
    const { family, states } = this.world.rule
    if (isAnnotated && (family !== 'life-like' || states > 2))
      this.fail(
        offset,
        `adds ${kind} to a ${states > 2 ? 'Generations' : 'long-range'} rule, which Simmer does not run`,
      )
    if (isAnnotated && isKept) this.world = parseWorld(spelling, builtInTable)
    this.annotatedStates = isAnnotated && !isKept ? ANNOTATED_STATES[kind.toLowerCase()] : 0
  }

  setGeneration(written: string, offset: number): void {
    const digits = written.replaceAll(',', '')
    if (!/^\d+$/.test(digits) || digits.length > MAX_DIGITS)
      this.fail(offset, `has a generation that is not a whole number of at most ${MAX_DIGITS} digits`)
    this.generation = BigInt(digits)
  }

  /** Reads the `Pos=x,y Gen=n` of Golly's extended RLE. */
  setPlace({ text, offset }: Line): void {
    const [position, generation] = [/Pos\s*=\s*([^\s,]*,?\s*\S*)/i.exec(text), /Gen\s*=\s*(\S*)/i.exec(text)]
    if (position) this.position = parsePair(position[1]) ?? this.fail(offset, 'has a Pos that is not x,y')
    if (generation) this.setGeneration(generation[1], offset)
  }

  /** Reads a `#` line that comes before the cells, where it may give the rule. */
  readHashLine({ text, offset }: Line): void {
    const rule = RULE_LINE.exec(text)?.[1]
    if (rule) this.setRule(rule, offset)
    else this.addHashLine(text)
  }

  /** Keeps a `#N` name, a `#O` author, or any other `#` line as a comment. */
  addHashLine(line: string): void {
    if (/^#N\s/.test(line) && !this.name) this.name = line.slice(2)
    else if (/^#O\s/.test(line) && !this.author) this.author = line.slice(2)
    else this.addComment(line.replace(/^#(?:[CcDNO](?![a-z]))?/, ''))
  }

  addComment(comment: string): void {
    const note = this.comments.length < MAX_COMMENTS && cleanNote(comment)
    if (note) this.comments.push(note)
  }

  /** Notes that the pattern is not all that its file held. */
  warn(caveat: string): void {
    this.caveats.add(caveat)
  }

  /** The state that Simmer runs for a state in the file. */
  stateFor(written: number, offset: number): number {
    const [{ name }, limit] = [this.world.rule, this.writtenStates]
    if (written >= limit)
      this.fail(offset, `has a cell in state ${written}, but the rule ${name} has states 0 to ${limit - 1}`)
    if (this.annotatedStates === 0) return written
    if (written === WALL) this.warn(CAVEATS.walls)
    return written & 1
  }

  /** Sets `length` cells from (x, y) rightwards, within the stated limits. */
  addRun(x: number, y: number, length: number, state: number, offset: number): void {
    const builder = (this.builder ??= new CellsBuilder(this.world.rule.states))
    this.population += length
    if (this.population > MAX_LISTED_CELLS)
      this.tooLarge(offset, `it has more than the limit of ${formatCount(MAX_LISTED_CELLS)} live cells`)
    if (Math.abs(x) + length > MAX_RLE_SIDE || Math.abs(y) >= MAX_RLE_SIDE)
      this.tooLarge(offset, 'it is more than the limit of 2^48 cells across')
    if (length < LONG_RUN) {
      builder.add(x, y, length, state)
      return this.checkMemory(builder.bytes, offset)
    }
    // In a row of tiles that has no long run yet, each cell along it takes a column of 32 bits.
    if (Math.floor(y / TILE) !== Math.floor((this.longRuns.at(-1)?.y ?? NaN) / TILE))
      this.checkMemory((this.longRunBytes += length * 4), offset)
    this.longRuns.push({ x, y, length, state, offset })
  }

  /** For formats in which a file with no cells has lost them. */
  requireCells(offset: number): void {
    if (this.population === 0) this.fail(offset, 'starts a pattern that has no live cells')
  }

  /** The pattern, with the runs that were added or with `tree`, moved to `position`. */
  finish(tree = this.buildRuns()): Pattern {
    const { world, generation } = this
    const placed = translate(tree, ...(this.position ?? [0n, 0n]))
    const cells = clipToGrid(placed, world)
    if (cells !== placed) this.warn(CAVEATS.clipped)
    const comments = [...this.comments, ...this.caveats]
    const warnings = [...this.caveats, ...openingWarnings(world)]
    const [name, author] = [cleanNote(this.name), cleanNote(this.author)]
    return {
      ...world,
      cells,
      generation,
      ...(name && { name }),
      ...(author && { author }),
      ...(comments.length > 0 && { comments }),
      ...(warnings.length > 0 && { warnings }),
    }
  }

  buildRuns(): Cells {
    const builder = this.builder ?? new CellsBuilder(this.world.rule.states)
    for (const { x, y, length, state, offset } of this.longRuns) {
      for (let done = 0; done < length; done += LONG_RUN) {
        builder.add(x + done, y, Math.min(LONG_RUN, length - done), state)
        this.checkMemory(builder.bytes, offset)
      }
    }
    return builder.finish()
  }
}

/** Drops the cells outside a finite grid or a strip, as Golly does. */
export function clipToGrid(cells: Cells, world: World): Cells {
  const bounds = (world.grid ?? world.strip) && measure(cells).bounds
  const board = bounds && boardAround(world, bounds)
  return !board || contains(board, bounds) ? cells : crop(cells, board)
}
