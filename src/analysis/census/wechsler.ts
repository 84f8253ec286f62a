import { boundsOf, moved, type Orientation, oriented } from '../tiles/shape.ts'
import type { Points } from '../tiles/tiles.ts'
import type { ObjectKind } from './report.ts'

const STRIP_HEIGHT = 5
const LONGEST_GAP = 39
const PREFIXES: Record<ObjectKind, string> = { 'still life': 'xs', oscillator: 'xp', spaceship: 'xq' }

/** Cells that start at (0, 0), in the extended Wechsler format: what follows the underscore of an apgcode. */
function encode(points: Points): string {
  const { width, height } = boundsOf(points)
  const strips = Array.from({ length: Math.ceil(height / STRIP_HEIGHT) }, () => Array<number>(width).fill(0))
  for (let i = 0; i < points.length; i += 2) {
    strips[Math.floor(points[i + 1] / STRIP_HEIGHT)][points[i]] |= 1 << (points[i + 1] % STRIP_HEIGHT)
  }
  const gaps = new RegExp(`0{2,${LONGEST_GAP}}`, 'g')
  const spell = (columns: number[]): string =>
    columns
      .map((column) => column.toString(32))
      .join('')
      .replace(/0+$/, '')
      .replace(gaps, ({ length }) =>
        length === 2 ? 'w' : length === 3 ? 'x' : `y${(length - 4).toString(36)}`,
      )
  return strips.map(spell).join('z')
}

/** The shortest code over all phases and orientations, ties going to the first in ASCII order, and its cells. */
export function canonicalForm(
  phases: Points[],
  orientations: Orientation[],
): { code: string; points: Points } {
  const forms = phases.flatMap((phase) =>
    orientations.map((orientation) => {
      const turned = oriented(phase, orientation)
      const { x, y } = boundsOf(turned)
      const points = moved(turned, -x, -y)
      return { code: encode(points), points }
    }),
  )
  return forms.reduce((best, form) =>
    form.code.length < best.code.length || (form.code.length === best.code.length && form.code < best.code)
      ? form
      : best,
  )
}

/** An object's whole code, and the cells that it spells. */
export function apgcodeOf(
  kind: ObjectKind,
  phases: Points[],
  orientations: Orientation[],
): { apgcode: string; specimen: Points } {
  const { code, points } = canonicalForm(phases, orientations)
  const size = kind === 'still life' ? points.length / 2 : phases.length
  return { apgcode: `${PREFIXES[kind]}${size}_${code}`, specimen: points }
}
