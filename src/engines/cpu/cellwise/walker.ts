import type { DecisionTree } from '../../../core/rules/table.ts'

/** Steps a rectangle of byte cells, whose top-left one is at `corner`. Returns whether that changed any cell of `to`. */
export type Walker = (
  from: Uint8Array,
  to: Uint8Array,
  corner: number,
  width: number,
  height: number,
) => boolean

/** `stride` is the bytes from one row to the next. */
export function walkerFor({ order, nodes, root }: DecisionTree, stride: number): Walker {
  const offsets = Int32Array.from(order, (cell) => (Math.floor(cell / 3) - 1) * stride + (cell % 3) - 1)
  // A tree asks about 3, 5, 7 or 9 cells.
  const [a, b, c] = offsets
  return (from, to, corner, width, height) => {
    let changes = 0
    for (let row = corner; row < corner + height * stride; row += stride) {
      for (let at = row; at < row + width; at++) {
        let node = nodes[nodes[nodes[root + from[at + a]] + from[at + b]] + from[at + c]]
        for (let i = 3; i < offsets.length; i += 2)
          node = nodes[nodes[node + from[at + offsets[i]]] + from[at + offsets[i + 1]]]
        changes |= to[at] ^ node
        to[at] = node
      }
    }
    return changes !== 0
  }
}
