import { CellsBuilder } from '../core/cells-builder.ts'
import type { Cells } from '../core/cells.ts'
import { randomWords } from '../core/random.ts'

/** Discs of soup along a path, as a stir leaves them. A link holds these few numbers in place of the cells. */
export interface Splash {
  readonly kind: 'splash'
  readonly x: bigint
  readonly y: bigint
  /** The centres of the discs, in cells from (x, y). */
  readonly centres: readonly (readonly [number, number])[]
  readonly radius: number
  readonly density: number
  readonly seed: number
}

export const MAX_SPLASH_RADIUS = 400

/** These cells are part of the link format, and a test pins them. */
export function splashCells({ x, y, centres, radius, density, seed }: Splash): Cells {
  const [builder, random] = [new CellsBuilder(), randomWords(seed)]
  for (const [across, down] of centres) {
    for (let dy = -radius; dy <= radius; dy++) {
      const half = Math.round(Math.sqrt(radius * radius - dy * dy))
      for (let dx = -half; dx <= half; dx++)
        if (random() < density * 2 ** 32) builder.add(across + dx, down + dy)
    }
  }
  return builder.finish(x, y)
}
