// Life and its near relatives: any rule that depends only on which of the 3×3 cells are live.
import { popcount } from '../bits.ts'
import {
  arrangementsOfLetter,
  E,
  lettersFor,
  N,
  NE,
  type Neighbourhood,
  NEIGHBOURS,
  NW,
  S,
  SE,
  SELF,
  SW,
  W,
} from './neighbourhood.ts'

export interface LifeLikeRule {
  readonly family: 'life-like'
  readonly name: string
  /** More than 2 under Generations, where a cell that fails to survive dies through states 2, 3, … */
  readonly states: number
  readonly range: 1
  readonly neighbourhood: Neighbourhood
  /** 1 where a cell is live next generation, by 3×3 neighbourhood of live cells (see neighbourhood.ts). */
  readonly table: Uint8Array
}

type Fail = (reason: string) => never

const SUFFIXES: Record<Neighbourhood, string> = { moore: '', hexagonal: 'H', vonNeumann: 'V' }
const MAP_NEIGHBOURHOODS: Record<number, Neighbourhood | undefined> = {
  86: 'moore',
  22: 'hexagonal',
  6: 'vonNeumann',
}

// Each spelling gives birth and survival lists, and perhaps a count of states. The first that fits is taken,
// so survival comes first if no letter says otherwise, and the 23 of B3/23 is not a count of states.
const LIST = String.raw`(?:\d[-aceijkmnopqrtwyz\d]*)?`
const STATES = String.raw`(?:/[cg]?(?<states>\d+))?`
const SPELLINGS = [
  `s?(?<survival>${LIST})[/_]b?(?<birth>${LIST})${STATES}`,
  `b?(?<birth>${LIST})[/_]s?(?<survival>${LIST})${STATES}`,
  `b(?<birth>${LIST})(?:s(?<survival>${LIST}))?${STATES}`,
  `s(?<survival>${LIST})(?:b(?<birth>${LIST}))?${STATES}`,
  `g(?<states>\\d+)/?b(?<birth>${LIST})/?s(?<survival>${LIST})`,
].map((pattern) => new RegExp(`^${pattern}(?<suffix>[hv])?$`))

const FAMILY = { family: 'life-like', range: 1 } as const

/** Null if the text is in none of the notations. */
export function parseLifeLike(compact: string, fail: Fail): LifeLikeRule | null {
  if (/^map/i.test(compact)) return parseMap(compact.slice(3), fail)
  if (/^w\d+$/i.test(compact)) return parseWolfram(Number(compact.slice(1)), fail)
  const parts = SPELLINGS.map((spelling) => spelling.exec(compact.toLowerCase())?.groups).find(Boolean)
  if (!parts) return null
  const neighbourhood = parts.suffix === 'h' ? 'hexagonal' : parts.suffix === 'v' ? 'vonNeumann' : 'moore'
  const birth = parseList(parts.birth ?? '', neighbourhood, fail)
  const survival = parseList(parts.survival ?? '', neighbourhood, fail)
  const table = Uint8Array.from({ length: 512 }, (_, cells) =>
    Number((cells & SELF ? survival : birth).has(cells & NEIGHBOURS[neighbourhood])),
  )
  const states = parseStates(parts.states, table, fail)
  const [b, s] = [birth, survival].map((list) => spellList(list, neighbourhood))
  const name = (states > 2 ? `${s}/${b}/${states}` : `B${b}/S${s}`) + SUFFIXES[neighbourhood]
  return { ...FAMILY, name, states, neighbourhood, table }
}

/** The notation of a two-state rule that birth and survival lists can describe. */
export function spellTable(table: Uint8Array, neighbourhood: Neighbourhood): string {
  const [b, s] = [0, SELF].map((self) =>
    spellList(new Set([...table.keys()].filter((cells) => table[cells | self])), neighbourhood),
  )
  return `B${b}/S${s}${SUFFIXES[neighbourhood]}`
}

/** One of Stephen Wolfram's one-dimensional rules. As in Golly, each row gives the one below it, and no cell dies. */
function parseWolfram(number: number, fail: Fail): LifeLikeRule {
  if (number > 254 || number % 2 === 1)
    fail('is not supported: Simmer does not run W with an odd number, or one above 254')
  const table = Uint8Array.from({ length: 512 }, (_, cells) =>
    cells & SELF ? 1 : (number >> (cells >> 6)) & 1,
  )
  return { ...FAMILY, name: `W${number}`, states: 2, neighbourhood: 'moore', table }
}

/** Whether a rule treats every rotation and reflection of a pattern alike. */
export function isIsotropic({ table }: LifeLikeRule): boolean {
  // For each cell of the 3×3 square, where it comes from in a mirror and in a transposition. Those two make all eight.
  return ['210543876', '036147258'].every((order) =>
    table.every(
      (lives, cells) =>
        lives ===
        table[order.split('').reduce((image, from, i) => image | (((cells >> Number(from)) & 1) << i), 0)],
    ),
  )
}

/** The counts that give birth and survival, or null if the arrangement of the neighbours matters too. */
export function neighbourCounts(rule: LifeLikeRule): { birth: boolean[]; survival: boolean[] } | null {
  const [birth, survival]: boolean[][] = [[], []]
  for (let cells = 0; cells < 512; cells++) {
    const list = cells & SELF ? survival : birth
    const lives = rule.table[cells] === 1
    if ((list[popcount(cells & NEIGHBOURS[rule.neighbourhood])] ??= lives) !== lives) return null
  }
  return { birth, survival }
}

