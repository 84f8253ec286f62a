import { CLASSICS } from './classics.ts'
import { CONSTRUCTIONS } from './constructions.ts'
import { CATEGORIES, type LibraryEntry } from './entry.ts'
import { OTHER_RULES } from './other-rules.ts'
import { PARTS } from './parts.ts'

/** In the order of `CATEGORIES`. */
export const LIBRARY: readonly LibraryEntry[] = CATEGORIES.flatMap((category) =>
  [...CLASSICS, ...PARTS, ...CONSTRUCTIONS, ...OTHER_RULES].filter((entry) => entry.category === category),
)

/** What a newcomer should see first, in order. */
export const HIGHLIGHTS: readonly string[] = [
  'Gosper glider gun',
  'Turing machine',
  'Life in Life',
  'Puffer train',
  'AND gate',
  'Space rake',
  'Snark',
  'Kok’s galaxy',
  'Copperhead',
  'R-pentomino',
  'Pulsar',
  'Two clocks, two diodes',
  'Glider',
]

export function entryNamed(name: string): LibraryEntry {
  return LIBRARY.find((entry) => entry.name === name)!
}
