// The one schema for what users choose. The panel, links, the API and the command line all pass through it.
import * as v from 'valibot'
import { ENGINE_KINDS } from './engine.ts'
import { InputError, quote } from './errors.ts'
import { checkSize, createGrid, EDGES, type Edges, type Grid, type Strip } from './grid.ts'
import { PALETTE_NAMES } from './palettes.ts'
import { checkWorld, edgesSuffix, LIFE, parseWorld, type Rule, type World } from './rule.ts'
import { type Soup, SYMMETRIES, type Symmetry } from './soup.ts'
import { MAX_SPARK_RATE } from './sparks.ts'
import { LOOK_NAMES, MAX_TRAIL, type Style, STYLE_NAMES } from './style.ts'

/** What makes a soup. Anything left out keeps its current value. */
export interface SoupOptions {
  width?: number
  height?: number
  /** From 0 to 1. */
  density?: number
  seed?: string
  /** A rule's name or notation. A grid suffix such as `:T30,20` also sets the size and edges. */
  rule?: string
  /** The text of a .rule file, for a rule table that is not built in. With no `rule`, it is the rule. */
  table?: string
  edges?: Edges
  /** The side of a central square of soup on an otherwise empty board, or 0 to fill the board. */
  patch?: number
  symmetry?: Symmetry
  /** How many small seeds fall in a generation, for each 2^20 cells, so that the soup never settles. */
  sparks?: number
}

/** Options whose rule's name has been looked up. See formats/rules/find.ts. */
export interface SoupChoice extends SoupOptions {
  named?: Rule
}

/** `SoupOptions`, complete and checked. With unbounded edges, the size is that of the soup. */
export interface SoupSettings
  extends Readonly<Required<Omit<SoupOptions, 'rule' | 'table'>>>, Pick<Grid, 'axis' | 'shift'> {
  readonly rule: Rule
  /** The axis along which a torus or a board with dead edges is unlimited. */
  readonly along?: Strip['along']
}

/** Links leave out what they like, so these values are part of the link format. */
export const DEFAULT_SOUP: SoupSettings = {
  width: 1024,
  height: 1024,
  density: 0.5,
  seed: 'simmer',
  rule: LIFE,
  edges: 'torus',
  axis: 'x',
  shift: 0,
  patch: 0,
  symmetry: 'none',
  sparks: 0,
}

/** Generations a second. Infinity is "max". */
export const DEFAULT_SPEED = 60
const MAX_SEED_LENGTH = 1000

const text = v.pipe(v.string(), v.trim())
const decimal = v.pipe(text, v.regex(/^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i), v.transform(Number))
const numeric = v.union([v.number(), decimal])
const whole = v.pipe(numeric, v.integer(), v.minValue(0))
const count = v.pipe(
  v.union([v.bigint(), v.pipe(v.number(), v.integer()), v.pipe(text, v.regex(/^\d{1,308}$/))]),
  v.transform((value) => BigInt(value)),
  v.minValue(0n),
)
const percent = v.pipe(
  text,
  v.endsWith('%'),
  v.transform((value) => `${value.slice(0, -1).trim()}e-2`),
  decimal,
)

interface Setting<T> {
  /** What would work, for the error message. */
  readonly expected: string
  readonly read: (value: unknown) => T | undefined
}

function setting<T>(expected: string, schema: v.GenericSchema<unknown, T>): Setting<T> {
  return { expected, read: (value) => v.parse(v.fallback(v.optional(schema), undefined), value) }
}

function choice<T extends string>(options: readonly T[]): Setting<T> {
  return setting(
    `one of ${options.join(', ')}`,
    v.pipe(v.unknown(), text, v.toLowerCase(), v.picklist(options)),
  )
}

const flag = setting(
  '1 or 0',
  v.union([
    v.boolean(),
    v.pipe(
      v.picklist(['', '1', 'true', '0', 'false']),
      v.transform((value) => !/0|false/.test(value)),
    ),
  ]),
)

const cell = setting(
  'a cell’s x and y, such as 10,-20',
  v.pipe(
    v.unknown(),
    v.transform(String),
    v.regex(/^ *[+-]?\d{1,308}, *[+-]?\d{1,308} *$/),
    v.transform((value) => {
      const [x, y] = value.split(',').map(BigInt)
      return { x, y }
    }),
  ),
)

/** What the camera keeps in view. */
const FOLLOWINGS = ['pattern', 'activity', 'off'] as const
export type Following = (typeof FOLLOWINGS)[number]

