import { effect } from '@preact/signals-core'
import type { Rule } from '../../core/rule.ts'
import type { RulePreset } from '../../core/rules/presets.ts'
import { RULE_GALLERY } from '../../library/rule-gallery.ts'
import { previewRules } from '../../view/capture/previews.ts'
import { button, el, note, row } from '../kit/dom.ts'
import { makeSoup, optionsFor } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import type { RulesFeature } from '../app/features.ts'
import { createTile, whileShown } from './tile.ts'

const THUMBNAIL = { width: 78, height: 48 }

/** The gallery of rules, and the ways to find another. */
export function create(app: App): RulesFeature {
  const { session } = app
  const choose = async (preset: RulePreset | null): Promise<void> => {
    if (!preset)
      return void app.notices.show('No lively rule was found. Try again, or start from another rule.')
    await makeSoup(app, optionsFor(app, preset), true)
    session.setRunning(true)
  }
  const tiles = new Map(
    RULE_GALLERY.map((preset) => [
      preset,
      createTile(preset.name, THUMBNAIL, () => app.attempt(() => choose(preset))),
    ]),
  )
  const ruleName = (): string => session.settings.rule.name

  const visible = new Set<Element>()
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) visible[isIntersecting ? 'add' : 'delete'](target)
  })
  for (const [{ rule }, { element }] of tiles) observer.observe(Object.assign(element, { title: rule }))
  app.lifetime.addEventListener('abort', () => observer.disconnect())

  effect(() => {
    for (const [{ rule }, { element }] of tiles) element.ariaPressed = String(rule === ruleName())
  })
  const find = (near?: Rule): Promise<void> =>
    app.tasks.runAsJob('Looking for a rule', (worker) => worker.findLivelyRule(near)).then(choose)

  const next = (): Promise<void> =>
    choose(
      RULE_GALLERY[(RULE_GALLERY.findIndex(({ rule }) => rule === ruleName()) + 1) % RULE_GALLERY.length],
    )
  const random = (): Promise<void> => find()
  const mutate = (): Promise<void> => find(session.settings.rule)
  const element = el(
    'div',
    {},
    row(
      button('Random rule', () => app.attempt(random), 'filled'),
      button('Mutate this one', () => app.attempt(mutate), 'filled'),
    ),
    el('div', { className: 'tiles' }, ...[...tiles.values()].map((each) => each.element)),
    note('Each starts a soup at a density that suits it. Settings › Rule takes any other.'),
  )
  const inSight = (): RulePreset[] => RULE_GALLERY.filter((preset) => visible.has(tiles.get(preset)!.element))
  const animate = (signal: AbortSignal): Promise<void> =>
    previewRules(app.viewer, THUMBNAIL, inSight, (preset, image) => tiles.get(preset)!.show(image), signal)
  return { element, setShown: whileShown(app, animate), next, random, mutate }
}
