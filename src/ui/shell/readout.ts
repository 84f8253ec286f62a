import { formatCount } from '../../core/numbers.ts'
import { LIFE } from '../../core/rule.ts'
import type { SoupSettings } from '../../core/settings.ts'
import { createInvitation } from '../lesson/invitation.ts'
import { presetOf } from '../panel/presets.ts'
import type { Settling } from '../../player/state.ts'
import type { App } from './app.ts'
import { button, el, setText } from '../kit/dom.ts'
import { formatLarge, formatRate, plural } from '../kit/format.ts'

export function describeSettling({ generation, period, spaceships, empty, orEarlier }: Settling): string {
  const when = `${orEarlier ? 'by' : 'at'} generation ${formatCount(generation)}`
  if (empty) return `Died out ${when}`
  const flying = spaceships > 0 ? `, ${plural(spaceships, 'spaceship')} flying` : ''
  return `Settled ${when}: period ${period}${flying}`
}

/** Life goes without saying. */
function describeRule(settings: SoupSettings): string {
  const [{ name }, preset] = [settings.rule, presetOf(settings)]
  return name === LIFE.name
    ? ''
    : preset && settings.rule.family === 'life-like'
      ? `Rule: ${preset.name} (${name})`
      : `Rule: ${preset?.name ?? name}`
}

/** Generation, population and the speed achieved. */
export function createReadout(app: App): HTMLElement {
  const { player } = app
  const values = ['generation', 'population', 'rate'].map((name) => el('dd', { className: name }))
  const labels = ['Generation', 'Population', 'Per second']
  const name = button('', () => app.attempt(() => app.sheets.toggle('about')), 'name')
  const invitation = app.isPage ? createInvitation(app) : null
  const twin = button('', () => app.attempt(() => app.guides.toggle('twin')), 'name')
  const rule = el('p', { className: 'rule' })
  const settled = el('p', { className: 'settled', role: 'status' })

  const render = (): void => {
    const { generation, timeline, counted, rate, running, settling, settings } = player.state
    const { about } = timeline.origin
    setText(values[0], formatLarge(generation))
    setText(values[1], formatLarge(counted.population))
    setText(values[2], !running ? 'paused' : rate === null ? '…' : formatRate(rate))
    setText(name, about?.name ?? (about?.author || about?.comments?.length ? 'About this pattern' : ''))
    setText(
      twin,
      counted.differing === undefined
        ? ''
        : `Twin: differs in ${formatLarge(counted.differing)} cell${counted.differing === 1n ? '' : 's'}`,
    )
    setText(rule, describeRule(settings))
    if (invitation) invitation.hidden = !timeline.origin.soup || rule.textContent !== ''
    setText(settled, settling ? describeSettling(settling) : '')
  }
  player.changed.listen(render)
  render()
  const figures = el('dl', {}, ...values.map((value, i) => el('div', {}, el('dt', {}, labels[i]), value)))
  return el(
    'div',
    { className: 'readout glass' },
    app.isPage && el('h1', {}, 'Simmer'),
    figures,
    invitation,
    name,
    twin,
    rule,
    settled,
  )
}
