import type { Rule } from '../core/rule.ts'
import { fillsSpace } from '../core/rules/background.ts'

/** Above this speed blinkers are steadied. A table that fills empty space may invert the whole board, and gets no faster flicker than is safe. */
const [STEADY_SPEED, SAFE_FLICKER] = [20, 3]
/** From this speed on, even generations alone are enough for a picture in every frame. */
const EVEN_SPEED = 120
/** Further than any engine gets in a frame. */
const ENDLESS = 2n ** 200n
/** A device that cannot keep up carries over at most this much time, so that it does not race once it can. */
const MAX_DEBT_SECONDS = 0.25
/** A longer wait between frames, as in a hidden tab, is not made up for. */
const MAX_FRAME_SECONDS = 1
/** From this speed on, frames take whole deep passes of 8 generations, since a change of depth wakes every sleeping tile. */
const DEEP_SPEED = 240
const RATE_WINDOW_MS = 2000

/** Which generations may be shown: any, only even ones, or odd and even ones by turns. */
export type Rhythm = 'free' | 'even' | 'alternating'

export function rhythmFor(rule: Rule, speed: number): Rhythm {
  if (fillsSpace(rule)) return speed > SAFE_FLICKER ? 'even' : 'free'
  return speed >= EVEN_SPEED ? 'even' : speed > STEADY_SPEED ? 'alternating' : 'free'
}

/** Turns a speed into generations, by the time that passed and not by frames, and measures the rate achieved. */
export class Clock {
  private owed = 0
  private lastMs: number | null = null
  private marks: { ms: number; done: number }[] = []

  /** Generations a second over the last moments, or null before that is known. */
  get rate(): number | null {
    const [first, last] = [this.marks.at(0), this.marks.at(-1)]
    return first && last && last.ms - first.ms > 300
      ? (1000 * (last.done - first.done)) / (last.ms - first.ms)
      : null
  }

  /** Time starts again from the next frame. */
  restart(): void {
    this.owed = 0
    this.lastMs = null
    this.marks = []
  }

  /** The generation that should be on screen now. */
  target(generation: bigint, speed: number, nowMs: number, rhythm: Rhythm): bigint {
    if (speed === Infinity) return generation + ENDLESS - (generation % 2n)
    const seconds = Math.min(MAX_FRAME_SECONDS, (nowMs - (this.lastMs ?? nowMs)) / 1000)
    this.owed = Math.min(this.owed, Math.max(2, speed * MAX_DEBT_SECONDS)) + speed * seconds
    this.lastMs = nowMs
    const due = generation + BigInt(Math.floor(this.owed))
    if (rhythm === 'free') return due
    if (rhythm === 'alternating') return due - ((due - generation + 1n) % 2n)
    // Strides grow with the speed, since kernels and HashLife both do best in powers of two.
    const stride = speed < DEEP_SPEED ? 2n : 2n ** BigInt(Math.max(3, Math.floor(Math.log2(speed / 100))))
    return due - (due % stride)
  }

  advanced(generations: bigint, nowMs: number): void {
    this.owed = Math.max(0, this.owed - Number(generations))
    this.marks.push({ ms: nowMs, done: (this.marks.at(-1)?.done ?? 0) + Number(generations) })
    while (this.marks.length > 2 && nowMs - this.marks[1].ms > RATE_WINDOW_MS) this.marks.shift()
  }
}
