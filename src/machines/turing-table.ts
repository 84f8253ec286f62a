// A Turing machine with two symbols, in bbchallenge.org's text format.
import { CapacityError, InputError, quote } from '../core/errors.ts'

export const STATE_NAMES = 'ABCDE'
const MAX_TAPE = 32
const DEFAULT_TAPE = '00000000'

/** What to do in a state on reading a symbol. `next` is null to halt afterwards. */
export interface Transition {
  readonly writes: 0 | 1
  readonly moves: -1 | 1
  readonly next: number | null
}

/** For each state, the transitions on reading 0 and 1. Null halts at once. */
export type TuringTable = readonly (readonly (Transition | null)[])[]

export interface TuringSpec {
  readonly table: string
  readonly tape?: string
  /** By default the middle of the tape. */
  readonly head?: string | number
}

export function parseTable(text: string): TuringTable {
  const states = text.slice(0, 1000).replace(/\s/g, '').toUpperCase().split('_')
  if (states.length > STATE_NAMES.length)
    throw new CapacityError(`The table has too many states: the limit is ${STATE_NAMES.length}.`)
  const names = STATE_NAMES.slice(0, states.length)
  return states.map((triples, state) => {
    if (triples.length !== 6)
      throw new InputError(
        `State ${names[state]} of the table is ${quote(triples)}, and must be two triples, such as 1RB0LA. States are parted by “_”.`,
      )
    return [0, 1].map((read) => {
      const triple = triples.slice(3 * read, 3 * read + 3)
      const fail = (cause: string): never => {
        throw new InputError(
          `In state ${names[state]}, the triple for reading ${read} is ${quote(triple)}, but ${cause}.`,
        )
      }
      if (triple === '---') return null
      if (!'01'.includes(triple[0])) fail('it must write 0 or 1')
      if (!'LR'.includes(triple[1])) fail('it must move L or R')
      if (!`${names}Z`.includes(triple[2]))
        fail(`its next state must be ${Array.from(names).join(', ')} or Z`)
      return {
        writes: triple[0] === '1' ? 1 : 0,
        moves: triple[1] === 'L' ? -1 : 1,
        next: triple[2] === 'Z' ? null : names.indexOf(triple[2]),
      }
    })
  })
}

export function parseTape({ tape: given = DEFAULT_TAPE, head: at }: TuringSpec): {
  tape: string
  head: number
} {
  const tape = given.replace(/\s/g, '')
  if (tape.length > MAX_TAPE) throw new CapacityError(`The tape is too long: the limit is ${MAX_TAPE} cells.`)
  if (tape === '') throw new InputError('The tape needs at least one cell, such as 0.')
  const fault = tape.search(/[^01]/)
  if (fault >= 0)
    throw new InputError(`Cell ${fault} of the tape is ${quote(tape[fault])}, and must be 0 or 1.`)
  const head = String(at ?? tape.length >> 1).trim()
  if (!/^\d+$/.test(head) || Number(head) >= tape.length)
    throw new InputError(
      `The head cannot be at ${quote(head)}: the tape’s cells are 0 to ${tape.length - 1}.`,
    )
  return { tape, head: Number(head) }
}

export function spellTransition(transition: Transition | null): string {
  if (!transition) return '---'
  return `${transition.writes}${transition.moves < 0 ? 'L' : 'R'}${STATE_NAMES[transition.next ?? -1] ?? 'Z'}`
}

export const spellTable = (table: TuringTable): string =>
  table.map((pair) => pair.map(spellTransition).join('')).join('_')

/** A machine's first comment gives its table after this, so that the page knows it for one wherever it comes from. */
export const TABLE_COMMENT = 'Turing machine: '
