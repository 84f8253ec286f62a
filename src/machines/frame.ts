import type { Node } from './lattice.ts'

/** A metapixel's square, in pitches. */
export class Frame {
  constructor(
    readonly x: number,
    readonly y: number,
    readonly side: number,
  ) {}

  /** Where a node is, in sides from the corner. */
  placeOf({ column, row }: Node): [x: number, y: number] {
    return [(column - row - this.x) / this.side, (column + row - this.y) / this.side]
  }

  /** The same place in the metapixel so many across and down. */
  shift<T extends Node>(node: T, x: number, y: number): T {
    return {
      ...node,
      column: node.column + ((x + y) * this.side) / 2,
      row: node.row + ((y - x) * this.side) / 2,
    }
  }

  /** The same place in a metapixel whose corner is the origin. */
  atOrigin({ column, row }: Node): Node {
    return { column: column - (this.x + this.y) / 2, row: row - (this.y - this.x) / 2 }
  }

  fold(node: Node): Node {
    const [x, y] = this.placeOf(node)
    return this.shift(node, -Math.floor(x), -Math.floor(y))
  }

  /** Whether a node is at least some pitches inside. */
  holds(node: Node, margin: number): boolean {
    return this.placeOf(node).every((along) => Math.min(along, 1 - along) * this.side >= margin)
  }
}
