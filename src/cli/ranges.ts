// The ranges of seeds and densities that `census` and `sweep` work through.
import { InputError, quote } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import { parseSetting } from '../core/settings.ts'

const MAX_DENSITIES = 1001

/** Whole numbers, both ends included. A soup's seed is the number's digits. */
export interface SeedRange {
  readonly first: number
  readonly count: number
}

export function parseSeeds(text: string): SeedRange {
  const [, from, to = from] = /^(\d{1,15})(?:\.\.(\d{1,15}))?$/.exec(text.trim()) ?? []
  if (from === undefined || Number(to) < Number(from)) {
    throw new InputError(
      `The seeds value ${quote(text)} is not valid: it must be a rising range of whole numbers of up to 15 digits, such as 1..100.`,
    )
  }
  return { first: Number(from), count: Number(to) - Number(from) + 1 }
}

export function parseDensities(text: string): number[] {
  const fail = (reason: string): never => {
    throw new InputError(`The densities value ${quote(text)} is not valid: ${reason}.`)
  }
  const parts = text.split(':')
  if (parts.length !== 3) fail('it must be FROM:TO:STEP, such as 0.1:0.9:0.1 or 10%:90%:10%')
  const [from, to, step] = parts.map((part) => parseSetting('density', part))
  if (to < from) fail('FROM must not be above TO')
  if (step === 0) fail('STEP must be above 0')
  const count = Math.floor((to - from) / step + 1e-9) + 1
  if (count > MAX_DENSITIES) fail(`it has more than ${formatCount(MAX_DENSITIES)} densities`)
  // Rounding gives 0.3, as it would be typed, and not 0.30000000000000004.
  return Array.from({ length: count }, (_, i) => Math.min(to, Number((from + i * step).toPrecision(12))))
}
