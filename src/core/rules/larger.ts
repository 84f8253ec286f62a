// Larger than Life and HROT: rules that count the live cells within a range.

/** footprint.ts gives their shapes. */
export type WideNeighbourhood = 'M' | 'N' | 'C' | '2' | '+' | 'X' | '*' | '#' | 'B'

/** The lowest and the highest of some counts in a row. */
export type Interval = readonly [number, number]

export interface LargerRule {
  readonly family: 'larger'
  readonly name: string
  /** Only state 1 is counted. A cell that fails to survive dies through states 2, 3, … */
  readonly states: number
  readonly range: number
  readonly neighbourhood: WideNeighbourhood
  /** Counts of neighbours without the cell itself, in rising order. */
  readonly birth: readonly Interval[]
  readonly survival: readonly Interval[]
}

export function isWithin(intervals: readonly Interval[], count: number): boolean {
  return intervals.some(([low, high]) => count >= low && count <= high)
}

const MAX_RANGE = 500
const GOLLY = /^R(\d+),C(\d+),M([01]),S(\d+)\.\.(\d+),B(\d+)\.\.(\d+)(?:,N(.+))?$/
const EVANS = /^(\d+),(\d+),(\d+),(\d+),(\d+)$/
const HROT = /^R(\d+),C(\d+),S([-\d,]*),B([-\d,]*?)(?:,N(.+))?$/
/** Catagolue's two spellings. In the second, bit n − 1 of each hexadecimal number is for a count of n, and Z adds S0. */
const CATAGOLUE_INTERVALS = /^(?:G(\d+))?R(\d+)B(\d+)T(\d+)S(\d+)T(\d+)$/
const CATAGOLUE_BITS = /^(?:G(\d+))?R(\d+)B([\dA-F]{6,})S([\dA-F]{6,})(Z?)$/

/** A rule in one of the short spellings, spelt out. */
function spelledOut(text: string): string {
  const counts = (hex: string): number[] =>
    BigInt(`0x${hex}`)
      .toString(2)
      .split('')
      .reverse()
      .flatMap((bit, i) => (bit === '1' ? i + 1 : []))
  return text
    .replace(EVANS, 'R$1,C0,M1,S$4..$5,B$2..$3')
    .replace(CATAGOLUE_INTERVALS, 'R$2,C0$1,M1,S$5..$6,B$3..$4')
    .replace(
      CATAGOLUE_BITS,
      (_, states = '2', range, birth, survival, zero) =>
        `R${range},C${states},S${zero && '0,'}${counts(survival).join()},B${counts(birth).join()}`,
    )
}

/** Null if the text is in none of the notations. */
export function parseLarger(compact: string, fail: (reason: string) => never): LargerRule | null {
  const text = spelledOut(compact.toUpperCase())
  if (!/^R\d+,/.test(text)) return null
  const invalid = (reason: string): never => fail(`is invalid: ${reason}`)
  const golly = GOLLY.exec(text)
  const match =
    golly ?? HROT.exec(text) ?? invalid('write it like R5,C0,M1,S34..58,B34..45,NM or R2,C2,S5,7-10,B7-8')
  const [range, states] = [Number(match[1]), Math.max(2, Number(match[2]))]
  const neighbourhood = (match.at(-1) ?? 'M') as WideNeighbourhood
  if (range < 1 || range > MAX_RANGE) invalid(`the range is from 1 to ${MAX_RANGE}`)
  if (states > 256) invalid('it may have up to 256 states')
  if (!/^[MNC2+X*#B]$/.test(neighbourhood))
    fail(
      `is not supported: Simmer does not run the neighbourhood N${neighbourhood[0]}, only M N C 2 + X * # B`,
    )

  const lists = golly ? [4, 6].map((i) => `${golly[i]}-${golly[i + 1]}`) : [match[3], match[4]]
  const [survival, birth] = lists.map((list) => parseCounts(list, (2 * range + 1) ** 2, invalid))
  const middle = Number(golly?.[3] ?? 0)
  const [s, b] = [survival, birth].map((list) =>
    list.map(([low, high]) => (golly ? `${low}..${high}` : low < high ? `${low}-${high}` : low)).join(),
  )
  const name = golly
    ? `R${range},C${states > 2 ? states : 0},M${middle},S${s},B${b},N${neighbourhood}`
    : `R${range},C${states},S${s},B${b}${neighbourhood === 'M' ? '' : `,N${neighbourhood}`}`
  const without = survival.map(([low, high]): Interval => [low - middle, high - middle])
  return { family: 'larger', name, states, range, neighbourhood, birth, survival: without }
}

function parseCounts(list: string, most: number, invalid: (reason: string) => never): Interval[] {
  const items = list.split(',').filter(Boolean)
  const intervals = items.map((item): [number, number] => {
    const [low, high = low] = item.split('-').map(Number)
    if (!/^\d+(-\d+)?$/.test(item) || low > high) invalid(`${item} is not a count or a rising pair`)
    return high > most ? invalid(`no cell has ${high} neighbours within that range`) : [low, high]
  })
  const merged: [number, number][] = []
  for (const interval of intervals.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1)
    if (last && interval[0] <= last[1] + 1) last[1] = Math.max(last[1], interval[1])
    else merged.push(interval)
  }
  return merged
}
