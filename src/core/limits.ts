// The stated limits that several parts of Simmer share. docs/limits.md lists them for users.

/** The longest side of a board, in cells. */
export const MAX_BOARD_SIDE = 65_536

/** The most cells on a board of the bit-packed CPU engine, and of the reference engine. */
export const MAX_CPU_CELLS = 2 ** 30
export const MAX_REFERENCE_CELLS = 2 ** 24

/** The most cells that a board under an unbounded pattern grows to. */
export const MAX_GROWING_CELLS = 2 ** 30

/** The most cells in a soup that is made on the CPU: a patch, a symmetric soup or an unbounded one. */
export const MAX_SHAPED_SOUP_CELLS = 2 ** 28

/** The most cells on a board that is run a second time to give a still its trails. */
export const MAX_REPLAYED_CELLS = 2 ** 28

/** On the page, a twin's board has at most this many cells, squared, since both boards are read for every picture. */
export const MAX_TWIN_SIDE = 4096
/** The side of the square in which a cell is sought for a twin to flip. */
export const SENSITIVE_SIDE = 128

/** A larger board's burn map is not made from a second run, and so shows only what the screen has seen. */
export const MAX_BURN_CELLS = 2 ** 26
