// What the readers share: the notes and cells of a pattern that is being read.
import { CellsBuilder } from '../../core/cells-builder.ts'
import { type Cells, measure, TILE, translate } from '../../core/cells.ts'
import { CapacityError, IncompleteError, prefaced } from '../../core/errors.ts'
import { clipToGrid } from '../../core/move-to-world.ts'
import { formatCount } from '../../core/numbers.ts'
import { type Pattern, WALL, withoutMarks } from '../../core/pattern.ts'
import { type Rect, rect, union } from '../../core/rect.ts'
import { type FindRule, LIFE, parseWorld, type World } from '../../core/rule.ts'
import { cleanNote, type Line, lineError, lineNumber } from '../files/text.ts'
import {
  formatMib,
  MAX_CELL_BYTES,
  MAX_COMMENTS,
  MAX_DIGITS,
  MAX_LISTED_CELLS,
  MAX_RLE_SIDE,
} from '../limits.ts'
import { limitNotes } from '../notes.ts'
import { annotatedBy, withHistory } from '../rules/built-in.ts'
import { CAVEATS } from './caveats.ts'
import { TABLE_NOTICE } from './embedded-table.ts'
import { applyScript } from './script-cells.ts'
import { readScriptNotes } from './script-notes.ts'
import { OWN_BRACKETS, VIEWER_BRACKETS } from './script.ts'

/** A rule takes far longer to read than a line of cells. */
const MAX_RULE_LINES = 20
const LONG_RUN = 4096
const SUPER_STATES = 26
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
  readonly findRule: FindRule
  /** Reads what there is of a file that is known to be incomplete, and warns. */
  readonly lenient?: boolean
}

/** A pattern being read from `text`. Methods take the offset in it to blame for a fault. */
export class Draft {
  world: World = { rule: LIFE, grid: null }
  generation = 0n
  position: [bigint, bigint] | null = null
  /** The cells are given row by row from a top-left corner, as in RLE and plaintext. */
  hasRows = false
  name = ''
  author = ''
  private readonly comments: string[] = []
  private readonly caveats = new Set<string>()
  private isSuper = false
  private hasScript = false
  private builder: CellsBuilder | null = null
  private population = 0
  private ruleLines = 0
  /** A few bytes of long runs can ask for any amount of work, so they are weighed first and made last. */
  private readonly longRuns: { x: number; y: number; length: number; state: number; offset: number }[] = []
  private longRunBytes = 0

  constructor(
    readonly text: string,
    private readonly reading: Reading,
  ) {}

  /** How many states the file's cells may be in. */
  get writtenStates(): number {
    return this.isSuper ? SUPER_STATES : this.world.rule.states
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
    // A Super pattern is read as a History one, whose walls are the same.
    const find: FindRule = (name) => {
      const found = this.reading.findRule(name)
      const base = found ? undefined : annotatedBy(name, 'super')
      this.isSuper = base !== undefined
      return base ? withHistory(base) : found
    }
    try {
      this.isSuper = false
      this.world = parseWorld(spelling, find)
    } catch (error) {
      throw prefaced(`Line ${lineNumber(this.text, offset)}:`, error)
    }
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
    // A script may change the cells, so all of it is kept until it has been read.
    this.hasScript ||= [VIEWER_BRACKETS, OWN_BRACKETS].some(([open]) => comment.includes(open))
    const isWanted = this.hasScript || this.comments.length < MAX_COMMENTS
    if (isWanted && comment.trim() !== '' && comment.trim() !== TABLE_NOTICE) this.comments.push(comment)
  }

  /** Refuses a file that is known to lack some of its pattern, unless the reading is lenient. */
  incomplete(reason: string): void {
    if (!this.reading.lenient) throw new IncompleteError(reason)
    this.warn(reason)
  }

  /** A draft for some cells inside this file's script. */
  forSnippet(text: string): Draft {
    return Object.assign(new Draft(text, this.reading), { world: this.world, isSuper: this.isSuper })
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
    return written > WALL && this.isSuper ? written & 1 : written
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

  /** The pattern, with the runs that were added or with `tree`, moved to `position`. Only RLE has a way to `readCells` of a script. */
  finish(tree = this.buildRuns(), readCells?: (rle: string) => Cells): Pattern {
    const { world, generation } = this
    const script = this.hasScript
      ? applyScript(this.comments, tree, readCells)
      : { cells: tree, comments: this.comments }
    if (script.unfollowed)
      this.incomplete(
        `The file’s script changes cells with ${script.unfollowed}, which Simmer does not follow.`,
      )
    const placed = translate(script.cells, ...(this.position ?? [0n, 0n]))
    const cells = clipToGrid(placed, world)
    if (cells !== placed) this.warn(CAVEATS.clipped)
    const scripted = this.hasScript
      ? readScriptNotes(script.comments, { box: this.boxAround(tree), generation })
      : undefined
    const { notes, isWhole } = scripted?.notes
      ? limitNotes(scripted.notes)
      : { notes: undefined, isWhole: true }
    if (!isWhole) this.warn(CAVEATS.notesCut)
    const warnings = [...this.caveats]
    const comments = [
      ...(scripted ?? script).comments.map(cleanNote).filter(Boolean).slice(0, MAX_COMMENTS),
      ...warnings,
    ]
    const [name, author] = [cleanNote(this.name), cleanNote(this.author)]
    const pattern = {
      ...world,
      cells,
      generation,
      ...(name && { name }),
      ...(author && { author }),
      ...(notes && { notes }),
      ...(comments.length > 0 && { comments }),
      ...(warnings.length > 0 && { warnings }),
    }
    return this.isSuper ? withoutMarks(pattern) : pattern
  }

  /** The box that a script measures from. In a picture of rows, that includes any blank ones at the top and left. */
  private boxAround(tree: Cells): Rect {
    const { bounds } = measure(tree)
    const box = !bounds ? rect(0, 0, 0, 0) : this.hasRows ? union(bounds, rect(0, 0, 1, 1)) : bounds
    const [x, y] = this.position ?? [0n, 0n]
    return { ...box, x: box.x + x, y: box.y + y }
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
