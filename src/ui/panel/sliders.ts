// Speed and density, which are on the first screen at every size.
import { effect } from '@preact/signals-core'
import GUI, { type Controller } from 'lil-gui'
import { InputError, quote } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { parseSetting } from '../../core/settings.ts'
import { el } from '../kit/dom.ts'
import { formatRate, plainNumber } from '../kit/format.ts'
import { makeSoup, nudgeDensity, offerUndo } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import { createTextBox, type TextBoxOptions } from '../app/text-box.ts'
import { nudgedSpeed, speedDecades } from './speeds.ts'

/** The share of the speed slider that is logarithmic. The rest of it means "max". */
const SCALE_END = 0.95

const tidy = (value: number): number => Number(value.toPrecision(6))

export function createSliders(app: App): HTMLElement {
  const container = el('div', { className: 'sliders glass', role: 'group', ariaLabel: 'Sliders' })
  const gui = new GUI({ container })
  gui.$title.remove()
  addSpeed(app, gui)
  addDensity(app, gui)
  // lil-gui lets the wheel move a slider, and a scroll that strays over one would restart the soup.
  container.addEventListener('wheel', (event) => event.stopPropagation(), { capture: true, passive: true })
  app.lifetime.addEventListener('abort', () => gui.destroy())
  return container
}

/** A slider that follows `position`, from 0 to 1, beside a box of our own. */
function addSlider(app: App, gui: GUI, position: () => number, box: TextBoxOptions): Controller {
  const model = { position: position() }
  const control = gui.add(model, 'position', 0, 1, 0.001).name(box.label)
  control.$widget.querySelector('input')!.replaceWith(createTextBox(app, box))
  effect(() => {
    const truth = position()
    app.followRefusals()
    if (model.position === truth || control.domElement.querySelector('.lil-slider.lil-active')) return
    model.position = truth
    control.updateDisplay()
  })
  return control
}

function addSpeed(app: App, gui: GUI): void {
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
  addSlider(app, gui, position, {
    label: 'Speed',
    title: 'Generations a second, or max',
    read() {
      const { speed } = session
      return speed === Infinity ? 'max' : speed < 1e4 ? String(speed) : formatRate(speed)
    },
    commit: (text) => session.setSpeed(parseSetting('speed', plainNumber(text))),
    nudge: (direction) => session.setSpeed(nudgedSpeed(session, direction)),
  }).onChange((place: number) => session.setSpeed(speedAt(place)))
}

/** The soup is reseeded live while the slider is dragged, and the whole drag is one step to undo. */
function addDensity(app: App, gui: GUI): void {
  const { session } = app
  let [dragging, begun] = [false, false]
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
        `The density value ${quote(text)} is not valid: it must be a percentage from 0 to 100.`,
      )
    await makeSoup(app, { density: tidy(percent / 100) })
    if (percent > 0 && percent < 1)
      app.notices.show(
        `Density is a percentage: ${percent}% is one cell in ${formatCount(Math.round(100 / percent))}.`,
      )
  }
  addSlider(app, gui, () => session.settings.density, {
    label: 'Density %',
    inputMode: 'decimal',
    read: () => String(tidy(session.settings.density * 100)),
    commit,
    nudge: (direction) => nudgeDensity(app, direction / 100),
  })
    .onChange((density: number) => {
      begun &&= dragging
      dragging = true
      reseed(tidy(density))
    })
    .onFinishChange(() => (dragging = false))
}
