/** How the smallest squares are stored and stepped. A leaf is given by where its record starts in `words`. */
export interface Leaves {
  /** A leaf is 2^level cells a side. */
  readonly level: number
  /** Writes the square in the middle of four leaves, after from one generation to half a leaf's side. */
  step(
    words: Int32Array,
    nw: number,
    ne: number,
    sw: number,
    se: number,
    to: number,
    generations: number,
  ): void
  /** The same with no generations. */
  middle(words: Int32Array, nw: number, ne: number, sw: number, se: number, to: number): void
  /** Writes the leaf whose corner is at (x, y) in a tile. The tile's words are laid out as in `Cells`. */
  fromTile(tile: Uint32Array, x: number, y: number, words: Int32Array, to: number): void
  /** Adds a leaf's cells to a tile. */
  toTile(words: Int32Array, at: number, tile: Uint32Array, x: number, y: number): void
  /** A bit for each cell of a row that is not empty. */
  occupiedRow(words: Int32Array, at: number, row: number): number
  /** A word of a record, with every bit set of each cell that is not empty. */
  occupiedBits(word: number): number
  /** The cells that are not empty in a word of a record. */
  count(word: number): number
  /** The lowest state other than 0 in a square of a leaf that is not empty. */
  lowestState(words: Int32Array, at: number, x: number, y: number, side: number): number
}
