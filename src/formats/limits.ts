// The stated limits on files. docs/formats.md lists them for users.
import { CapacityError } from '../core/errors.ts'

const MIB = 2 ** 20

/** The largest file that is read or written, and the most that a compressed one may unpack to. */
export const MAX_FILE_BYTES = 128 * MIB

/** A zip archive's size and its files, counting the zips inside it. */
export const MAX_ZIP_BYTES = 512 * MIB
export const MAX_ZIP_ENTRIES = 50_000

/** The most live cells in a format that lists them all, which is every format but macrocell. */
export const MAX_LISTED_CELLS = 2 ** 28

/** The most memory for the cells of one file. A full board of 32,768² fits. */
export const MAX_CELL_BYTES = 144 * MIB

/** The longest side of a pattern in a format that lists its cells. Doubles are exact well beyond it. */
export const MAX_RLE_SIDE = 2 ** 48

/** The tallest tree, whose root is 2^1000 cells a side, and the digits in a coordinate or generation. */
export const MAX_LEVEL = 1000
export const MAX_DIGITS = 308

/** A rule file, and the transitions of its table once bound variables and symmetries are written out. */
export const MAX_RULE_FILE_BYTES = 16 * MIB
export const MAX_TRANSITIONS = 2 ** 18

export function formatMib(bytes: number): string {
  return `${Math.ceil(bytes / MIB)} MiB`
}

/** Lets a caller refuse a file by its size, before reading it. */
export function checkFileSize(bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return
  throw new CapacityError(
    `The file is too large: it has ${formatMib(bytes)}, and the limit is ${formatMib(MAX_FILE_BYTES)}.`,
  )
}

export const MAX_COMMENTS = 2000

/** How many of each kind of note a board may have, and the characters in the text or name of each. */
export const MAX_NOTES = { labels: 2000, stops: 100, switches: 64, lamps: 2000 }
export const MAX_NOTE_TEXT = { labels: 200, stops: 1000, switches: 40, lamps: 40 }
/** The cells of one switch, and the longest side of the box around a switch or a lamp. */
export const MAX_SWITCH_CELLS = 200
export const MAX_NOTE_SIDE = 65_536

/** Delays are whole hundredths of a second, and browsers stretch any below two to ten. */
export const MAX_GIF_RATE = 50
