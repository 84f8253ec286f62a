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
