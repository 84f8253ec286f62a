import { effect, signal } from '@preact/signals-core'
import { CapacityError } from '../../core/errors.ts'
import { type Label, type Lamp, NO_NOTES, type Notes, type Stop, type Switch } from '../../core/notes.ts'
import { formatCount } from '../../core/numbers.ts'
import { contains, expand, type Place, type Rect, rect } from '../../core/rect.ts'
import { periodicYield } from '../../core/time.ts'
import { MAX_NOTES } from '../../formats/limits.ts'
import { boxOf } from '../../session/switches.ts'
import { watch } from '../../session/watch.ts'
import type { App } from '../app/app.ts'
import { clearCells } from './clear-area.ts'
import type { Kind, NotesState, Selection } from './state.ts'
import { visit } from './tour.ts'

type Note = Label | Stop | Switch | Lamp

/** What a press on the board adds. */
export type Tool = Exclude<Kind, 'stops'>

/** A lamp of this side always holds some of a Gosper gun's stream. */
const LAMP_SIDE = 8n

export const textOf = (note: Note): string => ('text' in note ? note.text : note.name)

/** Adds, changes and deletes notes. Each change is a command, so it can be undone, and is saved at once. */
export class NoteEditor {
  readonly tool = signal<Tool>('labels')
  private readonly app: App
  /** What the last command was for. Another for the same purpose is undone with it. */
  private purpose: unknown

  constructor(private readonly state: NotesState) {
    const { app, selection } = state
    this.app = app
    // Undo, or another board, may take the selected note away.
    effect(() => {
      if (!app.session.isBusy && selection.value && !this.selected) selection.value = null
    })
    watch(
      () => app.session.undoStack.value.redo,
      (redo) => redo.length > 0 && (this.purpose = undefined),
    )
  }

  get selected(): Note | undefined {
    const chosen = this.state.selection.value
    return chosen ? this.state.notes.value[chosen.kind].at(chosen.index) : undefined
  }

  /** A label that is left with no text is deleted. */
  select(chosen: Selection | null): void {
    const [left, note] = [this.state.selection.value, this.selected]
    const isBlank = left?.kind === 'labels' && note !== undefined && textOf(note).trim() === ''
    const movesUp = isBlank && chosen?.kind === 'labels' && chosen.index > left.index
    if (isBlank) this.change('labels', (all) => all.filter((each) => each !== note), left)
    this.state.selection.value = movesUp ? { ...chosen, index: chosen.index - 1 } : chosen
  }

  /** Brings the selected note into view. */
  reveal(): void {
    const { app, selected: note } = this
    if (!note) return
    if ('generation' in note) return app.attempt(() => visit(app, note))
    const box = 'cells' in note ? boxOf(note) : 'box' in note ? note.box : rect(note.x, note.y, 1, 1)
    if (!contains(clearCells(app), box)) app.navigator.glide({ ...app.camera, x: box.x, y: box.y })
  }

  addLabel({ x, y }: Place): void {
    this.add('labels', { x, y, text: 'Label' })
  }

  /** A stop for the view and the generation on screen. */
  addStop(): void {
    this.add('stops', { ...this.present(), text: '' })
  }

  addLamp(box: Rect): void {
    const { length } = this.state.notes.value.lamps
    this.add('lamps', { box, name: length === 0 ? 'Out' : `Out ${length + 1}` })
  }

  /** Uses the tool at a cell. */
  async addAt(cell: Place): Promise<void> {
    if (this.tool.value === 'labels') return this.addLabel(cell)
    if (this.tool.value === 'lamps')
      return this.addLamp(rect(cell.x - LAMP_SIDE / 2n, cell.y - LAMP_SIDE / 2n, LAMP_SIDE, LAMP_SIDE))
    const { session } = this.app
    const { findSwitch, SWITCH_SURROUNDINGS } = await import('../../analysis/find-switch.ts')
    const { pattern, document } = await session.read(expand(rect(cell.x, cell.y, 1, 1), SWITCH_SURROUNDINGS))
    const found = await session.jobs.run('Finding a safe moment', (job) =>
      findSwitch(pattern, cell, { signal: job.signal, onProgress: periodicYield() }),
    )
    const name = String.fromCharCode(65 + (this.state.notes.value.switches.length % 26))
    if (session.timeline.origin === document.origin) this.add('switches', { ...found, name })
  }

