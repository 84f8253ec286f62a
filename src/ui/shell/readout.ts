import { formatCount } from '../../core/numbers.ts'
import type { Settling } from '../../player/watch/settle-watch.ts'
import type { App } from './app.ts'
import { button, el, setText } from '../kit/dom.ts'
import { formatLarge, formatRate, plural } from '../kit/format.ts'

export function describeSettling({ generation, period, spaceships, empty }: Settling): string {
  if (empty) return `Died out at generation ${formatCount(generation)}`
  const flying = spaceships > 0 ? `, ${plural(spaceships, 'spaceship')} flying` : ''
  return `Settled at generation ${formatCount(generation)}: period ${period}${flying}`
}

/** Generation, population and the speed achieved. */
export function createReadout(app: App, isPage: boolean): HTMLElement {
  const { session, monitor, playback, settling } = app.player
  const values = ['generation', 'population', 'rate'].map((name) => el('dd', { className: name }))
  const labels = ['Generation', 'Population', 'Per second']
  const name = button('', () => app.attempt(() => app.sheets.toggle('about')), 'name')
  const settled = el('p', { className: 'settled', role: 'status' })

  const render = (): void => {
    const { generation, timeline } = session.run
    const { about } = timeline.origin
    const { rate, running } = playback
    setText(values[0], formatLarge(generation))
    setText(values[1], formatLarge(monitor.latest.population))
    setText(values[2], !running ? 'paused' : rate === null ? '…' : formatRate(rate))
    setText(name, about?.name ?? (about?.author || about?.comments?.length ? 'About this pattern' : ''))
    setText(settled, settling.current ? describeSettling(settling.current) : '')
  }
  session.changed.listen(render)
  render()
  const figures = el('dl', {}, ...values.map((value, i) => el('div', {}, el('dt', {}, labels[i]), value)))
  return el('div', { className: 'readout glass' }, isPage && el('h1', {}, 'Simmer'), figures, name, settled)
}
