import { CLASSICS } from './classics.ts'
import { CONSTRUCTIONS } from './constructions.ts'
import type { LibraryEntry } from './entry.ts'
import { OTHER_RULES } from './other-rules.ts'

export { CATEGORIES, type LibraryEntry } from './entry.ts'

/** In the order of `CATEGORIES`. */
export const LIBRARY: readonly LibraryEntry[] = [...CLASSICS, ...CONSTRUCTIONS, ...OTHER_RULES]

/** A large construction that Simmer opens but does not ship. */
export interface FamousPattern extends Pick<LibraryEntry, 'name' | 'about' | 'discoverer'> {
  /** Its file in the download from `GOLLY_URL`. */
  readonly gollyPath: string
  /** Its page on LifeWiki. */
  readonly url: string
}

export const GOLLY_URL = 'https://golly.sourceforge.io'

export const FAMOUS_ELSEWHERE: readonly FamousPattern[] = [
  {
    name: 'Turing machine',
    about: 'A whole computer made of glider streams, with a program and a tape.',
    discoverer: 'Paul Rendell, 2000',
    gollyPath: 'Patterns/Life/Signal-Circuitry/Turing-Machine-3-state.rle',
    url: 'https://conwaylife.com/wiki/Turing_machine',
  },
  {
    name: 'Metapixel galaxy',
    about:
      'Life inside Life: each giant cell is a machine 2,048 cells wide that takes 35,328 generations a step.',
    discoverer: 'Brice Due, 2006',
    gollyPath: 'Patterns/HashLife/metapixel-galaxy.mc.gz',
    url: 'https://conwaylife.com/wiki/OTCA_metapixel',
  },
  {
    name: 'Breeder',
    about: 'A fleet of puffers that builds glider guns as it flies, and so grows ever faster.',
    discoverer: 'Bill Gosper',
    gollyPath: 'Patterns/Life/Breeders/breeder.lif',
    url: 'https://conwaylife.com/wiki/Breeder_1',
  },
]
