// The parts of the interface that load on demand, as the rest of it sees them. ../features.ts says where each comes from.
import type { Pattern } from '../../core/pattern.ts'
import type { Rect } from '../../core/rect.ts'
import type { TuringSpec } from '../../machines/turing-table.ts'
import type { Reading } from '../../workers/files.ts'
import type { Point } from '../../view/camera.ts'

export interface Feature {
  readonly element: HTMLElement
  /** Called each time it is opened or closed. */
  setShown?(shown: boolean): void
}

/** A pattern or rule file that the user has added to the library. */
export interface CollectedFile extends Pick<Reading, 'tableBeside'> {
  readonly path: string
  /** In bytes, which is known without reading it. */
  readonly size: () => Promise<number>
  readonly read: () => Promise<Uint8Array>
}

export interface LibraryFeature extends Feature {
  add(files: readonly CollectedFile[]): Promise<void>
  addFolders(entries: readonly FileSystemEntry[]): Promise<void>
  /** Files that the user chose together, or with `isFolder` all that a folder holds. */
  addFiles(files: readonly File[], isFolder?: boolean): Promise<void>
}

export interface LabFeature extends Feature {
  /** Counts the objects on the board. */
  takeCensus(): Promise<void>
  /** Says what the object at a point is. */
  identify(point: Point): Promise<void>
}

export interface TwinFeature extends Feature {
  /** Starts a twin from a cell near the middle of the view that makes a difference. */
  start(): Promise<void>
  /** Starts one from the cell at a point. */
  flip(point: Point): Promise<void>
}

/** Each of these starts a soup under another rule. */
export interface RulesFeature extends Feature {
  next(): Promise<void>
  random(): Promise<void>
  mutate(): Promise<void>
}

export interface EditorFeature extends Feature {
  readonly selected: Rect | null
  choose(tool: 'hand'): void
  /** Lets a pattern hover over the board until it is placed. */
  float(pattern: Pattern): void
}

export interface MachinesFeature extends Feature {
  /** Fills in the boxes for a Turing machine. */
  editTuring(spec: TuringSpec): void
}

export type Sheets = Record<'help' | 'about' | 'share' | 'benchmark' | 'looks' | 'scenes', Feature> & {
  machines: MachinesFeature
  rules: RulesFeature
  library: LibraryFeature
  lab: LabFeature
}

export type Guides = Record<'lesson' | 'notes' | 'challenges' | 'machine' | 'dive', Feature> & {
  twin: TwinFeature
}
