import { effect } from '@preact/signals-core'
import type { Settling } from '../../analysis/settling/settling.ts'
import { formatCount } from '../../core/numbers.ts'
import { LIFE } from '../../core/rule.ts'
import { presetFor } from '../../core/rules/presets.ts'
import type { SoupSettings } from '../../core/settings.ts'
import { firstGeneration, isStirredSoup, type Timeline } from '../../document/timeline.ts'
import { button, el, setText } from '../kit/dom.ts'
import { formatLarge, formatRate, plural } from '../kit/format.ts'
import { createInvitation } from './invitation.ts'
import type { App } from '../app/app.ts'

export function describeSettling(
  { generation, period, spaceships, empty }: Settling,
  timeline: Timeline,
): string {
  // A run that began part-way through a life may have settled earlier.
  const orEarlier = generation === firstGeneration(timeline) && generation > 0n && timeline.edits.length === 0
  const when = `${orEarlier ? 'by' : 'at'} generation ${formatCount(generation)}`
  if (empty) return `Died out ${when}`
  const flying = spaceships > 0 ? `, ${plural(spaceships, 'spaceship')} flying` : ''
  return `Settled ${when}: period ${period}${flying}`
}

/** Life goes without saying. */
function describeRule(settings: SoupSettings): string {
  const [{ name }, preset] = [settings.rule, presetFor(settings.rule.name)]
  return name === LIFE.name
    ? ''
    : preset && settings.rule.family === 'life-like'
      ? `Rule: ${preset.name} (${name})`
      : `Rule: ${preset?.name ?? name}`
}

/** Generation, population and the speed achieved. */
export function createReadout(app: App): HTMLElement {
  const { session } = app
  const values = ['generation', 'population', 'rate'].map((name) => el('dd', { className: name }))
  const labels = ['Generation', 'Population', 'Per second']
  const name = button('', () => app.attempt(() => app.sheets.toggle('about')), 'name')
  const invitation = app.isPage ? createInvitation(app) : null
  const twin = button('', () => app.attempt(() => app.guides.toggle('twin')), 'name')
  const rule = el('p', { className: 'rule' })
  const settled = el('p', { className: 'settled', role: 'status' })

  const stirred = el('p', { className: 'remark' })
  const show = (element: Element, text: () => string): void => void effect(() => setText(element, text()))
  show(values[0], () => formatLarge(session.generation))
  show(values[1], () => formatLarge(session.counted.population))
  show(values[2], () => {
    const rate = session.playback.rate.value
    return !session.running ? 'paused' : rate === null ? '…' : formatRate(rate)
  })
  show(
    name,
    () =>
      session.timeline.name ??
      (session.timeline.author || session.timeline.comments?.length ? 'About this pattern' : ''),
  )
  show(twin, () => {
    const { differing } = session.counted
    return differing === undefined
      ? ''
      : `Twin: differs in ${formatLarge(differing)} cell${differing === 1n ? '' : 's'}`
  })
  show(rule, () => describeRule(session.settings))
  show(stirred, () => (isStirredSoup(session.timeline) ? 'Stirred. Restart gives the seed’s own soup.' : ''))
  show(settled, () => (session.settling ? describeSettling(session.settling, session.timeline) : ''))
  if (invitation)
    effect(
      () => void (invitation.hidden = !session.timeline.origin.soup || session.world.rule.name !== LIFE.name),
    )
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
    stirred,
    settled,
  )
}
