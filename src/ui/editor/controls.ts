import type { Reshaping } from './placing.ts'
import type { Selection } from './selection.ts'

export type ToolName = 'pencil' | 'eraser' | 'select' | 'hand'
export type EditorState = 'idle' | 'selected' | 'floating'

/** The editor, as its keys and buttons see it. */
export interface EditorControls {
  readonly tool: ToolName
  readonly state: EditorState
  readonly selection: Selection
  /** Coordinates, sizes and offsets, as one line. */
  readonly measures: string
  choose(tool: ToolName): void
  blank(): Promise<void>
  selectAll(): Promise<void>
  makeStart(): Promise<void>
  /** Goes through the outcomes that aiming offers. */
  pickNext(): void
  paste(): Promise<void>
  place(): Promise<void>
  /** Rotates or flips what is floating or selected. */
  reshape(alter: Reshaping, turns?: boolean): Promise<void>
  /** Takes what is floating or selected one generation on, and leaves the rest of the board as it is. */
  step(): Promise<void>
  /** Drops the selection and anything floating. */
  letGo(): void
  /** The keyboard's click. With no cursor showing, it only shows one. */
  useAtCursor(): void
}
