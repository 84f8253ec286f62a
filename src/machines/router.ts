// Finds a way for a stream between two ports, past all that is laid already.
import { DIRECTIONS, isAlongRow, type Node, turned } from './lattice.ts'
import { type Layout, type Port, portAfter, type Signal } from './layout.ts'

/** A turn is three reflectors, so it counts as this many nodes of flight. */
const TURN_COST = 12

const keyOf = ({ column, row, way }: Port): number => 4 * (column * 2 ** 14 + row) + DIRECTIONS.indexOf(way)

/** The cheapest ports from `from` to `to`, both included, on nodes that are allowed. It is an A* search. */
function search(layout: Layout, from: Port, to: Port, isAllowed: (port: Port) => boolean): Port[] | null {
  interface Step {
    readonly port: Port
    readonly cost: number
    readonly before?: Step
  }
  const [byEstimate, seen]: [(Step[] | undefined)[], Set<number>] = [[[{ port: from, cost: 0 }]], new Set()]
  for (const steps of byEstimate) {
    for (let step = steps?.pop(); step; step = steps!.pop()) {
      const { port } = step
      if (keyOf(port) === keyOf(to)) {
        const path = [port]
        for (let at = step.before; at; at = at.before) path.push(at.port)
        return path.reverse()
      }
      if (seen.has(keyOf(port)) || !isAllowed(port) || !layout.isOpen(port)) continue
      seen.add(keyOf(port))
      for (const quarters of layout.at(port) ? [0] : [1, -1, 0]) {
        const [next, cost] = [
          portAfter(port, turned(port.way, quarters)),
          step.cost + (quarters ? TURN_COST : 1),
        ]
        const estimate = cost + Math.abs(next.column - to.column) + Math.abs(next.row - to.row)
        ;(byEstimate[estimate] ??= []).push({ port: next, cost, before: step })
      }
    }
  }
  return null
}

/** Lays a stream that comes in at `from` so that it comes in at `to`. False if there is no way, and the layout is then spoilt. */
export function route(
  layout: Layout,
  [from, to]: readonly [Port, Port],
  isAllowed: (port: Port) => boolean,
  signalAt: (node: Node) => Signal,
): boolean {
  const path = search(layout, from, to, isAllowed)
  // In a layout that repeats, a path may meet its own copy.
  const lay = (port: Port, i: number): boolean => {
    const { way } = path![i + 1]
    const isTurn = isAlongRow(way) !== isAlongRow(port.way)
    if (isTurn ? layout.at(port) : !layout.isOpen(port)) return false
    if (isTurn) layout.turn(port, way, signalAt(port))
    else layout.run(port, 1, signalAt(port))
    return true
  }
  return path?.slice(0, -1).every(lay) ?? false
}
