// What a board's author says about its cells. Notes never change a run: a switch and a lamp are only views of real cells.
import type { Place, Rect } from './rect.ts'

export interface Label extends Place {
  readonly text: string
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

export interface Notes {
  readonly labels: readonly Label[]
  readonly stops: readonly Stop[]
  readonly switches: readonly Switch[]
  readonly lamps: readonly Lamp[]
  /** The generations that the lamps need to answer a change of the switches, or the start. */
  readonly delay?: number
}
