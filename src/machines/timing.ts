// How long a change takes to get from one place in a layout to all the others.
import { isAlongRow, type Node, NODE_SLOTS } from './lattice.ts'
import { Layout, type Port, portAfter, type Site, slotsThrough } from './layout.ts'
import { portsOf } from './tile.ts'

/** The first and last slots at which something may change. */
export type Interval = readonly [earliest: number, latest: number]

const NEVER: Interval = [Infinity, -Infinity]
const WAYS = { east: 0, south: 1, west: 2, north: 3 }
const keyOf = ({ column, row, way }: Port): number => 4 * (column * 2 ** 14 + row) + WAYS[way]
const spanning = (a: Interval, [earliest, latest]: Interval): Interval => [
  Math.min(a[0], earliest),
  Math.max(a[1], latest),
]

/** Where a change at a port goes next, and how many slots that takes. */
function successors({ tile }: Site, port: Port): [Port, number][] {
  const ports = tile && portsOf(tile)
  return ports && port.way === ports.inputs[0]
    ? ports.outputs.map((way, i) => [portAfter(port, way), slotsThrough(tile, i)])
    : [[portAfter(port, port.way), NODE_SLOTS]]
}

export class Arrivals {
  /** When the last change is over. */
  latest = 0
  private readonly alongRows = new Map<Site, Interval>()

  /** Follows changes from some ports. One goes no further than a port that `stops` it, and must meet no loop. */
  constructor(
    private readonly layout: Layout,
    sources: readonly (readonly [Port, Interval])[],
    stops: (port: Port, site: Site) => boolean = () => false,
  ) {
    interface Vertex {
      readonly port: Port
      next: [Vertex, number][]
      waiting: number
      times: Interval
    }
    const vertices = new Map<number, Vertex>(
      sources.map(([port, times]) => [keyOf(port), { port, next: [], waiting: 0, times }]),
    )
    const vertexAt = (port: Port): Vertex => {
      const vertex = vertices.get(keyOf(port)) ?? { port, next: [], waiting: 0, times: NEVER }
      vertices.set(keyOf(port), vertex)
      vertex.waiting++
      return vertex
    }
    for (const vertex of vertices.values()) {
      const site = layout.at(vertex.port)
      if (site && !stops(vertex.port, site))
        vertex.next = successors(site, vertex.port).map(([port, slots]) => [vertexAt(port), slots])
    }
    const ready = [...vertices.values()].filter(({ waiting }) => waiting === 0)
    for (const { port, times, next } of ready) {
      const site = layout.at(port)
      if (site && isAlongRow(port.way)) this.alongRows.set(site, spanning(this.at(port), times))
      this.latest = Math.max(this.latest, times[1] + NODE_SLOTS)
      for (const [vertex, slots] of next) {
        vertex.times = spanning(vertex.times, [times[0] + slots, times[1] + slots])
        if (--vertex.waiting === 0) ready.push(vertex)
      }
    }
    if (ready.length < vertices.size) throw new Error('A change goes round a loop.')
  }

  /** When the stream along a node's row may change. In a layout that repeats, that is for all its copies. */
  at(node: Node): Interval {
    return this.alongRows.get(this.layout.at(node)!) ?? NEVER
  }
}
