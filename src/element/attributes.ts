// The attributes of <simmer-soup>. Those that a link has too mean the same there.
import { InputError } from '../core/errors.ts'
import type { Palette } from '../core/palettes.ts'
import type { Size } from '../core/rect.ts'
import { DEFAULT_SOUP, parseSetting, parseStyle, type SoupSettings, withOptions } from '../core/settings.ts'
import { fadeOf, lookOf, paletteOf } from '../core/style.ts'

export const SOUP_ATTRIBUTES = ['rule', 'seed', 'density', 'size', 'edges', 'patch', 'symmetry'] as const
const OTHER_ATTRIBUTES = [
  'sparks',
  'speed',
  'paused',
  'palette',
  'colours',
  'look',
  'trail',
  'transparent',
  'quiet',
] as const
export const ATTRIBUTES = [...SOUP_ATTRIBUTES, ...OTHER_ATTRIBUTES]
export type Attributes = Partial<Record<(typeof ATTRIBUTES)[number], string>>

/** It steps in the page's own thread, so it stays small. */
const MAX_CELLS = 2 ** 20
const DEFAULTS = { density: 0.375, sparks: 3 }
const [DEFAULT_SPEED, QUIET_SPEED, MAX_SPEED] = [20, 8, 240]

export interface BackgroundSettings {
  readonly soup: SoupSettings
  readonly palette: Palette
  /** What trails lose in a generation, of 255. */
  readonly fade: number
  readonly speed: number
  readonly isPaused: boolean
  readonly isTransparent: boolean
  readonly isQuiet: boolean
}

/** Throws an `InputError` for a value that will not work. `room` is the board's size, unless an attribute gives that. */
export function readAttributes(values: Attributes, room: Size, seed: string): BackgroundSettings {
  const flag = (name: 'paused' | 'transparent' | 'quiet'): boolean =>
    values[name] !== undefined && values[name] !== '0' && values[name] !== 'false'
  const given = (['rule', 'seed', 'density', 'edges', 'patch', 'symmetry', 'sparks'] as const).flatMap(
    (name) => (values[name] === undefined ? [] : [[name, parseSetting(name, values[name])]]),
  )
  const size = values.size === undefined ? {} : parseSetting('size', values.size)
  const soup = withOptions(
    { ...DEFAULT_SOUP, ...DEFAULTS, ...room, seed },
    { ...size, ...Object.fromEntries(given) },
  )
  const style = parseStyle(values)
  const palette = paletteOf(style)
  if (soup.rule.family !== 'life-like')
    throw new InputError(`A background runs rules on the nearest neighbours, and not ${soup.rule.name}.`)
  if (soup.edges === 'unbounded' || soup.along || soup.width * soup.height > MAX_CELLS)
    throw new InputError('A background needs a finite board of at most 1,048,576 cells.')
  if (!['embers', 'plain'].includes(lookOf(style)))
    throw new InputError(`A background has the looks embers and plain, and not ${style.look}.`)
  const speed = parseSetting('speed', values.speed ?? (flag('quiet') ? QUIET_SPEED : DEFAULT_SPEED))
  return {
    soup,
    // With no trails and one colour for live cells, Embers is Plain.
    palette: lookOf(style) === 'plain' ? { ...palette, ash: palette.active } : palette,
    fade: fadeOf(style),
    speed: Math.min(speed, MAX_SPEED),
    isPaused: flag('paused'),
    isTransparent: flag('transparent'),
    isQuiet: flag('quiet'),
  }
}
