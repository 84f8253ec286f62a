// A 3×3 neighbourhood is a 9-bit number, in the order that MAP rules use.
const [NW, N, NE, W, SELF, E, SW, S, SE] = [256, 128, 64, 32, 16, 8, 4, 2, 1]
export { N, NE, SELF, SW }

export type Neighbourhood = 'moore' | 'hexagonal' | 'vonNeumann'

export const NEIGHBOURS: Record<Neighbourhood, number> = {
  moore: NW | N | NE | W | E | SW | S | SE,
  hexagonal: NW | N | W | E | S | SE,
  vonNeumann: N | W | E | S,
}

const RING = [N, NE, E, SE, S, SW, W, NW]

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

/** The Hensel letters for a neighbour count, in alphabetical order. */
export function henselLetters(count: number): string[] {
  return Object.keys(HENSEL[Math.min(count, 8 - count)])
}

/** Every rotation and reflection of the arrangement that a count and letter stand for. */
export function henselArrangements(count: number, letter: string): number[] {
  const example = count <= 4 ? HENSEL[count][letter] : NEIGHBOURS.moore ^ HENSEL[8 - count][letter]
  return [0, 2, 4, 6].flatMap((turn) =>
    [1, -1].map((hand) =>
      RING.reduce((sum, bit, i) => (example & bit ? sum | RING[(turn + hand * i) & 7] : sum), 0),
    ),
  )
}
