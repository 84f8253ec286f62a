import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals-core'
import { NO_NOTES, type Notes } from '../../core/notes.ts'
import { CircuitWatcher } from '../../session/circuit-watcher.ts'
import type { App } from '../app/app.ts'
import { addStyles } from '../kit/dom.ts'
import styles from './notes.css?inline'

export type Kind = 'labels' | 'stops' | 'switches' | 'lamps'

/** A note, by its place in its list. */
export interface Selection {
  readonly kind: Kind
  readonly index: number
}

/** What the overlay and the bar share. */
export interface NotesState {
  readonly app: App
  readonly notes: ReadonlySignal<Notes>
  readonly circuit: CircuitWatcher
  readonly isEditing: Signal<boolean>
  readonly selection: Signal<Selection | null>
}

const states = new WeakMap<App, NotesState>()

export function notesStateOf(app: App): NotesState {
  if (!states.has(app)) {
    addStyles(app.root, 'notes', styles)
    states.set(app, {
      app,
      notes: computed(() => app.session.timeline.notes ?? NO_NOTES),
      circuit: new CircuitWatcher(app.session, app.lifetime),
      isEditing: signal(false),
      selection: signal(null),
    })
  }
  return states.get(app)!
}

/** Whether some notes need a bar. Labels and lamps are only looked at. */
export function hasControls({ stops, switches }: Notes): boolean {
  return stops.length + switches.length > 0
}