  setText(text: string): void {
    this.update((note) =>
      'text' in note ? { ...note, text } : { ...note, name: text.replaceAll('\n', ' ') },
    )
  }

  setDescription(text: string, purpose: unknown): void {
    const description = { comments: text.trim() === '' ? undefined : text.split('\n') }
    this.app.attempt(() =>
      this.app.session.dispatch({ type: 'describe', description, continues: this.continues(purpose) }),
    )
  }

  /** Moves the selected label or lamp. A switch is where its cells are. */
  moveBy(dx: bigint, dy: bigint, purpose?: unknown): void {
    const moved = <T extends Place>(place: T): T => ({ ...place, x: place.x + dx, y: place.y + dy })
    if (this.state.selection.value?.kind === 'switches') return
    this.update(
      (note) => ('box' in note ? { ...note, box: moved(note.box) } : 'x' in note ? moved(note) : note),
      purpose,
    )
  }

  /** Gives the selected stop the view and the generation on screen. */
  retake(): void {
    const present = this.present()
    this.update((stop) => ({ ...stop, ...present }), {})
  }

  /** Swaps the selected switch's on and off. */
  invert(): void {
    this.update((note) => ('cells' in note ? { ...note, isOnWhenPlaced: !note.isOnWhenPlaced } : note), {})
  }

  /** Swaps the selected note with the one before it. */
  moveEarlier(): void {
    const { kind, index } = this.state.selection.value!
    this.change(kind, (all) => all.toSpliced(index - 1, 2, all[index], all[index - 1]), {})
    this.state.selection.value = { kind, index: index - 1 }
  }

  remove(): void {
    const { kind, index } = this.state.selection.value!
    this.state.selection.value = null
    this.change(kind, (all) => all.toSpliced(index, 1), {})
  }

  private present(): Omit<Stop, 'text'> {
    return { box: clearCells(this.app), generation: this.app.session.generation }
  }

  private add(kind: Kind, note: Note): void {
    this.select(null)
    const index = (this.app.session.destination.notes ?? NO_NOTES)[kind].length
    if (index >= MAX_NOTES[kind])
      throw new CapacityError(`A board can have at most ${formatCount(MAX_NOTES[kind])} ${kind}.`)
    const chosen = { kind, index }
    this.change(kind, (all) => [...all, note], chosen)
    this.state.selection.value = chosen
  }

  /** By default, all that is typed or nudged while a note stays selected is one step to undo. */
  private update(alter: (note: Note) => Note, purpose?: unknown): void {
    const chosen = this.state.selection.value
    if (chosen)
      this.change(
        chosen.kind,
        (all) => all.map((note, i) => (i === chosen.index ? alter(note) : note)),
        purpose ?? chosen,
      )
  }

  private change(kind: Kind, alter: (all: readonly Note[]) => Note[], purpose: unknown): void {
    const { session } = this.app
    const before = (session.isTemporary ? session.timeline : session.destination).notes ?? NO_NOTES
    const notes: Notes = { ...before, [kind]: alter(before[kind]) }
    const isEmpty = Object.values(notes).every((value) => Array.isArray(value) && value.length === 0)
    const description = { notes: isEmpty ? undefined : notes }
    this.app.attempt(() =>
      session.dispatch({ type: 'describe', description, continues: this.continues(purpose) }),
    )
  }

  private continues(purpose: unknown): boolean {
    const last = this.purpose
    this.purpose = purpose
    return purpose === last
  }
}
