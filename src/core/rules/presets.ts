export interface RulePreset {
  readonly name: string
  readonly aliases?: readonly string[]
  /** In canonical spelling. */
  readonly rule: string
  /** A soup density that shows the rule off. */
  readonly density: number
}

export const RULE_PRESETS: readonly RulePreset[] = [
  {
    name: 'Life',
    aliases: ["Conway's Life", "Conway's Game of Life", 'Game of Life', 'Conway'],
    rule: 'B3/S23',
    density: 0.375,
  },
  { name: 'HighLife', rule: 'B36/S23', density: 0.375 },
  { name: 'Day & Night', aliases: ['DayNight'], rule: 'B3678/S34678', density: 0.5 },
  { name: 'Seeds', rule: 'B2/S', density: 0.002 },
  { name: 'Life without Death', rule: 'B3/S012345678', density: 0.02 },
  { name: 'Maze', rule: 'B3/S12345', density: 0.02 },
  { name: 'Coral', rule: 'B3/S45678', density: 0.27 },
  { name: 'Diamoeba', rule: 'B35678/S5678', density: 0.48 },
  { name: 'Anneal', rule: 'B4678/S35678', density: 0.5 },
  { name: '2x2', rule: 'B36/S125', density: 0.3 },
  { name: 'Morley', aliases: ['Move'], rule: 'B368/S245', density: 0.35 },
  { name: 'Replicator', rule: 'B1357/S1357', density: 0.0001 },
  { name: 'AntiLife', rule: 'B0123478/S01234678', density: 0.625 },
  { name: 'tlife', rule: 'B3/S2-i34q', density: 0.375 },
  { name: 'Just Friends', rule: 'B2-a/S12', density: 0.2 },
  { name: 'Hexagonal Life', rule: 'B2/S34H', density: 0.3 },
  { name: 'Von Neumann Diamonds', rule: 'B1/S1V', density: 0.0002 },
  { name: "Brian's Brain", rule: '/2/3', density: 0.1 },
  { name: 'Star Wars', rule: '345/2/4', density: 0.3 },
  { name: 'Fireworks', rule: '2/13/21', density: 0.001 },
  { name: "Bosco's Rule", aliases: ['Bosco'], rule: 'R5,C0,M1,S34..58,B34..45,NM', density: 0.5 },
  { name: 'WireWorld', rule: 'WireWorld', density: 0.36 },
  { name: "Langton's Ant", rule: 'Langtons-Ant', density: 0.0002 },
]

/** A name without its case, spaces, apostrophes and joining marks. The signs of `Conway++` and `Conway--` stay. */
export function simplifyName(name: string): string {
  return name
    .toLowerCase()
    .replaceAll('&', 'and')
    .replace(/[\s'’]/g, '')
    .replace(/(?<=[a-z\d])[-_./]+(?=[a-z\d])/g, '')
}

export function presetNamed(text: string): RulePreset | undefined {
  return RULE_PRESETS.find(({ name, aliases = [] }) =>
    [name, ...aliases].map(simplifyName).includes(simplifyName(text)),
  )
}

export function presetFor(rule: string): RulePreset | undefined {
  return RULE_PRESETS.find((preset) => preset.rule === rule)
}
