// A 3×3 neighbourhood is a 9-bit number, in the order that MAP rules use.
export const [NW, N, NE, W, SELF, E, SW, S, SE] = [256, 128, 64, 32, 16, 8, 4, 2, 1]

export type Neighbourhood = 'moore' | 'hexagonal' | 'vonNeumann'

export const NEIGHBOURS: Record<Neighbourhood, number> = {
  moore: NW | N | NE | W | E | SW | S | SE,
  hexagonal: NW | N | W | E | S | SE,
  vonNeumann: N | W | E | S,
}

/** One arrangement for each Hensel letter, by neighbour count. */
const HENSEL: Record<string, number>[] = [
  {},
  { c: NE, e: N },
  { a: N | NE, c: NE | SE, e: N | E, i: N | S, k: N | SE, n: NE | SW },
  {
    a: N | NE | E,
    c: NE | SE | SW,
    e: N | E | S,
    i: NE | E | SE,
    j: N | E | SE,
    k: N | E | SW,
    n: N | NE | SE,
    q: N | NE | SW,
    r: N | NE | S,
    y: N | SE | SW,
  },
  {
    a: N | NE | E | SE,
    c: NE | SE | SW | NW,
    e: N | E | S | W,
    i: N | NE | SE | S,
    j: N | E | S | SW,
    k: N | E | SE | SW,
    n: NE | E | SE | SW,
    q: N | NE | E | SW,
    r: N | NE | E | S,
    t: N | SE | S | SW,
    w: NE | E | S | SW,
    y: N | NE | SE | SW,
    z: N | NE | S | SW,
  },
]

const HEXAGONAL: Record<string, number>[] = [
  {},
  {},
  { o: N | E, m: N | SE, p: N | S },
  { o: N | E | SE, m: N | E | S, p: N | SE | W },
]

/** The letters for a neighbour count, in the order they are written. */
export function lettersFor(count: number, neighbourhood: Neighbourhood = 'moore'): string[] {
  return Object.keys(
    neighbourhood === 'moore' ? HENSEL[Math.min(count, 8 - count)] : HEXAGONAL[Math.min(count, 6 - count)],
  )
}

/** Every rotation and reflection of the arrangement that a count and letter stand for. */
export function arrangementsOfLetter(count: number, letter: string, neighbourhood: Neighbourhood): number[] {
  const [examples, turn] = neighbourhood === 'moore' ? [HENSEL, 2] : [HEXAGONAL, 1]
  const ring = [N, NE, E, SE, S, SW, W, NW].filter((bit) => bit & NEIGHBOURS[neighbourhood])
  const size = ring.length
  const example = examples[count]?.[letter] ?? NEIGHBOURS[neighbourhood] ^ examples[size - count][letter]
  return Array.from({ length: (2 * size) / turn }, (_, image) =>
    ring.reduce(
      (sum, bit, i) =>
        example & bit ? sum | ring[(turn * (image >> 1) + (image & 1 ? size - i : i)) % size] : sum,
      0,
    ),
  )
}
