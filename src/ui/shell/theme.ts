import { effect } from '@preact/signals-core'
import { blend, cssColour } from '../../core/palettes.ts'
import { paletteOf } from '../../core/style.ts'
import type { App } from '../app/app.ts'

/** Keeps the controls in the colours of the board's palette. */
export function followPalette(app: App): void {
  effect(() => {
    const { dark, background, trail, active } = paletteOf(app.session.style)
    const text = dark ? ([240, 240, 246] as const) : ([22, 24, 36] as const)
    const surface = blend(background, [255, 255, 255], dark ? 0.055 : 0.6)
    const colours = {
      background,
      surface,
      text,
      raised: blend(surface, text, 0.1),
      line: blend(surface, text, 0.18),
      dim: blend(surface, text, 0.76),
      accent: blend(trail, active, dark ? 0.45 : 0.5),
    }
    for (const [name, colour] of Object.entries(colours))
      app.root.style.setProperty(`--${name}`, cssColour(colour))
    app.root.style.colorScheme = dark ? 'dark' : 'light'
  })
}
