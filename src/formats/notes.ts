// Makes the notes that a file or a link gives safe to show and to run.
import type { Notes, Switch } from '../core/notes.ts'
import type { Rect } from '../core/rect.ts'
import { cleanNote } from './files/text.ts'
import { MAX_NOTE_SIDE, MAX_NOTE_TEXT, MAX_NOTES, MAX_SWITCH_CELLS } from './limits.ts'

/** The widest view that a camera can have, in cells. */
const MAX_VIEW_SIDE = 2n ** 900n

function fits({ width, height }: Rect, maxSide: number | bigint): boolean {
  return [width, height].every((side) => side > 0n && side <= maxSide)
}

function isUsable({ cells, period }: Switch): boolean {
  const isNear = (a: bigint, b: bigint): boolean => Math.abs(Number(a - b)) < MAX_NOTE_SIDE
  return (
    period > 0 &&
    cells.length > 0 &&
    cells.length <= MAX_SWITCH_CELLS &&
    cells.every(({ x, y }) => isNear(x, cells[0].x) && isNear(y, cells[0].y))
  )
}

/** The notes within the stated limits, with harmless text. `isWhole` is false if any were dropped or cut short. */
export function limitNotes(notes: Notes): { notes: Notes; isWhole: boolean } {
  let isWhole = true
  const limit = <T>(
    kind: keyof typeof MAX_NOTES,
    all: readonly T[],
    field: keyof T,
    isValid: (note: T) => boolean = () => true,
  ): T[] => {
    const kept = all.filter(isValid).slice(0, MAX_NOTES[kind])
    isWhole &&= kept.length === all.length
    return kept.map((each) => {
      const text = String(each[field])
      isWhole &&= text.length <= MAX_NOTE_TEXT[kind]
      const lines = text.slice(0, MAX_NOTE_TEXT[kind]).split('\n').map(cleanNote)
      return { ...each, [field]: lines.join(field === 'name' ? ' ' : '\n').trim() }
    })
  }
  const limited = {
    ...notes,
    labels: limit('labels', notes.labels, 'text').filter(({ text }) => text !== ''),
    stops: limit('stops', notes.stops, 'text', ({ box }) => fits(box, MAX_VIEW_SIDE)),
    switches: limit('switches', notes.switches, 'name', isUsable),
    lamps: limit('lamps', notes.lamps, 'name', ({ box }) => fits(box, MAX_NOTE_SIDE)),
  }
  return { notes: limited, isWhole }
}
