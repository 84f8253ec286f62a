import { effect } from '@preact/signals-core'
import { COLOUR_ROLES, cssColour, PALETTE_NAMES, PALETTES } from '../../core/palettes.ts'
import {
  DEFAULT_PALETTE,
  DEFAULT_TRAIL,
  LOOK_NAMES,
  lookOf,
  LOOKS,
  MAX_TRAIL,
  paletteOf,
} from '../../core/style.ts'
import { previewLooks } from '../../view/capture/previews.ts'
import { el, field, row, section } from '../kit/dom.ts'
import type { App } from '../app/app.ts'
import type { Feature } from '../app/features.ts'
import { createGallery, createTile, whileShown } from './tile.ts'

const THUMBNAIL = { width: 156, height: 96 }
const ROLE_LABELS = { background: 'Ground', ash: 'Settled', active: 'Active', trail: 'Trail', fade: 'Faded' }

/** The looks as live thumbnails, and the palette, colours, trail and glow. */
export function create(app: App): Feature {
  const { session } = app
  const tiles = new Map(
    LOOK_NAMES.map((look) => [
      look,
      createTile(LOOKS[look].label, THUMBNAIL, () => session.present({ look })),
    ]),
  )
  const swatches = PALETTE_NAMES.map((palette) => {
    const { label, background, ash, trail, active } = PALETTES[palette]
    const onclick = (): void => session.present({ palette, colours: undefined })
    const swatch = el('button', {
      type: 'button',
      className: 'swatch',
      ariaLabel: label,
      title: label,
      onclick,
    })
    swatch.style.background = `linear-gradient(135deg, ${[background, ash, trail, active].map((colour, i) => `${cssColour(colour)} ${25 * i}% ${25 * i + 25}%`).join()})`
    return swatch
  })
  const recolour = (): void => session.present({ colours: pickers.map(({ value }) => value.slice(1)).join() })
  const pickers: HTMLInputElement[] = COLOUR_ROLES.map(() =>
    el('input', { type: 'color', oninput: recolour }),
  )
  const trail = el('input', {
    type: 'range',
    min: '4',
    max: String(MAX_TRAIL),
    oninput: () => session.present({ trail: trail.valueAsNumber }),
  })
  const glow = el('input', {
    type: 'range',
    min: '0',
    max: '1',
    step: '0.05',
    oninput: () => session.present({ glow: glow.valueAsNumber }),
  })
  const tile = el('input', {
    type: 'checkbox',
    onchange: () => session.present({ tile: tile.checked || undefined }),
  })
  const tour = el('input', {
    type: 'checkbox',
    onchange: () => (app.tours.value = tour.checked),
  })

  const update = (): void => {
    const { style } = session
    const palette = paletteOf(style)
    for (const [look, { element }] of tiles) element.ariaPressed = String(look === lookOf(style))
    swatches.forEach(
      (swatch, i) =>
        (swatch.ariaPressed = String(
          !style.colours && PALETTE_NAMES[i] === (style.palette ?? DEFAULT_PALETTE),
        )),
    )
    pickers.forEach(
      (picker, i) =>
        (picker.value = `#${palette[COLOUR_ROLES[i]].map((channel) => channel.toString(16).padStart(2, '0')).join('')}`),
    )
    trail.valueAsNumber = style.trail ?? DEFAULT_TRAIL
    glow.valueAsNumber = style.glow ?? app.viewer.stage.paint.glow
    tile.checked = style.tile ?? false
    tour.checked = app.tours.value ?? true
  }
  effect(update)

  const element = el(
    'div',
    {},
    createGallery(app, tiles)[0],
    row(field('Trail length', trail), field('Glow', glow)),
    section(
      'Colours',
      row(...swatches),
      row(...pickers.map((picker, i) => field(ROLE_LABELS[COLOUR_ROLES[i]], picker))),
    ),
    section(
      'Watching',
      field('Repeat a torus to fill the window', tile),
      field('Tour the scenes in watch mode', tour),
    ),
  )
  const animate = (signal: AbortSignal): Promise<void> =>
    previewLooks(app.viewer, THUMBNAIL, (look, image) => tiles.get(look)!.show(image), signal)
  return { element, setShown: whileShown(app, animate) }
}
