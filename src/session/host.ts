// What a session is given. Only its lifetime is needed, so it runs in Node as it does on the page.
import type { EngineHost } from '../engines/catalogue.ts'
import type { Rhythm } from './clock.ts'
import { Run } from './run.ts'

export interface Host {
  /** The session frees everything when this aborts. */
  readonly lifetime: AbortSignal
  /** How engines are made at present. A run is kept for the next board only while the `key` stays the same. */
  readonly engines?: () => EngineHost & { readonly key?: unknown }
  readonly display?: Display
  /** The memory for rewinding. */
  readonly checkpointBytes?: number
  /** The longest side of a square board that may have a twin. */
  readonly maxTwinSide?: number
  /** Takes an error that no caller was waiting for. */
  readonly onError?: (error: unknown) => void
}

/** What happened to a board since it was last drawn: another took its place, generations passed, or only edits were made. */
export type Change = 'replaced' | 'advanced' | 'still'

/** How far a frame of playing should go. */
export interface Goal {
  readonly generation: bigint
  readonly rhythm: Rhythm
  readonly speed: number
}

/** Whatever shows a session's board, and gives it the time. */
export interface Display {
  /** About how long a picture takes. */
  readonly drawMs: number
  now(): number
  /** Out of sight, playing waits for frames that do not come. */
  isVisible(): boolean
  nextFrame(): Promise<void>
  show(run: Run): void
  /** Notes that the board has changed. */
  invalidate(change: Change): void
  /** Draws it now. */
  flush(): Promise<void>
  /** One frame's steps and its picture. */
  play(run: Run, goal: Goal): Promise<void>
  /** Playing has stopped, or its clock has started again. */
  reset(isRunning: boolean): void
  /** Replaces a device that has broken down, and says whether it had to. The engines on it are then gone. */
  recover(): Promise<boolean>
  /** Whether an error is a breakdown that `recover` puts right. */
  isDeviceFault(error: unknown): boolean
}

const FRAME_MS = 16

export const NO_DISPLAY: Display = {
  drawMs: 0,
  now: () => performance.now(),
  nextFrame: () => new Promise((resolve) => setTimeout(resolve, FRAME_MS)),
  isVisible: () => false,
  show() {},
  invalidate() {},
  async flush() {},
  play: (run, { generation }) => run.advance(generation, FRAME_MS),
  reset() {},
  recover: async () => false,
  isDeviceFault: () => false,
}
