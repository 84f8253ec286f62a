// Recognises the library's eaters and reflectors, however they are turned and in any phase.
import { measure } from '../../core/cells.ts'
import { LIFE } from '../../core/rule.ts'
import { patternFor } from '../../library/entry.ts'
import { PARTS } from '../../library/parts.ts'
import { boundsOf, moved, oriented, shapeKey, symmetriesOf } from '../tiles/shape.ts'
import { loadTiles, type Points } from '../tiles/tiles.ts'
import { asGlider, evolved, GLIDER, type Glider, shifted } from './gliders.ts'

/** A glider that a part takes in cleanly, as it does any that is a multiple of `period` generations behind. */
export interface Input extends Glider {
  readonly period: number
}

let known: Map<string | null, Input[]> | undefined

export function inputsOf(points: Points): Input[] {
  const box = boundsOf(points)
  const inputs = (known ??= listInputs()).get(shapeKey(points, box)) ?? []
  return inputs.map((input) => ({ ...input, ...shifted(input, box.x, box.y) }))
}

/** By the shape of the part, and measured from the corner of its box. */
function listInputs(): Map<string | null, Input[]> {
  const found = new Map<string | null, Input[]>()
  for (const entry of PARTS) {
    const { claim } = entry
    if (claim.kind !== 'eater' && claim.kind !== 'reflector') continue
    const { cells } = patternFor(entry)
    const points = loadTiles({ rule: LIFE, grid: null }, cells, measure(cells).bounds!).points()
    const period = claim.kind === 'reflector' ? claim.period : 1
    for (let phase = 0; phase < period; phase++) {
      const [part, ...gliders] = [points, ...claim.inputs.map(([x, y]) => moved(GLIDER, x, y))].map((each) =>
        evolved(each, phase),
      )
      for (const orientation of symmetriesOf(LIFE)) {
        const turned = oriented(part, orientation)
        const box = boundsOf(turned)
        const inputs = gliders.map((glider) =>
          asGlider(moved(oriented(glider, orientation), -box.x, -box.y), 0)!,
        )
        const key = shapeKey(turned, box)
        found.set(key, [...(found.get(key) ?? []), ...inputs.map((input) => ({ ...input, period }))])
      }
    }
  }
  return found
}
