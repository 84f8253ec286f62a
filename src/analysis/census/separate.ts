import { NEIGHBOURS, SELF } from '../../core/rules/neighbourhood.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { AROUND } from '../tiles/shape.ts'
import type { Points } from '../tiles/tiles.ts'

/** A pattern that repeats when left alone, moved by (dx, dy) after each period. There is a phase for each generation. */
export interface Cycle {
  readonly phases: Points[]
  readonly dx: number
  readonly dy: number
}

/** A cell's live neighbours in one phase: the number of each, and its bit in the neighbourhood. */
type Neighbours = { cell: number; bit: number }[]

const keyOf = (x: number, y: number): number => y * 2 ** 16 + x

/**
 * Splits a cycle's first phase into the parts that would evolve the same apart.
 *
 * The live cells of every phase are numbered and then joined: to the cells they touch, to the cells they come from,
 * and to any that stop a birth which their own part would cause.
 */
export function separate(rule: LifeLikeRule, { phases, dx, dy }: Cycle): Points[] {
  const parents: number[] = []
  const partOf = (start: number): number => {
    let cell = start
    while (parents[cell] !== cell) cell = parents[cell] = parents[parents[cell]]
    return cell
  }
  const join = (cell: number, neighbours: Neighbours): void => {
    for (const neighbour of neighbours) parents[partOf(neighbour.cell)] = partOf(cell)
  }
  const numbers = phases.map((points) => {
    const byPlace = new Map<number, number>()
    for (let i = 0; i < points.length; i += 2) {
      byPlace.set(keyOf(points[i], points[i + 1]), parents.push(parents.length) - 1)
    }
    return byPlace
  })

  const emptyPlaces: Neighbours[] = []
  numbers.forEach((now, phase) => {
    const last = phase === phases.length - 1
    neighbourhoods(rule, now).forEach((neighbours, key) => {
      const next = last ? numbers[0].get(key - keyOf(dx, dy)) : numbers[phase + 1].get(key)
      const cell = next ?? now.get(key)
      if (cell === undefined) emptyPlaces.push(neighbours)
      else join(cell, neighbours)
    })
  })

  for (;;) {
    const conflicts = emptyPlaces.flatMap((neighbours) => {
      const views = new Map<number, number>()
      for (const { cell, bit } of neighbours) views.set(partOf(cell), (views.get(partOf(cell)) ?? 0) | bit)
      return [...views.values()].some((view) => rule.table[view]) ? [{ neighbours, parts: views.size }] : []
    })
    if (conflicts.length === 0) break
    // Between two parts there is no choice. Joining those first often shows that a third is not needed.
    const forced = conflicts.filter(({ parts }) => parts === 2)
    for (const { neighbours } of forced.length > 0 ? forced : conflicts) join(neighbours[0].cell, neighbours)
  }

  const parts = new Map<number, Points>()
  for (let i = 0; i < phases[0].length; i += 2) {
    const part = parts.get(partOf(i / 2)) ?? []
    part.push(phases[0][i], phases[0][i + 1])
    parts.set(partOf(i / 2), part)
  }
  return [...parts.values()]
}

function neighbourhoods(rule: LifeLikeRule, cells: Map<number, number>): Map<number, Neighbours> {
  const byPlace = new Map<number, Neighbours>()
  cells.forEach((cell, key) => {
    for (let i = 0; i < 9; i++) {
      const bit = 256 >> i
      if ((bit & (NEIGHBOURS[rule.neighbourhood] | SELF)) === 0) continue
      const viewer = key - keyOf(AROUND[2 * i], AROUND[2 * i + 1])
      const neighbours = byPlace.get(viewer) ?? []
      neighbours.push({ cell, bit })
      byPlace.set(viewer, neighbours)
    }
  })
  return byPlace
}

/** The dead cells that touch some live ones. */
export function haloOf(rule: LifeLikeRule, points: Points): Points {
  const seen = new Set<number>()
  for (let i = 0; i < points.length; i += 2) seen.add(keyOf(points[i], points[i + 1]))
  const halo: Points = []
  for (let i = 0; i < points.length; i += 2) {
    for (let j = 0; j < 9; j++) {
      const [x, y] = [points[i] + AROUND[2 * j], points[i + 1] + AROUND[2 * j + 1]]
      if (!(NEIGHBOURS[rule.neighbourhood] & (256 >> j)) || seen.has(keyOf(x, y))) continue
      seen.add(keyOf(x, y))
      halo.push(x, y)
    }
  }
  return halo
}
