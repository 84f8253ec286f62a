// How a board is shown, apart from the camera: what users choose, and what that comes to.
import { type Palette, type PaletteName, PALETTES, recoloured, withStates } from './palettes.ts'
import { coloursOf, type Rule } from './rule.ts'

/** Each look is a file in shaders/looks/. `memory` is how many trail lengths of the past it shows. */
export const LOOKS = {
  embers: { label: 'Embers', memory: 1 },
  age: { label: 'Age', memory: 2 },
  exposure: { label: 'Long exposure', memory: 6 },
  burn: { label: 'Burn map', memory: 0.4 },
  births: { label: 'Births and deaths', memory: 0.15 },
  plain: { label: 'Plain', memory: 0 },
} as const

export type LookName = keyof typeof LOOKS
export const LOOK_NAMES = Object.keys(LOOKS) as LookName[]

export const [DEFAULT_TRAIL, MAX_TRAIL] = [40, 120]

const OPENING_GENERATIONS = 90

/** Anything left out takes its default. */
export interface Style {
  /** By default Ember. */
  readonly palette?: PaletteName
  /** By default Embers, or Plain with a plain palette. */
  readonly look?: LookName
  /** About how many generations a trail lasts. */
  readonly trail?: number
  /** From 0 to 1. By default there is some on a hardware GPU, and none on a software renderer or in Plain. */
  readonly glow?: number
  /** Five colours in place of the palette's, as `rrggbb` with commas between. */
  readonly colours?: string
  /** Whether a torus repeats to fill the window. */
  readonly tile?: boolean
}

export const STYLE_NAMES = ['palette', 'look', 'trail', 'glow', 'colours', 'tile'] as const
export const DEFAULT_PALETTE: PaletteName = 'ember'

/** The whole style of anything that has one. What it leaves out is present as undefined, so it replaces another entirely. */
export function styleOf(source: Style): Style {
  return Object.fromEntries(STYLE_NAMES.map((name) => [name, source[name]]))
}

export function paletteOf({ palette = DEFAULT_PALETTE, colours }: Style, rule?: Rule): Palette {
  return withStates(colours ? recoloured(colours) : PALETTES[palette], rule && coloursOf(rule))
}

export function lookOf({ palette = DEFAULT_PALETTE, look }: Style): LookName {
  return look ?? (PALETTES[palette].trails ? 'embers' : 'plain')
}

/** What a look's memory loses in each generation, of 255. It is a whole number, so that nothing lingers by rounding. */
export function fadeOf(style: Style): number {
  const generations = (style.trail ?? DEFAULT_TRAIL) * LOOKS[lookOf(style)].memory
  return Math.min(255, Math.max(1, Math.round(255 / generations)))
}

/** From 0 to 1, how far a run is through its opening. A whole board of fresh soup is shown dimly, since all of it changes. */
export function openingAt(age: bigint): number {
  return Math.min(1, Number(age) / OPENING_GENERATIONS)
}

/** How many earlier generations decide a picture. The first two only tell what was changing. */
export function trailGenerations(style: Style): bigint {
  return lookOf(style) === 'plain' ? 0n : BigInt(Math.ceil(255 / fadeOf(style)) + 2)
}