const SETTINGS = {
  width: setting('a whole number of cells', whole),
  height: setting('a whole number of cells', whole),
  size: setting(
    'a width and height, such as 1024x1024',
    v.pipe(
      v.unknown(),
      text,
      v.regex(/^\d+(\s*[x×*]\s*\d+)?$/i),
      v.transform((value) => {
        const [width, height = width] = value.split(/\D+/).map(Number)
        return { width, height }
      }),
    ),
  ),
  density: setting(
    'from 0 to 1, or from 0% to 100%',
    v.pipe(v.union([numeric, percent]), v.minValue(0), v.maxValue(1)),
  ),
  seed: setting(
    `text of at most ${MAX_SEED_LENGTH} characters`,
    v.pipe(v.union([v.string(), v.number()]), v.transform(String), v.maxLength(MAX_SEED_LENGTH)),
  ),
  rule: setting('text such as B3/S23', v.string()),
  edges: choice(EDGES),
  patch: setting('a whole number of cells, or 0 for the whole board', whole),
  symmetry: choice(SYMMETRIES),
  sparks: setting(`from 0 to ${MAX_SPARK_RATE}`, v.pipe(numeric, v.minValue(0), v.maxValue(MAX_SPARK_RATE))),
  speed: setting(
    'a number of generations a second above 0, or max',
    v.union([
      v.pipe(numeric, v.gtValue(0)),
      v.pipe(
        text,
        v.toLowerCase(),
        v.literal('max'),
        v.transform(() => Infinity),
      ),
    ]),
  ),
  generation: setting('a whole number, 0 or more, written out in digits', count),
  every: setting('a whole number of generations, 1 or more', v.pipe(count, v.minValue(1n))),
  flip: cell,
  twin: cell,
  root: setting(
    `text of at most ${MAX_SEED_LENGTH} characters`,
    v.pipe(v.string(), v.maxLength(MAX_SEED_LENGTH)),
  ),
  soups: setting('a whole number from 1 to 10^15', v.pipe(whole, v.minValue(1), v.maxValue(1e15))),
  from: setting('a whole number from 0 to 10^15', v.pipe(whole, v.maxValue(1e15))),
  paused: flag,
  lenient: flag,
  engine: choice(ENGINE_KINDS),
  palette: choice(PALETTE_NAMES),
  look: choice(LOOK_NAMES),
  trail: setting(
    `a whole number of generations from 1 to ${MAX_TRAIL}`,
    v.pipe(whole, v.minValue(1), v.maxValue(MAX_TRAIL)),
  ),
  glow: setting('from 0 to 1', v.pipe(numeric, v.minValue(0), v.maxValue(1))),
  colours: setting(
    'five colours as rrggbb, with commas between',
    v.pipe(v.unknown(), text, v.toLowerCase(), v.regex(/^[\da-f]{6}(,[\da-f]{6}){4}$/)),
  ),
  tile: flag,
  follow: choice(FOLLOWINGS),
  watch: flag,
  tour: flag,
  controls: flag,
}

type Settings = typeof SETTINGS
export type SettingName = keyof Settings
export type SettingValue<Name extends keyof Settings> = Settings[Name] extends Setting<infer T> ? T : never

/** Checks one value, given as text or in its own type. The error names the setting, the value and what would work. */
export function parseSetting<Name extends keyof Settings>(name: Name, value: unknown): SettingValue<Name> {
  const { read, expected } = SETTINGS[name]
  const result = read(value)
  if (result !== undefined) return result as SettingValue<Name>
  throw new InputError(`The ${name} value ${quote(String(value))} is not valid: it must be ${expected}.`)
}

/** The style among some values, checked. */
export function parseStyle(values: Partial<Record<keyof Style, unknown>>): Style {
  const given = STYLE_NAMES.filter((name) => values[name] !== undefined)
  return Object.fromEntries(given.map((name) => [name, parseSetting(name, values[name])]))
}

/** `current` with `options` checked and laid over it. */
export function withOptions(current: SoupSettings, options: SoupChoice): SoupSettings {
  let next = current
  if (options.rule !== undefined) {
    const { rule } = current
    // The table that a board already has keeps its name, unless the options bring another.
    const keepsName = options.table === undefined && rule.family === 'table'
    const world = parseWorld(parseSetting('rule', options.rule), (name) =>
      keepsName && rule.name === name ? rule : options.named,
    )
    next = world.grid || world.strip ? withWorld(next, world) : { ...next, rule: world.rule }
  }
  if (options.edges !== undefined && parseSetting('edges', options.edges) !== next.edges)
    next = withWorld(next, { rule: next.rule, grid: null })
  for (const name of [
    'width',
    'height',
    'density',
    'seed',
    'edges',
    'patch',
    'symmetry',
    'sparks',
  ] as const) {
    if (options[name] !== undefined) next = { ...next, [name]: parseSetting(name, options[name]) }
  }
  checkSize(next.width, next.height)
  // A shift must still make sense at the new size.
  const length = next.axis === 'x' ? next.width : next.height
  next = { ...next, shift: next.edges === 'klein' && length % 2 === 1 ? 0 : next.shift % length || 0 }
  worldOf(next)
  return next
}

/** `current` with the rule, size and edges of a world. */
export function withWorld(current: SoupSettings, { rule, grid, strip }: World): SoupSettings {
  const { along: _, ...rest } = current
  const plane: SoupSettings = { ...rest, rule, edges: 'unbounded', axis: 'x', shift: 0 }
  if (!strip) return { ...plane, ...grid }
  const { along, size, edges } = strip
  return { ...plane, along, edges, [along === 'x' ? 'height' : 'width']: size }
}

/** The inverse of `withOptions`. A shift, twist or strip, which has no option of its own, goes in the rule's suffix. */
export function soupOptions(settings: SoupSettings): Required<Omit<SoupOptions, 'table'>> {
  const { width, height, density, seed, rule, edges, patch, symmetry, sparks, axis, shift, along } = settings
  const suffix = axis === 'x' && shift === 0 && !along ? '' : edgesSuffix(worldOf(settings))
  return { width, height, density, seed, rule: rule.name + suffix, edges, patch, symmetry, sparks }
}

export function worldOf({ rule, width, height, edges, axis, shift, along }: SoupSettings): World {
  if (along && (edges === 'torus' || edges === 'dead'))
    return checkWorld({ rule, grid: null, strip: { along, edges, size: along === 'x' ? height : width } })
  const grid = edges === 'unbounded' ? null : { ...createGrid(width, height, edges), axis, shift }
  return checkWorld({ rule, grid })
}

export function soupOf({ width, height, density, seed, patch, symmetry, rule }: SoupSettings): Soup {
  return {
    width: Math.min(width, patch || width),
    height: Math.min(height, patch || height),
    density,
    seed,
    symmetry,
    ...(rule.family === 'table' && !rule.annotates && rule.states > 2 && { states: rule.states }),
  }
}
