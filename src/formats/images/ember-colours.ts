// The colours of the Embers look, as pixels: red in the lowest byte, and an alpha that is not premultiplied.
import type { Colour, Palette } from '../../core/palettes.ts'
import { shade } from '../../core/sample.ts'

/** Each has 256 pixels: by heat for live cells, by trail for empty ones, and by shade for dying ones. */
type Tables = Record<'live' | 'dead' | 'dying', Uint32Array>

const mix = (a: Colour, b: Colour, share: number): Colour =>
  [0, 1, 2].map((i) => a[i] + (b[i] - a[i]) * share) as unknown as Colour

let last: { palette: Palette; transparent: boolean; opening: number; tables: Tables } | undefined

/** `opening` is as `openingAt` gives it. */
export function emberColours(palette: Palette, transparent: boolean, opening: number): Tables {
  if (last?.palette === palette && last.transparent === transparent && last.opening === opening)
    return last.tables
  const { background, ash, active, trail, fade, states } = palette
  const [fire, strength] = [0.65 + 0.35 * opening, 0.7 + 0.3 * opening]
  const pixel = (colour: Colour, opacity = 1): number => {
    const alpha = opacity * strength
    const channels = transparent ? [...colour, 255 * alpha] : [...mix(background, colour, alpha), 255]
    return new Uint32Array(Uint8ClampedArray.from(channels).buffer)[0]
  }
  const table = (pixelAt: (share: number) => number): Uint32Array =>
    Uint32Array.from({ length: 256 }, (_, i) => pixelAt(i / 255))
  const tables = {
    live: table((heat) => {
      const share = 2 * heat ** 2 * fire
      return pixel(mix(mix(ash, trail, Math.min(1, share)), active, Math.max(0, share - 1)))
    }),
    dead: table((left) => pixel(mix(fade, trail, left ** 6), 0.62 * left)),
    dying: table((progress) => pixel(mix(trail, fade, progress))),
  }
  states?.forEach((colour, state) => {
    if (state === 1) tables.live.fill(pixel(colour))
    else if (state > 1) tables.dying[shade(state, states.length)] = pixel(colour)
  })
  last = { palette, transparent, opening, tables }
  return tables
}

/** A pixel that is `share` of the way from one to another. */
export function mixPixels(from: number, to: number, share: number): number {
  const toAlpha = (to >>> 24) * share
  const alpha = (from >>> 24) * (1 - share) + toAlpha
  let pixel = Math.round(alpha) << 24
  for (let shift = 0; shift < 24; shift += 8) {
    const start = (from >> shift) & 255
    pixel |= Math.round(start + ((((to >> shift) & 255) - start) * toAlpha) / alpha) << shift
  }
  return pixel
}
