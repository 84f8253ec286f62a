import { popcount } from './bits.ts'
import { InputError, quote } from './errors.ts'
import { type Grid, gridSuffix, parseGrid } from './grid.ts'
import { henselArrangements, henselLetters, type Neighbourhood, NEIGHBOURS, SELF } from './neighbourhood.ts'
import { ruleNamed } from './rule-names.ts'

export interface Rule {
  /** Golly's canonical spelling, with no grid suffix. */
  readonly name: string
  /** 2, or up to 256 under Generations, where a cell that fails to survive dies through states 2, 3, … */
  readonly states: number
  readonly neighbourhood: Neighbourhood
  /** 1 where a cell is live next generation, by 3×3 neighbourhood of live cells (see neighbourhood.ts). */
  readonly table: Uint8Array
}

/** What a board obeys. A null grid is the unbounded plane. */
export interface World {
  readonly rule: Rule
  readonly grid: Grid | null
}

type Fail = (reason: string) => never

const SUFFIXES: Record<Neighbourhood, string> = { moore: '', hexagonal: 'H', vonNeumann: 'V' }
const MAP_NEIGHBOURHOODS: Record<number, Neighbourhood | undefined> = {
  86: 'moore',
  22: 'hexagonal',
  6: 'vonNeumann',
}
const MAX_RULE_LENGTH = 400

// Each spelling gives birth and survival lists, and perhaps a count of states. The first that fits is taken,
// so survival comes first if no letter says otherwise, and the 23 of B3/23 is not a count of states.
const LIST = String.raw`(?:\d[-aceijknqrtwyz\d]*)?`
const STATES = String.raw`(?:/[cg]?(?<states>\d+))?`
const SPELLINGS = [
  `s?(?<survival>${LIST})[/_]b?(?<birth>${LIST})${STATES}`,
  `b?(?<birth>${LIST})[/_]s?(?<survival>${LIST})${STATES}`,
  `b(?<birth>${LIST})(?:s(?<survival>${LIST}))?${STATES}`,
  `s(?<survival>${LIST})(?:b(?<birth>${LIST}))?${STATES}`,
  `g(?<states>\\d+)/?b(?<birth>${LIST})/?s(?<survival>${LIST})`,
].map((pattern) => new RegExp(`^${pattern}(?<suffix>[hv])?$`))

/** Reads a rule in any common spelling or by name. Throws an `InputError` that names it otherwise. */
export function parseRule(text: string): Rule {
  const fail: Fail = (reason) => {
    throw new InputError(`The rule ${quote(text.trim())} ${reason}.`)
  }
  if (text.length > MAX_RULE_LENGTH) fail('is too long')
  const compact = (ruleNamed(text) ?? text).replace(/\s/g, '')
  if (/^map/i.test(compact) && compact.length >= 9) return parseMap(compact.slice(3), fail)
  if (/^w\d+$/i.test(compact)) fail('is one-dimensional, which Simmer does not run')
  if (/^r\d+,/i.test(compact)) fail('is a Larger than Life rule, which Simmer does not run')

  const parts = SPELLINGS.map((spelling) => spelling.exec(compact.toLowerCase())?.groups).find(Boolean)
  if (!parts)
    return fail(
      'is unknown. Simmer runs rules such as B3/S23, B2-a/S12, 345/2/4 and MAP…, but not rule tables',
    )
  const neighbourhood = parts.suffix === 'h' ? 'hexagonal' : parts.suffix === 'v' ? 'vonNeumann' : 'moore'
  const birth = parseList(parts.birth ?? '', neighbourhood, fail)
  const survival = parseList(parts.survival ?? '', neighbourhood, fail)
  const table = Uint8Array.from({ length: 512 }, (_, cells) =>
    Number((cells & SELF ? survival : birth).has(cells & NEIGHBOURS[neighbourhood])),
  )
  const states = parseStates(parts.states, table, fail)
  const [b, s] = [birth, survival].map((list) => spellList(list, neighbourhood))
  const name = (states > 2 ? `${s}/${b}/${states}` : `B${b}/S${s}`) + SUFFIXES[neighbourhood]
  return { name, states, neighbourhood, table }
}

/** Reads a rule that may end in a grid suffix, as in `B3/S23:T30,20`. */
export function parseWorld(text: string): World {
  const colon = text.indexOf(':')
  if (colon < 0) return { rule: parseRule(text), grid: null }
  return { rule: parseRule(text.slice(0, colon)), grid: parseGrid(text.slice(colon + 1)) }
}

/** A world as Golly writes it, which also serves to compare two. */
export function spellWorld({ rule, grid }: World): string {
  return rule.name + gridSuffix(grid)
}

/** Whether empty space comes alive. */
export function hasB0(rule: Rule): boolean {
  return rule.table[0] === 1
}

/** Whether a rule treats every rotation and reflection of a pattern alike. */
export function isIsotropic({ table }: Rule): boolean {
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
export function neighbourCounts(rule: Rule): { birth: boolean[]; survival: boolean[] } | null {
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
  if (states > 2 && table[0] === 1) fail('is not supported: a Generations rule cannot have B0')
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
    if (letters && neighbourhood !== 'moore')
      fail('is not supported: Hensel letters need all eight neighbours')
    const named = letters.split('').flatMap((letter) => {
      if (!henselLetters(count).includes(letter))
        fail(`is invalid: there is no arrangement ${count}${letter}`)
      return henselArrangements(count, letter)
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
    const present = henselLetters(count).filter((letter) =>
      selected.has(henselArrangements(count, letter)[0]),
    )
    const absent = henselLetters(count).filter((letter) => !present.includes(letter))
    // Golly writes the shorter form, counting the minus sign.
    text += absent.length + 1 < present.length ? `-${absent.join('')}` : present.join('')
  }
  return text
}

function parseMap(text: string, fail: Fail): Rule {
  const match = /^([A-Za-z\d+/]{86}|[A-Za-z\d+/]{22}|[A-Za-z\d+/]{6})(?:==)?(?:\/(\d{1,3}))?$/.exec(text)
  const neighbourhood = match && MAP_NEIGHBOURHOODS[match[1].length]
  if (!neighbourhood) return fail('is invalid: MAP takes 86, 22 or 6 base64 characters')
  const bytes = atob(match[1])
  const used = NEIGHBOURS[neighbourhood] | SELF
  const table = Uint8Array.from({ length: 512 }, (_, cells) => {
    let index = 0
    for (let bit = 256; bit > 0; bit >>= 1) if (used & bit) index = index * 2 + (cells & bit ? 1 : 0)
    return (bytes.charCodeAt(index >> 3) >> (7 - (index & 7))) & 1
  })
  const states = parseStates(match[2], table, fail)
  const name = `MAP${btoa(bytes).replace(/=/g, '')}${states > 2 ? `/${states}` : ''}`
  return { name, states, neighbourhood, table }
}

/** A rule's notation, with one neighbour count switched on or off. A rule that is more than its counts stays as it is. */
export function withCountToggled(rule: Rule, list: 'birth' | 'survival', count: number): string {
  const counts = neighbourCounts(rule)
  if (!counts) return rule.name
  const next = { ...counts, [list]: counts[list].with(count, !counts[list][count]) }
  const [b, s] = [next.birth, next.survival].map((flags) => flags.flatMap((on, i) => (on ? i : [])).join(''))
  const suffix = { moore: '', hexagonal: 'H', vonNeumann: 'V' }[rule.neighbourhood]
  return `B${b}/S${s}${rule.states > 2 ? `/C${rule.states}` : ''}${suffix}`
}

export const LIFE = parseRule('B3/S23')
