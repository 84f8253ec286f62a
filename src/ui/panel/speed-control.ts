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
  const { playback } = player
  const setSpeed = (speed: number): void => {
    app.soupSpeed = null
    playback.setSpeed(speed)
  }
  const slider = { position: 0 }
  const control = gui.add(slider, 'position', 0, 1, 0.001).name('Speed')
  control.onChange((position: number) => {
    setSpeed(
      position > SCALE_END
        ? Infinity
        : Number((10 ** ((position / SCALE_END) * speedDecades(player))).toPrecision(2)),
    )
  })

  const box = el('input', { type: 'text', ariaLabel: 'Speed', title: 'Generations a second, or max' })
  const spell = (): string =>
    playback.speed === Infinity
      ? 'max'
      : playback.speed < 1e4
        ? String(playback.speed)
        : formatRate(playback.speed)
  control.$widget.querySelector('input')?.replaceWith(box)
  box.onchange = () =>
    app.attempt(() => {
      const typed = box.value
        .replaceAll(',', '')
        .replace(/^([\d.]+)([KMBT])$/i, (_, digits, unit) => String(digits * MULTIPLES[unit.toUpperCase()]))
      box.value = spell()
      setSpeed(parseSetting('speed', typed))
      box.value = spell()
    })
  box.onkeydown = (event) => {
    if (event.key === 'Enter') box.blur()
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return
    event.preventDefault()
    setSpeed(nudgedSpeed(player, event.key === 'ArrowUp' ? 1 : -1))
    box.value = spell()
  }

  return () => {
    const { speed } = playback
    slider.position =
      speed === Infinity ? 1 : Math.min(SCALE_END, (Math.log10(speed) / speedDecades(player)) * SCALE_END)
    control.updateDisplay()
    if (!box.matches(':focus')) box.value = spell()
  }
}
