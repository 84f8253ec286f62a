import { type Field, STRIDE } from '../../engines/cpu/field.ts'
import { cellsAfter, type Placed } from '../census/identify.ts'
import { type Course, courseOf, lastMeeting } from '../settling/flight.ts'
import type { AshReader } from './ash-reader.ts'

const GLIDER_CELLS = 5
/** A glider's way is checked in legs of this many generations. */
export const LEG = 32
/** It is put back if there are cells this near its next leg, since they may spread. */
const WARNING = 24

/** A ship, and its course, as they were at a generation. */
interface EscapedShip {
  readonly ship: Placed
  readonly course: Course
  readonly generation: number
}

/**
 * Gliders in open space. Stepping them would be a third of all the work, so they are taken off the field until they
 * come near something, and their way is only checked for cells.
 */
export class EscapedShips {
  private all: EscapedShip[] = []
  private checked = 0

  constructor(
    private readonly field: Field,
    private readonly reader: AshReader,
  ) {}

  get population(): number {
    return GLIDER_CELLS * this.all.length
  }

  /** As they are now. */
  get ships(): Placed[] {
    return this.all.map(({ ship: { form, x, y }, generation }) => {
      const laps = (this.field.generation - generation) / STRIDE
      return { form, x: x + laps * form.dx, y: y + laps * form.dy }
    })
  }

  /** Whether they have kept clear of the field's cells since this was last asked, which must be within a `LEG`. */
  haveKeptClear(): boolean {
    const since = this.checked
    this.checked = this.field.generation
    for (const escaped of this.all) if (!this.isClear(escaped, since, 0)) return false
    return true
  }

  /** Takes any new ones, and puts back those that are near something. Call it just after `haveKeptClear`. */
  review(): void {
    const { field } = this
    const { generation } = field
    field.takeLoners(GLIDER_CELLS, (cells) => {
      const ship = this.reader.objectsIn(cells)?.[0]
      if (ship?.form.kind !== 'spaceship' || ship.form.period !== STRIDE) return false
      const course = courseOf(ship)
      // Two that are both off the field could never show that they meet.
      return (
        this.ships.every((other) => lastMeeting(course, courseOf(other)) < 0) &&
        this.all.push({ ship, course, generation }) > 0
      )
    })
    const returning = this.all.filter((escaped) => !this.isClear(escaped, generation, WARNING))
    if (returning.length > 0) this.all = this.all.filter((escaped) => !returning.includes(escaped))
    for (const escaped of returning) field.add(cellsAfter(escaped.ship, generation - escaped.generation))
  }

  /** Whether the leg that begins at a generation has had no cells within a margin of it since then. */
  private isClear(
    { course: { x, y, width, height, vx, vy }, generation }: EscapedShip,
    start: number,
    margin: number,
  ): boolean {
    const left = x + vx * (start - generation) + Math.min(0, vx * LEG) - margin
    const top = y + vy * (start - generation) + Math.min(0, vy * LEG) - margin
    return this.field.hasBeenEmpty(
      left,
      top,
      width + Math.abs(vx * LEG) + 2 * margin,
      height + Math.abs(vy * LEG) + 2 * margin,
      start,
    )
  }
}
