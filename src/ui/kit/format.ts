import { formatCount } from '../../core/numbers.ts'

/** Every digit while that is readable, and a power of ten beyond. */
export function formatLarge(count: number | bigint): string {
  return count < 1e18 ? formatCount(count) : Number(count).toExponential(3).replace('e+', '×10^')
}

/** Three significant digits at most, as in 4.9, 500 and 12K. */
export function formatRate(rate: number): string {
  if (rate >= 1e15) return rate.toExponential(1).replace('e+', 'e')
  return rate.toLocaleString('en-US', {
    notation: rate < 10_000 ? 'standard' : 'compact',
    maximumSignificantDigits: rate < 100 ? 2 : 3,
  })
}

export function formatPercent(share: number): string {
  return `${Number((share * 100).toPrecision(3))}%`
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`
}

const MULTIPLES: Record<string, number> = { K: 3, M: 6, B: 9, T: 12 }

/** A number as people type it, in the form that `Number` reads: 1,000 and 1 000, the decimal comma of 0,5, and 12K. */
export function plainNumber(typed: string): string {
  const compact = typed.replace(/\s/g, '')
  const isGrouped = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?[KMBT]?$/i.test(compact)
  return (isGrouped ? compact.replaceAll(',', '') : compact.replace(',', '.')).replace(
    /^([\d.]+)([KMBT])$/i,
    (_, digits: string, unit: string) => `${digits}e${MULTIPLES[unit.toUpperCase()]}`,
  )
}
