// What is on each node of the lattice, and how the streams run from one to the next.
import { type Direction, isAlongRow, type Node, NODE_SLOTS, nodeAfter } from './lattice.ts'
import { portsOf, type TileName } from './tile.ts'
import { TILES } from './tiles.ts'

/** A stream as it comes into a node. */
export interface Port extends Node {
  readonly way: Direction
}

/** Says whether a stream is on, as an index into a machine's levels. */
export type Signal = number

/** A tile, or up to two streams that fly straight through. */
export interface Site extends Node {
  tile?: TileName
  /** What comes in, by its way. */
  readonly signals: Partial<Record<Direction, Signal>>
}

export function portAfter(node: Node, way: Direction, steps = 1): Port {
  return { ...nodeAfter(node, way, steps), way }
}

/** The slots from coming into a node to coming into the next, by one of a tile's outputs. */
export function slotsThrough(tile: TileName | undefined, output = 0): number {
  return NODE_SLOTS + (tile ? TILES[tile]!.lags[output] : 0)
}

export class Layout {
  readonly sites = new Map<number, Site>()

  /** If it repeats, `fold` gives the node that stands for each. */
  constructor(private readonly fold = (node: Node): Node => node) {}

  at(node: Node): Site | undefined {
    return this.sites.get(this.keyOf(node))
  }

  /** Whether a stream could fly straight through. An eater stands short of the middle of its node, so it can be crossed. */
  isOpen(port: Port): boolean {
    const site = this.at(port)
    const isTaken = (way: string): boolean => isAlongRow(way as Direction) === isAlongRow(port.way)
    return (
      !site || ((!site.tile || site.tile.startsWith('eater')) && !Object.keys(site.signals).some(isTaken))
    )
  }

  /** Lays a stream through some nodes, and gives the port after them. */
  run(from: Port, length: number, signal: Signal): Port {
    for (let i = 0; i < length; i++) {
      const port = portAfter(from, from.way, i)
      if (!this.isOpen(port)) throw new Error(`Two streams meet at ${port.column}, ${port.row}.`)
      this.siteFor(port).signals[port.way] = signal
    }
    return portAfter(from, from.way, length)
  }

  /** Puts a tile on an empty node, with the signal for each of its inputs. Gives the port after each output. */
  place(node: Node, tile: TileName, ...signals: Signal[]): Port[] {
    if (this.at(node)) throw new Error(`There is no room for “${tile}” at ${node.column}, ${node.row}.`)
    const [site, { inputs, outputs }] = [this.siteFor(node), portsOf(tile)]
    site.tile = tile
    inputs.forEach((way, i) => (site.signals[way] = signals[i]))
    return outputs.map((way) => portAfter(node, way))
  }

  /** Lays a stream from corner to corner, and gives the port at the last. They are a row, a column, a row… or the other way round. */
  follow(from: Port, corners: readonly number[], signalAt: (node: Node) => Signal): Port {
    let port = from
    for (const [i, corner] of corners.entries()) {
      const axis = isAlongRow(from.way) === (i % 2 === 0) ? 'column' : 'row'
      const ways = axis === 'column' ? (['west', 'east'] as const) : (['north', 'south'] as const)
      if (i > 0) port = this.turn(port, ways[Number(corner > port[axis])], signalAt(port))
      for (let steps = Math.abs(corner - port[axis]); steps > 0; steps--)
        port = this.run(port, 1, signalAt(port))
    }
    return port
  }

  turn(port: Port, way: Direction, signal: Signal): Port {
    return this.place(port, `turn ${port.way} ${way}`, signal)[0]
  }

  end(port: Port, signal: Signal): void {
    this.place(port, `eater ${port.way}`, signal)
  }

  /** The first and last column and row that have anything. */
  extent(): [first: Node, last: Node] {
    const [first, last] = [Infinity, -Infinity].map((far) => ({ column: far, row: far }))
    for (const site of this.sites.values()) {
      for (const axis of ['column', 'row'] as const) {
        first[axis] = Math.min(first[axis], site[axis])
        last[axis] = Math.max(last[axis], site[axis])
      }
    }
    return [first, last]
  }

  private keyOf(node: Node): number {
    const { column, row } = this.fold(node)
    return column * 2 ** 14 + row
  }

  private siteFor(node: Node): Site {
    const key = this.keyOf(node)
    const { column, row } = this.fold(node)
    return this.sites.get(key) ?? this.sites.set(key, { column, row, signals: {} }).get(key)!
  }
}
