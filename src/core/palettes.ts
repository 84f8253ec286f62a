/** Red, green and blue, from 0 to 255. */
export type Colour = readonly [number, number, number]

export interface Palette {
  readonly label: string
  readonly dark: boolean
  readonly background: Colour
  /** Live cells that have settled, and live cells where things are changing. */
  readonly ash: Colour
  readonly active: Colour
  /** What activity leaves behind, fresh and then nearly faded. Also the ramp for dying Generations cells. */
  readonly trail: Colour
  readonly fade: Colour
  /** Whether activity leaves trails, unless a look is chosen. */
  readonly trails: boolean
  /** A rule's own colour for each state. Cells then take no colour from the palette. */
  readonly states?: readonly Colour[]
}

function palette(label: string, dark: boolean, trails: boolean, colours: number[]): Palette {
  const [background, ash, active, trail, fade] = colours.map((rgb): Colour => [
    rgb >> 16,
    (rgb >> 8) & 255,
    rgb & 255,
  ])
  return { label, dark, trails, background, ash, active, trail, fade }
}

export const PALETTES = {
  ember: palette('Ember', true, true, [0x0b0d17, 0x5a6c9e, 0xffe9b0, 0xe2572b, 0x4a1850]),
  lagoon: palette('Lagoon', true, true, [0x04121a, 0x3f7f86, 0xe2fff4, 0x16b3a6, 0x11376b]),
  orchid: palette('Orchid', true, true, [0x100a18, 0x76679c, 0xffe6fa, 0xd13fa6, 0x2f2378]),
  paper: palette('Paper', false, true, [0xf7f3ea, 0x8793a6, 0x1b1f3a, 0xee8a5a, 0xf5dcae]),
  chalk: palette('Chalk (plain)', true, false, [0x000000, 0xffffff, 0xffffff, 0xb0b0b0, 0x383838]),
  ink: palette('Ink (plain)', false, false, [0xffffff, 0x000000, 0x000000, 0x606060, 0xd8d8d8]),
} as const

/** The palette of five colours, as `rrggbb` with commas between, in the order of `COLOUR_ROLES`. */
export function recoloured(colours: string): Palette {
  const values = colours.split(',').map((hex) => parseInt(hex, 16))
  const [red, green, blue] = [16, 8, 0].map((shift) => (values[0] >> shift) & 255)
  return palette('Custom', 0.3 * red + 0.6 * green + 0.1 * blue < 128, true, values)
}

/** A rule that has colours of its own brings its ground along, since they were chosen to stand out from that. */
export function withStates(palette: Palette, states: Palette['states']): Palette {
  return states ? { ...palette, background: states[0], states } : palette
}

export const COLOUR_ROLES = ['background', 'ash', 'active', 'trail', 'fade'] as const

export type PaletteName = keyof typeof PALETTES
export const PALETTE_NAMES = Object.keys(PALETTES) as PaletteName[]

export function blend(from: Colour, to: Colour, share: number): Colour {
  const channel = (i: number): number => Math.round(from[i] + (to[i] - from[i]) * share)
  return [channel(0), channel(1), channel(2)]
}

/** One colour for each state of a rule, for pictures that show cells alone, with no trails. */
export function stateColours(palette: Palette, states: number): readonly Colour[] {
  if (palette.states) return palette.states
  const dying = Array.from({ length: states - 2 }, (_, i) =>
    blend(palette.trail, palette.fade, i / (states - 2)),
  )
  return [palette.background, palette.active, ...dying]
}

export function cssColour(colour: Colour): string {
  return `rgb(${colour.join(' ')})`
}

/** The colour in which a twin differs: of two that stand out from the ground, the one that is less like the trails. */
export function twinColour({ dark, trail }: Palette): Colour {
  const isCool = trail[1] + trail[2] > 3 * trail[0]
  if (dark) return isCool ? [255, 190, 40] : [40, 215, 255]
  return isCool ? [225, 60, 20] : [0, 115, 225]
}

/** Every tenth line is `heavy`. */
export function gridColour({ background, ash }: Palette, heavy = false): Colour {
  return blend(background, ash, heavy ? 0.45 : 0.2)
}

/** What lies beyond a finite board's edges. */
export function outsideColour({ background, ash }: Palette): Colour {
  return blend(background, ash, 0.17)
}
