// The parts of the interface that load on demand, as the rest of it sees them. register.ts says where each comes from.
import type { Pattern } from '../../core/pattern.ts'
import type { Rect } from '../../core/rect.ts'
import type { Point } from '../../view/camera.ts'

export interface Feature {
  readonly element: HTMLElement
  /** Called each time it is opened or closed. */
  setShown?(shown: boolean): void
}

export interface LibraryFeature extends Feature {
  addZip(zip: File): Promise<void>
  addFolders(entries: readonly FileSystemEntry[]): Promise<void>
  addFiles(files: readonly [path: string, file: File][]): void
}

export interface LabFeature extends Feature {
  /** Says what the object at a point is. */
  identify(point: Point): Promise<void>
}

export interface EditorFeature extends Feature {
  readonly selected: Rect | null
  /** Lets a pattern hover over the board until it is placed. */
  float(pattern: Pattern): void
}

export type Sheets = Record<'help' | 'about' | 'share' | 'benchmark', Feature> & {
  library: LibraryFeature
  lab: LabFeature
}
