import { measure, translate } from '../../src/core/cells.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { step } from '../support/cells.ts'

/** The cells with their bounding box at the origin, for comparing with files that carry no position. */
export function atOrigin(cells) {
  const { bounds } = measure(cells)
  return bounds ? translate(cells, -bounds.x, -bounds.y) : cells
}

/** The snapshot that a pattern reaches on one of Simmer's engines. */
export async function runSimmer(kind, pattern, generations) {
  const engine = await buildEngine(pattern, kind)
  await engine.load(pattern)
  await step(engine, generations)
  return engine.read()
}
