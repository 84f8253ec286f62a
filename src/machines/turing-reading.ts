// What a Turing machine's probes say.
import { InputError } from '../core/errors.ts'
import type { Notes } from '../core/notes.ts'
import { parseTable, spellTable, STATE_NAMES, TABLE_COMMENT, type TuringTable } from './turing-table.ts'

export interface TuringReading {
  readonly tape: string
  readonly head: number
  /** Null once it has halted. */
  readonly state: number | null
}

/** A file's comment may have been edited into anything, and counts only as Simmer spells it. */
function tableIn(text: string): TuringTable | undefined {
  try {
    const table = parseTable(text)
    return spellTable(table) === text ? table : undefined
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
}

/** The table of a board that is one of Simmer's Turing machines, wherever it comes from. */
export function turingTableOf({
  comments,
  notes,
}: {
  comments?: readonly string[]
  notes?: Notes
}): TuringTable | undefined {
  const text = comments?.find((line) => line.startsWith(TABLE_COMMENT))?.slice(TABLE_COMMENT.length)
  const isMachine = notes?.delay && notes.lamps.some(({ name }) => name === 'head0')
  return isMachine && text ? tableIn(text) : undefined
}

/** Null in the middle of a step, while the head or the state is in two places or none. */
export function readTuring(probes: ReadonlyMap<string, boolean>): TuringReading | null {
  const named = (kind: string): [string, boolean][] =>
    [...probes].flatMap(([name, isOn]) => (name.startsWith(kind) ? [[name.slice(kind.length), isOn]] : []))
  const [heads, states] = ['head', 'state'].map((kind) =>
    named(kind).flatMap(([name, isOn]) => (isOn ? name : [])),
  )
  if (heads.length !== 1 || states.length !== Number(!probes.get('halted'))) return null
  const tape = named('tape').map(([, isOn]) => Number(isOn))
  return {
    tape: tape.join(''),
    head: Number(heads[0]),
    state: states.length > 0 ? STATE_NAMES.indexOf(states[0]) : null,
  }
}
