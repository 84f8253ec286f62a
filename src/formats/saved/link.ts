// Links: see docs/formats.md. The page needs this file for its first frame, so cells and rule tables load on demand.
import type { EngineKind } from '../../core/engine.ts'
import { InputError, quote } from '../../core/errors.ts'
import type { PaletteName } from '../../core/palettes.ts'
import type { Pattern } from '../../core/pattern.ts'
import type { Place } from '../../core/rect.ts'
import { edgesSuffix, needsLookup, type Rule, sourceOf } from '../../core/rule.ts'
import { NO_POPULATIONS, type Scene, timelineOf, type Viewpoint } from '../../core/scene.ts'
import {
  DEFAULT_SOUP,
  type Following,
  parseSetting,
  type SoupChoice,
  type SoupOptions,
  type SoupSettings,
  withOptions,
  worldOf,
} from '../../core/settings.ts'
import { type Styling, STYLING_NAMES } from '../../core/style.ts'
import { type Twin, withTwin } from '../../core/timeline.ts'
import type { RuleFiles } from '../rules/find.ts'

export interface Link {
  soup: SoupChoice
  generation?: bigint
  /** Generations a second. Infinity is "max". */
  speed?: number
  paused?: boolean
  engine?: EngineKind
  palette?: PaletteName
  styling?: Styling
  viewpoint?: Viewpoint
  follow?: Following
  watch?: boolean
  /** Watch mode changes the rule and the look with each soup. */
  tour?: boolean
  controls?: boolean
  /** Without a generation, it branches off at the start. */
  twin?: Place & Partial<Twin>
  /** The board that the run starts from, which takes the place of the soup. */
  pattern?: Pattern
}

type Extras = Omit<Link, 'soup' | 'pattern'>
/** What a link to a scene may say besides. */
export type Manner = Pick<Link, 'speed' | 'paused' | 'controls' | 'follow' | 'twin'>
type Parameters = Record<string, string | number | bigint | undefined>

const MODES = ['follow', 'watch', 'tour', 'controls'] as const
const LINK_VERSION = 2
/** The longest fragment that `sceneLink` writes, in characters. */
const MAX_LINK_LENGTH = 16_000
/** A viewpoint's centre is kept to this many decimal places of a cell. */
const PLACES = 4
const UNIT = 10n ** BigInt(PLACES)

/** Reads a URL's fragment, with or without its `#`. Only what the link gives is present in the result. */
export async function readLink(fragment: string, ruleFiles?: RuleFiles): Promise<Link> {
  const values = splitParameters(fragment)
  checkVersion(values.get('v') ?? '1')
  let link: Link = { soup: {} }
  for (const [name, value] of values) {
    if (name === 'size') Object.assign(link.soup, parseSetting(name, value))
    else if (isOneOf(name, ['density', 'seed', 'rule', 'edges', 'patch', 'symmetry']))
      Object.assign(link.soup, { [name]: parseSetting(name, value) })
    else if (isOneOf(name, ['generation', 'speed', 'paused', 'engine', 'palette', ...MODES]))
      Object.assign(link, { [name]: parseSetting(name, value) })
    else if (isOneOf(name, STYLING_NAMES))
      link.styling = { ...link.styling, [name]: parseSetting(name, value) }
    else if (name === 'view') link.viewpoint = parseViewpoint(value)
    else if (name === 'twin') link.twin = parseTwin(value)
  }
  if (needsFiles(fragment))
    link = await (await import('./link-files.ts')).unpackFiles(link, values, ruleFiles)
  // Throws if the rule is unknown or the options do not fit together.
  withOptions(DEFAULT_SOUP, link.soup)
  return link
}

/** The start of the run that a link describes. `soup` is for a link with no cells. */
export function startOfLink({ pattern, twin }: Link, soup: SoupSettings): Scene {
  const scene = pattern ? { generation: pattern.generation, pattern } : { generation: 0n, soup }
  if (!twin) return scene
  return { ...scene, history: { timeline: withTwin(timelineOf(scene), twin), populations: NO_POPULATIONS } }
}

/** Whether a link has cells, a rule to look up, or a MAP rule that may need migrating. */
export function needsFiles(fragment: string): boolean {
  const values = splitParameters(fragment)
  return (
    values.has('cells') ||
    values.has('hashsoup') ||
    needsLookup(Object.fromEntries(values)) ||
    /^map/i.test(values.get('rule') ?? '')
  )
}

/** How a link says that the page should behave, whatever its board. `readLink` names any value that is not valid. */
export function modesIn(fragment: string): Pick<Link, 'follow' | 'watch' | 'tour' | 'controls'> {
  const modes = [...splitParameters(fragment)].flatMap(([name, value]) => {
    try {
      return isOneOf(name, MODES) ? [[name, parseSetting(name, value)]] : []
    } catch {
      return []
    }
  })
  return Object.fromEntries(modes)
}

/** The fragment, without `#`, that reproduces a soup. */
export function soupLink(settings: SoupSettings, extras: Extras = {}): string {
  const { width, height, density, seed, rule, edges, patch, symmetry } = soupOptions(settings)
  return joinParameters({
    size: `${width}x${height}`,
    density,
    seed,
    rule,
    edges,
    patch: patch || undefined,
    symmetry: symmetry === 'none' ? undefined : symmetry,
    ...extraParameters(extras),
  })
}

/** The fragment that opens one of apgsearch's soups. */
export function hashSoupLink(id: string, rule: Rule, extras: Extras = {}): string {
  return joinParameters({ hashsoup: id, rule: rule.name, ...extraParameters(extras) })
}

