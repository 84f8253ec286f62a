// What a board's author says about its cells. Notes never change a run: a switch and a lamp are only views of real cells.
import type { Place, Rect } from './rect.ts'

export interface Label extends Place {
  readonly text: string
  /** In pixels a cell. Where labels would overlap, the one that is nearest to its own zoom shows. Of equals, the first does. */
  readonly zoom?: number
}

/** One step of a tour: where to look, when, and a sentence about it. */
export interface Stop {
  readonly box: Rect
  readonly generation: bigint
  readonly text: string
}

/** Some still cells, such as an eater, that one tap places or removes. */
export interface Switch {
  readonly name: string
  readonly cells: readonly Place[]
  /** An eater that blocks an input is on when it is removed. */
  readonly isOnWhenPlaced: boolean
  /** It is safe to change at the generations that leave the remainder `phase` when divided by `period`. */
  readonly period: number
  readonly phase: number
}

/** It is lit while its box holds a live cell. */
export interface Lamp {
  readonly name: string
  readonly box: Rect
}

/** How the author wants the board to be played. */
export interface Cues {
  /** The cell in the middle of the first view, and that view's pixels a cell. */
  readonly camera?: Place & { readonly zoom: number }
  /** Generations a second. */
  readonly speed?: number
  readonly autostart?: boolean
  /** The generations at which play begins, pauses, and goes back to the start. */
  readonly startAt?: bigint
  readonly pauseAt?: bigint
  readonly loopAt?: bigint
}

export interface Notes extends Cues {
  readonly labels: readonly Label[]
  readonly stops: readonly Stop[]
  readonly switches: readonly Switch[]
  readonly lamps: readonly Lamp[]
  /** The generations that the lamps need to answer a change of the switches, or the start. */
  readonly delay?: number
}

export const NO_NOTES: Notes = { labels: [], stops: [], switches: [], lamps: [] }

/** The notes of a pattern whose cells have been moved. */
export function translateNotes(notes: Notes, dx: bigint, dy: bigint): Notes {
  const move = <T extends Place>(place: T): T => ({ ...place, x: place.x + dx, y: place.y + dy })
  const moveBox = <T extends Lamp | Stop>(note: T): T => ({ ...note, box: move(note.box) })
  return {
    ...notes,
    ...(notes.camera && { camera: move(notes.camera) }),
    labels: notes.labels.map(move),
    stops: notes.stops.map(moveBox),
    switches: notes.switches.map((each) => ({ ...each, cells: each.cells.map(move) })),
    lamps: notes.lamps.map(moveBox),
  }
}
