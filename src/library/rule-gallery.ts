import { parseRule } from '../core/rule.ts'
import { RULE_PRESETS, type RulePreset } from '../core/rules/presets.ts'
import { builtInRule } from '../formats/rules/built-in.ts'

/** These fill the board with noise that comes and goes, so a tour should not stop at them. */
const NOISY = ['Replicator', 'Von Neumann Diamonds']

/** Named rules that are not presets, each with a density that shows it off. */
const MORE: Record<string, number> = {
  DryLife: 0.375,
  'Pedestrian Life': 0.375,
  Snowflakes: 0.25,
  Mazectric: 0.03,
  Coagulations: 0.06,
  Stains: 0.06,
  Assimilation: 0.17,
  'Walled Cities': 0.17,
  Vote: 0.5,
  Frogs: 0.2,
  Spirals: 0.25,
  Sticks: 0.2,
  Transers: 0.25,
  Worms: 0.15,
  Bombers: 0.2,
  Faders: 0.02,
  'Prairie on Fire': 0.25,
  Rake: 0.2,
  Bloomerang: 0.35,
  Caterpillars: 0.3,
  'Frozen Spirals': 0.2,
  Xtasy: 0.1,
  Bugsmovie: 0.5,
  Majority: 0.5,
}

/** Wide rules that have no name elsewhere. */
const OUR_OWN: RulePreset[] = [
  { name: 'Spores', rule: 'R3,C8,S9-17,B11-14,NC', density: 0.3 },
  { name: 'Lava Field', rule: 'R4,C12,S18-32,B12-20,NC', density: 0.2 },
  { name: 'Pond Life', rule: 'R7,C0,M1,S65..114,B65..95,NM', density: 0.5 },
]

/** The rules to be chosen by eye. */
export const RULE_GALLERY: readonly RulePreset[] = [
  ...RULE_PRESETS.filter(({ name }) => !NOISY.includes(name)),
  ...Object.entries(MORE).map(([name, density]) => ({
    name,
    density,
    rule: parseRule(name, builtInRule).name,
  })),
  ...OUR_OWN,
]
