// What `identify` says of a pattern. This file is light, so the page can use it without loading the analysis.
import { formatCount } from '../../core/numbers.ts'

export interface Identity {
  /** A methuselah is anything that settles into something else, however soon. Several objects have settled already. */
  kind:
    | 'still life'
    | 'oscillator'
    | 'spaceship'
    | 'gun'
    | 'puffer'
    | 'methuselah'
    | 'several objects'
    | 'dies'
    | 'unknown'
  apgcode?: string
  /** Its page on Catagolue. */
  catagolue?: string
  name?: string
  /** For a methuselah, the period of its ash. For what is unknown, that of its growth if that is steady. */
  period?: number
  /** How far a spaceship or a puffer moves in a period. y grows downwards. */
  dx?: number
  dy?: number
  /** In lowest terms, as `c/7`, `2c/5` or `(2,1)c/6`. */
  speed?: string
  /** The cells that change in a generation, on average. */
  heat?: number
  /** The share of an oscillator's cells that ever change. */
  volatility?: number
  /** It behaves the same in every rule from the one to the other. */
  minRule?: string
  maxRule?: string
  /** The generations until it has settled. */
  lifespan?: number
  peakPopulation?: number
  /** The population as it settles. */
  finalPopulation?: number
  /** For what is unknown, how many generations it was followed for. */
  followed?: number
}

function directionOf(dx: number, dy: number): string {
  const [down, across] = [dy < 0 ? 'north' : dy > 0 ? 'south' : '', dx < 0 ? 'west' : dx > 0 ? 'east' : '']
  const slope = dx === 0 || dy === 0 ? 'orthogonal' : Math.abs(dx) === Math.abs(dy) ? 'diagonal' : 'oblique'
  return `${slope}, to the ${[down, across].filter(Boolean).join('-')}`
}

/** One line, as in "Loafer: spaceship". */
export function headlineOf({ kind, name, period, followed = 0 }: Identity): string {
  const what =
    kind === 'dies'
      ? 'dies out'
      : kind !== 'unknown'
        ? kind
        : period
          ? 'grows steadily'
          : `unknown after ${formatCount(followed)} generations`
  return name ? `${name}: ${what}` : what[0].toUpperCase() + what.slice(1)
}

/** The facts that apply, each with its label. */
export function factsOf(identity: Identity): [string, string][] {
  const { kind, speed, dx = 0, dy = 0, heat, volatility, minRule, maxRule } = identity
  const count = (value?: number): string | undefined => (value === undefined ? value : formatCount(value))
  const facts = {
    [kind === 'methuselah' ? 'Period of its ash' : 'Period']: count(identity.period),
    Speed: speed && `${speed} ${directionOf(dx, dy)}`,
    Heat: heat?.toFixed(2).replace(/\.?0+$/, ''),
    Volatility: volatility?.toFixed(2),
    Lifespan: count(identity.lifespan),
    'Peak population': count(identity.peakPopulation),
    'Final population': count(identity.finalPopulation),
    Rules: minRule && (minRule === maxRule ? minRule : `${minRule} to ${maxRule}`),
    apgcode: identity.apgcode,
  }
  return Object.entries(facts).filter((fact): fact is [string, string] => fact[1] !== undefined)
}

/** A post in the BBCode of the ConwayLife forums, which show a pattern in a code block as a live viewer. */
export function forumPost(identity: Identity, rle: string): string {
  const facts = factsOf(identity).map(([label, value]) =>
    label === 'apgcode' && identity.catagolue
      ? `${label}: [url=${identity.catagolue}]${value}[/url]`
      : `${label}: ${value}`,
  )
  return [`[b]${headlineOf(identity)}[/b]`, ...facts, `[code]\n${rle.trim()}\n[/code]\n`].join('\n')
}