function parseStates(text: string | undefined, table: Uint8Array, fail: Fail): number {
  const states = Number(text ?? 2)
  if (states < 2 || states > 256) fail('is invalid: a Generations rule has 2 to 256 states')
  if (states > 2 && table[0] === 1) fail('is not supported: Simmer does not run Generations with B0')
  return states
}

function arrangementsOf(count: number, neighbourhood: Neighbourhood): number[] {
  const all = Array.from({ length: 512 }, (_, cells) => cells)
  return all.filter((cells) => (cells & ~NEIGHBOURS[neighbourhood]) === 0 && popcount(cells) === count)
}

/** The arrangements of neighbours that a list such as `2-a34q` selects. */
function parseList(list: string, neighbourhood: Neighbourhood, fail: Fail): Set<number> {
  const most = popcount(NEIGHBOURS[neighbourhood])
  const selected = new Set<number>()
  const parts = [...list.matchAll(/(\d)(-?)(\D*)/g)]
  for (const count of new Set(parts.map(([, digit]) => Number(digit)))) {
    // As in Golly, a count that is repeated pools its letters, and a minus before any of them applies to all.
    const own = parts.filter(([, digit]) => Number(digit) === count)
    const letters = own.map((part) => part[3]).join('')
    const excludes = own.some(([, , minus]) => minus)
    if (count > most) fail(`is invalid: a cell has at most ${most} neighbours, not ${count}`)
    if (letters && neighbourhood === 'vonNeumann')
      fail('is not supported: the von Neumann neighbourhood has no letters')
    const named = letters.split('').flatMap((letter) => {
      if (!lettersFor(count, neighbourhood).includes(letter))
        fail(`is invalid: there is no arrangement ${count}${letter}`)
      return arrangementsOfLetter(count, letter, neighbourhood)
    })
    for (const cells of arrangementsOf(count, neighbourhood)) {
      if (!letters || named.includes(cells) !== excludes) selected.add(cells)
    }
  }
  return selected
}

function spellList(selected: Set<number>, neighbourhood: Neighbourhood): string {
  let text = ''
  for (let count = 0; count <= 8; count++) {
    const all = arrangementsOf(count, neighbourhood)
    if (!all.some((cells) => selected.has(cells))) continue
    text += count
    if (all.every((cells) => selected.has(cells))) continue
    const present = lettersFor(count, neighbourhood).filter((letter) =>
      selected.has(arrangementsOfLetter(count, letter, neighbourhood)[0]),
    )
    const absent = lettersFor(count, neighbourhood).filter((letter) => !present.includes(letter))
    // Golly writes the shorter form, counting the minus sign.
    text += absent.length + 1 < present.length ? `-${absent.join('')}` : present.join('')
  }
  return text
}

function parseMap(text: string, fail: Fail): LifeLikeRule | null {
  const match = /^([A-Za-z\d+/]{86}|[A-Za-z\d+/]{22}|[A-Za-z\d+/]{6})(?:==)?(?:\/(\d{1,3}))?$/.exec(text)
  const neighbourhood = match && MAP_NEIGHBOURHOODS[match[1].length]
  if (!neighbourhood) return null
  const bytes = atob(match[1])
  const order = mapOrder(neighbourhood, match[2] !== undefined)
  const table = Uint8Array.from({ length: 512 }, (_, cells) => {
    const index = mapIndex(order, cells)
    return (bytes.charCodeAt(index >> 3) >> (7 - (index & 7))) & 1
  })
  const states = parseStates(match[2], table, fail)
  return { ...FAMILY, name: spellMap({ table, neighbourhood, states }), states, neighbourhood, table }
}

/** The cells that make an index into a MAP rule, highest bit first. Golly's two-state algorithms have their own hexagonal order. */
function mapOrder(neighbourhood: Neighbourhood, isGenerations: boolean): number[] {
  if (neighbourhood === 'hexagonal' && !isGenerations) return [S, SE, W, SELF, E, NW, N]
  return [NW, N, NE, W, SELF, E, SW, S, SE].filter((cell) => cell & (NEIGHBOURS[neighbourhood] | SELF))
}

function mapIndex(order: number[], cells: number): number {
  return order.reduce((index, cell) => 2 * index + (cells & cell ? 1 : 0), 0)
}

/** The MAP notation, which can spell any rule. */
export function spellMap({
  table,
  neighbourhood,
  states,
}: Pick<LifeLikeRule, 'table' | 'neighbourhood' | 'states'>): string {
  const order = mapOrder(neighbourhood, states > 2)
  const bytes = new Uint8Array(2 ** order.length / 8)
  table.forEach(
    (lives, cells) => (bytes[mapIndex(order, cells) >> 3] |= lives << (7 - (mapIndex(order, cells) & 7))),
  )
  return `MAP${btoa(String.fromCharCode(...bytes)).replace(/=/g, '')}${states > 2 ? `/${states}` : ''}`
}

/** A rule's notation, with one neighbour count switched on or off. A rule that is more than its counts stays as it is. */
export function withCountToggled(rule: LifeLikeRule, list: 'birth' | 'survival', count: number): string {
  const counts = neighbourCounts(rule)
  if (!counts) return rule.name
  const next = { ...counts, [list]: counts[list].with(count, !counts[list][count]) }
  const [b, s] = [next.birth, next.survival].map((flags) => flags.flatMap((on, i) => (on ? i : [])).join(''))
  return `B${b}/S${s}${rule.states > 2 ? `/C${rule.states}` : ''}${SUFFIXES[rule.neighbourhood]}`
}
