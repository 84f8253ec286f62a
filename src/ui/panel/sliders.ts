// Speed and density, which are on the first screen at every size.
import { effect, signal } from '@preact/signals-core'
import { InputError, quote } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { isDrawing } from '../../document/timeline.ts'
import { el } from '../kit/dom.ts'
import { parseField } from '../kit/fields.ts'
import { formatRate, plainNumber } from '../kit/format.ts'
import { makeSoup, nudgeDensity, offerUndo } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import { createTextBox, type TextBoxOptions } from '../app/text-box.ts'
import { nudgedSpeed, speedDecades } from './speeds.ts'

/** The share of the speed slider that is logarithmic. The rest of it means "max". */
const SCALE_END = 0.95

const tidy = (value: number): number => Number(value.toPrecision(6))

export function createSliders(app: App): HTMLElement {
  const density = densitySlider(app)
  effect(() => void (density.hidden = isDrawing(app.session.timeline)))
  return el(
    'div',
    { className: 'sliders glass', role: 'group', ariaLabel: 'Sliders' },
    speedSlider(app),
    density,
  )
}

interface SliderOptions extends TextBoxOptions {
  /** The true value, from 0 to 1. */
  readonly position: () => number
  /** `continues` is true for all but the first move of a drag. */
  readonly slide: (position: number, continues: boolean) => void
}

/** A slider beside a box. The keyboard uses the box, whose arrows take steps of a useful size. */
function createSlider(app: App, options: SliderOptions): HTMLElement {
  const { label, position, slide } = options
  const range = el('input', { type: 'range', max: '1', step: '0.001', tabIndex: -1, ariaHidden: 'true' })
  const isDragged = signal(false)
  range.oninput = () => {
    const [place, continues] = [range.valueAsNumber, isDragged.value]
    isDragged.value = true
    slide(place, continues)
  }
  range.onchange = range.onpointerup = range.onpointercancel = () => (isDragged.value = false)
  effect(() => {
    app.followRefusals()
    if (!isDragged.value) range.valueAsNumber = position()
  })
  return el('div', { className: 'slider' }, el('span', {}, label), range, createTextBox(app, options))
}

function speedSlider(app: App): HTMLElement {
  const { session } = app
  const position = (): number => {
    const { speed } = session
    return speed === Infinity
      ? 1
      : Math.min(SCALE_END, (Math.log10(speed) / speedDecades(session)) * SCALE_END)
  }
  const speedAt = (place: number): number =>
    place > SCALE_END
      ? Infinity
      : Number((10 ** ((place / SCALE_END) * speedDecades(session))).toPrecision(2))
  return createSlider(app, {
    position,
    slide: (place) => session.setSpeed(speedAt(place)),
    label: 'Speed',
    title: 'Generations a second, or max',
    read() {
      const { speed } = session
      return speed === Infinity ? 'max' : speed < 1e4 ? String(speed) : formatRate(speed)
    },
    commit: (text, label) => session.setSpeed(parseField(label, 'speed', text)),
    nudge: (direction) => session.setSpeed(nudgedSpeed(app, direction)),
  })
}

/** The soup is reseeded live while the slider is dragged, and the whole drag is one step to undo. */
function densitySlider(app: App): HTMLElement {
  const { session } = app
  let begun = false
  const reseed = app.latest(async (density: number) => {
    const continues = begun
    begun = true
    await app.send({ type: 'soup', options: { density }, continues })
    if (!continues) offerUndo(app, 'A soup has replaced your board.')
    await app.viewer.drawn()
  })
  const commit = async (text: string): Promise<void> => {
    const percent = Number(plainNumber(text.replace('%', '')) || NaN)
    if (!(percent >= 0 && percent <= 100))
      throw new InputError(
        `The Density value ${quote(text)} is not valid: it must be a percentage from 0 to 100.`,
      )
    await makeSoup(app, { density: tidy(percent / 100) })
    if (percent > 0 && percent < 1)
      app.notices.show(
        `Density is a percentage: ${percent}% is one cell in ${formatCount(Math.round(100 / percent))}.`,
        { holds: () => session.settings.density === tidy(percent / 100) },
      )
  }
  return createSlider(app, {
    position: () => session.settings.density,
    slide(density, continues) {
      begun &&= continues
      reseed(tidy(density))
    },
    label: 'Density %',
    inputMode: 'decimal',
    read: () => String(tidy(session.settings.density * 100)),
    commit,
    nudge: (direction) => nudgeDensity(app, direction / 100),
  })
}
