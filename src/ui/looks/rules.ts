import { effect } from '@preact/signals-core'
import { InputError } from '../../core/errors.ts'
import type { Rule } from '../../core/rule.ts'
import type { RulePreset } from '../../core/rules/presets.ts'
import { soupOptions } from '../../core/settings.ts'
import { isDrawing } from '../../document/timeline.ts'
import { RULE_GALLERY } from '../../library/rule-gallery.ts'
import { previewRules } from '../../view/capture/previews.ts'
import { button, el, field, note, row } from '../kit/dom.ts'
import { changeWorld, makeSoup, optionsFor } from '../app/actions.ts'
import type { App } from '../app/app.ts'
import type { RulesFeature } from '../app/features.ts'
import { createTextBox } from '../app/text-box.ts'
import { createRuleToggles } from './rule-toggles.ts'
import { createGallery, createTile, whileShown } from './tile.ts'

const THUMBNAIL = { width: 78, height: 48 }

/** The gallery of rules, and the ways to find or write another. */
export function create(app: App): RulesFeature {
  const { session } = app
  const choose = async (preset: RulePreset | null): Promise<void> => {
    if (!preset)
      return void app.notices.show('No lively rule was found. Try again, or start from another rule.', {
        holds: app.whileUnchanged(),
      })
    await makeSoup(app, optionsFor(app, preset), true)
    session.setRunning(true)
  }
  const pick = (preset: RulePreset): Promise<void> =>
    isDrawing(session.timeline) ? changeWorld(app, { rule: preset.rule }) : choose(preset)
  const tiles = new Map(
    RULE_GALLERY.map((preset) => [
      preset,
      createTile(preset.name, THUMBNAIL, () => app.attempt(() => pick(preset))),
    ]),
  )
  for (const [{ rule }, { element }] of tiles) element.title = rule
  const [gallery, inSight] = createGallery(app, tiles)
  const ruleName = (): string => session.settings.rule.name

  effect(() => {
    for (const [{ rule }, { element }] of tiles) element.ariaPressed = String(rule === ruleName())
  })
  const find = (near?: Rule): Promise<void> =>
    app.tasks.runAsJob('Looking for a rule', (worker) => worker.findLivelyRule(near)).then(choose)

  /** Passes over the rules that this board cannot run. */
  const next = async (): Promise<void> => {
    const after = RULE_GALLERY.findIndex(({ rule }) => rule === ruleName()) + 1
    const presets = [...RULE_GALLERY.slice(after), ...RULE_GALLERY.slice(0, after)]
    for (const preset of presets) {
      try {
        return await choose(preset)
      } catch (error) {
        if (!(error instanceof InputError) || preset === presets.at(-1)) throw error
      }
    }
  }
  /** A rule that is typed or toggled gets the user's own density. */
  const write = (ruleAfter: (rule: Rule) => string): Promise<void> =>
    changeWorld(app, ({ rule }) => ({ rule: ruleAfter(rule), density: session.preferences.value.density }))
  const notation = createTextBox(app, {
    label: 'Name or notation',
    read: () => soupOptions(session.settings).rule,
    commit: (text) => write(() => text),
  })
  const random = (): Promise<void> => find()
  const mutate = (): Promise<void> => find(session.settings.rule)
  const element = el(
    'div',
    {},
    row(field('Name or notation', notation)),
    el(
      'details',
      { className: 'own-rule' },
      el('summary', {}, 'Births and survivals'),
      createRuleToggles(session, (toggle) => app.attempt(() => write(toggle))),
    ),
    row(
      button('Random rule', () => app.attempt(random), 'filled'),
      button('Mutate this one', () => app.attempt(mutate), 'filled'),
    ),
    gallery,
    note('Each starts a soup at a density that suits it. A drawing keeps its cells.'),
  )
  const animate = (signal: AbortSignal): Promise<void> =>
    previewRules(app.viewer, THUMBNAIL, inSight, (preset, image) => tiles.get(preset)!.show(image), signal)
  return { element, setShown: whileShown(app, animate), next, random, mutate }
}
