import { LIFE } from '../../core/rule.ts'
import { RULE_PRESETS, type RulePreset } from '../../core/rules/presets.ts'
import { DEFAULT_SOUP, type SoupOptions, type SoupSettings } from '../../core/settings.ts'

export function presetOf({ rule }: SoupSettings): RulePreset | undefined {
  return RULE_PRESETS.find((preset) => preset.rule === rule.name)
}

/** A preset only lends a soup the density that shows it off. Life gives the user's own back. */
export class PresetDensities {
  private own = DEFAULT_SOUP.density
  private lent: number | null = null

  optionsFor({ rule, density }: RulePreset, settings: SoupSettings): SoupOptions {
    const current = settings.rule.name === LIFE.name ? undefined : presetOf(settings)
    if (settings.density !== this.lent && settings.density !== current?.density) this.own = settings.density
    this.lent = rule === LIFE.name ? null : density
    return { rule, density: this.lent ?? this.own }
  }
}