/** The fragment that reproduces a scene, or null if its cells and rule table need more than `MAX_LINK_LENGTH` characters. */
export async function sceneLink(
  { generation, soup, pattern, viewpoint, palette, styling }: Scene,
  playback: Manner = {},
): Promise<string | null> {
  const extras = { ...playback, generation, viewpoint, palette, styling }
  const rule = (soup ?? pattern)?.rule
  if (!rule) return null
  if (soup && !sourceOf(rule)) return soupLink(soup, extras)
  const { packCells, packTable } = await import('./link-files.ts')
  const table = sourceOf(rule) ? `&table=${await packTable(rule)}` : ''
  const cells = soup
    ? ''
    : await packCells({ ...pattern!, generation: playback.twin?.generation ?? generation })
  if (cells === null) return null
  const link = (soup ? soupLink(soup, extras) : joinParameters({ ...extraParameters(extras), cells })) + table
  return link.length <= MAX_LINK_LENGTH ? link : null
}

/** The inverse of `withOptions`. A shift, twist or strip, which has no option of its own, goes in the rule's suffix. */
export function soupOptions(settings: SoupSettings): Required<Omit<SoupOptions, 'table'>> {
  const { width, height, density, seed, rule, edges, patch, symmetry, axis, shift, along } = settings
  const suffix = axis === 'x' && shift === 0 && !along ? '' : edgesSuffix(worldOf(settings))
  return { width, height, density, seed, rule: rule.name + suffix, edges, patch, symmetry }
}

function extraParameters(extras: Extras): Parameters {
  const {
    speed,
    generation,
    paused,
    engine,
    palette,
    styling,
    viewpoint,
    follow,
    watch,
    tour,
    controls,
    twin,
  } = extras
  return {
    speed: speed === Infinity ? 'max' : speed,
    generation: generation || undefined,
    twin: twin && [twin.x, twin.y, ...(twin.generation === undefined ? [] : [twin.generation])].join(),
    paused: paused ? 1 : undefined,
    engine,
    palette,
    ...styling,
    tile: styling?.tile ? 1 : undefined,
    view: viewpoint && spellViewpoint(viewpoint),
    follow,
    watch: watch ? 1 : undefined,
    tour: tour ? 1 : undefined,
    controls: controls === undefined ? undefined : Number(controls),
    v: LINK_VERSION,
  }
}

function isOneOf<const Name extends string>(name: string, names: readonly Name[]): name is Name {
  return names.some((known) => known === name)
}

function checkVersion(version: string): void {
  if (!/^[1-9]\d*$/.test(version)) throw new InputError(`The link's version ${quote(version)} is not valid.`)
  if (Number(version) > LINK_VERSION)
    throw new InputError('This link was made by a newer version of Simmer. Update Simmer to open it.')
}

/** Unlike `URLSearchParams`, this keeps the `+` of a rule. Only in a seed does it stand for a space. */
function splitParameters(fragment: string): Map<string, string> {
  const values = new Map<string, string>()
  for (const parameter of fragment.replace(/^#?\??/, '').split(/&(?:amp;)?/)) {
    const [key, ...rest] = parameter.split('=')
    const name = key.trim().toLowerCase()
    const value = unescapeValue(name === 'seed' ? rest.join('=').replaceAll('+', ' ') : rest.join('='))
    if (value !== '' || name === 'seed' || name === 'paused') values.set(name, value)
  }
  return values
}

/** A `%` that starts no escape, as in `37.5%`, stands for itself. */
function unescapeValue(value: string): string {
  return value.replace(/(?:%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes)
    } catch {
      return escapes
    }
  })
}

function joinParameters(parameters: Parameters): string {
  return Object.entries(parameters)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      // A lone surrogate cannot be escaped, and seeds a soup as U+FFFD does.
      const escaped = encodeURIComponent(String(value).replace(/\p{Cs}/gu, '\ufffd'))
      return `${name}=${escaped.replace(/%2F|%3A|%2C/g, decodeURIComponent)}`
    })
    .join('&')
}

function spellViewpoint({ x, y, fractionX, fractionY, zoom }: Viewpoint): string {
  const spell = (cell: bigint, fraction: number): string => {
    const units = cell * UNIT + BigInt(Math.round(fraction * Number(UNIT)))
    const size = units < 0n ? -units : units
    const decimals = `.${String(size % UNIT).padStart(PLACES, '0')}`.replace(/\.?0*$/, '')
    return `${units < 0n ? '-' : ''}${size / UNIT}${decimals}`
  }
  return `${spell(x, fractionX)},${spell(y, fractionY)},${Number(zoom.toPrecision(6))}`
}

function parseTwin(text: string): Link['twin'] {
  const [, cell, generation] = /^([^,]*,?[^,]*)(?:,(.*))?$/s.exec(text)!
  return {
    ...parseSetting('twin', cell),
    ...(generation && { generation: parseSetting('generation', generation) }),
  }
}

function parseViewpoint(text: string): Viewpoint {
  const match = /^(-?\d{1,310}(?:\.\d*)?), *(-?\d{1,310}(?:\.\d*)?), *([\d.e+-]+)$/.exec(text.trim())
  const zoom = Number(match?.[3])
  if (!match || !(zoom > 0 && zoom < Infinity)) {
    throw new InputError(
      `The view value ${quote(text)} is not valid: it must be x,y,zoom, such as 10,-20.5,4.`,
    )
  }
  const [[x, fractionX], [y, fractionY]] = [match[1], match[2]].map((coordinate): [bigint, number] => {
    const [whole, decimals = ''] = coordinate.split('.')
    const units = BigInt(whole + decimals.padEnd(PLACES, '0').slice(0, PLACES))
    const rest = ((units % UNIT) + UNIT) % UNIT
    return [(units - rest) / UNIT, Number(rest) / Number(UNIT)]
  })
  return { x, y, fractionX, fractionY, zoom }
}
