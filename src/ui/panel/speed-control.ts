import type GUI from 'lil-gui'
import { parseSetting } from '../../core/settings.ts'
import type { App } from '../shell/app.ts'
import { el } from '../kit/dom.ts'
import { formatRate } from '../kit/format.ts'
import { nudgedSpeed, speedDecades } from './speeds.ts'

/** The share of the slider that is logarithmic. The rest of it means "max". */
const SCALE_END = 0.95
const MULTIPLES: Record<string, number> = { K: 1e3, M: 1e6, B: 1e9, T: 1e12 }

/** lil-gui has no logarithmic slider. So its slider holds a position, and a box of our own shows the speed. Returns its updater. */
export function addSpeedControl(app: App, gui: GUI): () => void {
  const { player } = app
  const slider = { position: 0 }
  const control = gui.add(slider, 'position', 0, 1, 0.001).name('Speed')
  control.onChange((position: number) => {
    player.setSpeed(
      position > SCALE_END
        ? Infinity
        : Number((10 ** ((position / SCALE_END) * speedDecades(player.state))).toPrecision(2)),
    )
  })

  const box = el('input', { type: 'text', ariaLabel: 'Speed', title: 'Generations a second, or max' })
  const spell = (): string =>
    player.state.speed === Infinity
      ? 'max'
      : player.state.speed < 1e4
        ? String(player.state.speed)
        : formatRate(player.state.speed)
  control.$widget.querySelector('input')?.replaceWith(box)
  box.onchange = () =>
    app.attempt(() => {
      const typed = box.value
        .replaceAll(',', '')
        .replace(/^([\d.]+)([KMBT])$/i, (_, digits, unit) => String(digits * MULTIPLES[unit.toUpperCase()]))
      box.value = spell()
      player.setSpeed(parseSetting('speed', typed))
      box.value = spell()
    })
  box.onkeydown = (event) => {
    if (event.key === 'Enter') box.blur()
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return
    event.preventDefault()
    player.setSpeed(nudgedSpeed(player.state, event.key === 'ArrowUp' ? 1 : -1))
    box.value = spell()
  }

  return () => {
    const { speed } = player.state
    slider.position =
      speed === Infinity
        ? 1
        : Math.min(SCALE_END, (Math.log10(speed) / speedDecades(player.state)) * SCALE_END)
    control.updateDisplay()
    if (!box.matches(':focus')) box.value = spell()
  }
}
