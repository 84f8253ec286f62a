import { RULE_PRESETS } from './presets.ts'

/** The best-known rules that are not presets, under the names that LifeWiki, MCell and LifeViewer give them. */
const OTHER_NAMES = `
B1/S1 Gnarl; B1/S012345678 H-Trees; B1357/S02468 Fredkin; B2/S0 Live Free or Die; B234/S Serviettes, Persian Rug;
B25678/S5678 Iceballs; B3/S023 DotLife; B3/S12 Flock; B3/S1234 Mazectric; B3/S1237 SnowLife; B3/S124 Corrosion of Conformity;
B3/S13 LowLife; B3/S238 EightLife; B34/S34 34 Life; B34/S456 Bacteria; B345/S2 Blinkers; B345/S4567 Assimilation;
B345/S5 LongLife; B3457/S4568 Gems; B34578/S456 Gems Minor; B3567/S15678 Bugs; B35678/S4678 Holstein; B357/S1358 Amoeba;
B357/S238 Pseudo Life; B36/S12 HighFlock; B36/S234578 Land Rush; B36/S238 IronLife; B367/S125678 Slow Blob;
B367/S23 DrighLife; B3678/S235678 Stains; B368/S238 LowDeath; B37/S1234 Mazectric with Mice; B37/S12345 Maze with Mice;
B37/S23 DryLife; B378/S012345678 Plow World; B378/S235678 Coagulations; B38/S23 Pedestrian Life; B38/S238 HoneyLife;
B45/S12345 Electrified Maze; B45678/S2345 Walled Cities; B4678/S35678 Vote 4/5; B5678/S45678 Vote;
B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e Snowflakes; B2i34c/S2-i3 Salad; B2in3/S123a Goat Flock; B34ek5ak/S2-c34z GlideLife;
B34n/S23 klife; B36/S2-i34q tHighLife; B37/S2-i34q tDryLife;
/2/5 Brain 5; 012345/458/3 Lines; 01245678/3/8 Meteor Guns; 012478/36/18 Ebb & Flow; 0235678/3468/9 Burst; 03467/25/6 Snake;
035678/245678/5 Glissergy; 035678/245678/7 Glisserati; 05678/24567/6 Chenille; 12/34/3 Frogs; 1234/34/48 ThrillGrill;
12345/45678/8 Lava; 124567/378/4 Caterpillars; 13458/38/6 SoftFreeze; 1456/2356/16 Xtasy; 2/2/25 Faders; 2/23/8 RainZha;
2/234/5 Spirals; 23/2/8 Cooties; 23/23/8 BelZhab; 23/34/8 Swirl; 234/34678/24 Bloomerang; 2345/1234/8 Circuit Genesis;
2367/3457/5 Banners; 3/2/4 OrthoGo; 345/24/25 Bombers; 345/26/5 Transers; 345/3/6 Living on the Edge;
345/34/6 Prairie on Fire; 345/34678/5 Wanderers; 3456/2/6 Sticks; 3467/25/6 Worms; 3467/2678/6 Rake;
347/23/8 Flaming Starbows; 356/23/6 Frozen Spirals; 45678/2478/25 Nova; 45678/25678/4 SediMental; 6/246/3 Brain 6`

export const simplifyName = (name: string): string =>
  name
    .toLowerCase()
    .replace(/&/g, 'and')
    .replace(/[^a-z\d]/g, '')

const LARGER_NAMES = {
  Bugsmovie: 'R10,C0,M1,S123..212,B123..170,NM',
  Globe: 'R8,C0,M0,S163..223,B74..252,NM',
  Majority: 'R4,C0,M1,S41..81,B41..81,NM',
  Majorly: 'R7,C0,M1,S113..225,B113..225,NM',
  ModernArt: 'R10,C255,M1,S2..3,B3..3,NM',
  Waffle: 'R7,C0,M1,S100..200,B75..170,NM',
}

/** Each rule's notation, by its simplified name. */
export const RULE_NAMES: ReadonlyMap<string, string> = new Map(
  [
    ...RULE_PRESETS.map(({ rule, name, aliases = [] }) => [rule, name, ...aliases]),
    ...OTHER_NAMES.split(';').map((entry) => entry.trim().replace(' ', ',').split(',')),
    ...Object.entries(LARGER_NAMES).map((entry) => entry.reverse()),
  ].flatMap(([rule, ...names]) => names.map((name) => [simplifyName(name), rule])),
)

/** The notation for a rule's name, whatever its case and punctuation. */
export function ruleNamed(text: string): string | undefined {
  return RULE_NAMES.get(simplifyName(text))
}
