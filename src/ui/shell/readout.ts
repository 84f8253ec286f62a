import { effect, signal } from '@preact/signals-core'
import type { Settling } from '../../analysis/settling/settling.ts'
import { formatCount } from '../../core/numbers.ts'
import { LIFE, type Rule } from '../../core/rule.ts'
import { RULE_PRESETS } from '../../core/rules/presets.ts'
import {
  firstGeneration,
  isStirredSoup,
  lastEditAt,
  sparksAt,
  type Timeline,
} from '../../document/timeline.ts'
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
  if (empty && generation <= lastEditAt(timeline)) return 'The board is empty'
  if (empty) return `Died out ${when}`
  const flying = spaceships > 0 ? `, ${plural(spaceships, 'spaceship')} flying` : ''
  return `Settled ${when}: period ${period}${flying}`
}

/** The gallery names more rules than the presets do. It loads when a rule turns up that might be one of those. */
const namedRules = signal(RULE_PRESETS)

/** Life goes without saying. */
function describeRule({ name, family }: Rule): string {
  if (name === LIFE.name) return ''
  const named = namedRules.value.find(({ rule }) => rule === name)
  // Without the gallery, the rule still has its notation.
  if (!named && namedRules.value === RULE_PRESETS)
    import('../../library/rule-gallery.ts').then(
      ({ RULE_GALLERY }) => (namedRules.value = [...RULE_PRESETS, ...RULE_GALLERY]),
      () => {},
    )
  return named && family === 'life-like' ? `Rule: ${named.name} (${name})` : `Rule: ${named?.name ?? name}`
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
  show(rule, () => describeRule(session.world.rule))
  show(stirred, () => {
    const [{ timeline }, rate] = [session, sparksAt(session.document)?.rate]
    const isStirred = isStirredSoup(timeline) && timeline.edits.some(({ edit }) => edit.kind !== 'sparks')
    return `${rate ? `Sparks are on: ${rate}. ` : ''}${isStirred ? 'Stirred. Restart gives the seed’s own soup.' : ''}`.trim()
  })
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
