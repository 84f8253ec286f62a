import { LIFE, type Rule } from '../../core/rule.ts'

/** The objects that Life's soups leave more often than once in 5,000, by Catagolue's counts. */
const COMMON: Record<string, string> = {
  xs4_33: 'Block',
  xp2_7: 'Blinker',
  xs6_696: 'Beehive',
  xq4_153: 'Glider',
  xs7_2596: 'Loaf',
  xs5_253: 'Boat',
  xs6_356: 'Ship',
  xs4_252: 'Tub',
  xs8_6996: 'Pond',
  xs7_25ac: 'Long boat',
  xp2_7e: 'Toad',
  xs12_g8o653z11: 'Ship-tie',
  xp2_318c: 'Beacon',
  xs6_25a4: 'Barge',
  xs14_g88m952z121: 'Half-bakery',
  xs8_69ic: 'Mango',
}

export const LIFE_NAMES: Record<string, string> = {
  ...COMMON,
  xs7_178c: 'Eater 1',
  xq4_6frc: 'Lightweight spaceship',
  xs8_25ak8: 'Long barge',
  xs6_39c: 'Aircraft carrier',
  xp3_co9nas0san9oczgoldlo0oldlogz1047210127401: 'Pulsar',
  xs14_69bqic: 'Paperclip',
  xq4_27dee6: 'Middleweight spaceship',
  xs8_35ac: 'Long ship',
  xs9_31ego: 'Integral sign',
  xs8_3pm: 'Shillelagh',
  xs10_g8o652z01: 'Boat-tie',
  xs6_bd: 'Snake',
  xs14_g88b96z123: 'Big S',
  xs16_g88m996z1221: 'Bi-pond',
  xq4_27deee6: 'Heavyweight spaceship',
  xp15_4r4z4r4: 'Pentadecathlon',
  xp2_2a54: 'Clock',
  xs9_4aar: 'Hat',
  xs9_25ako: 'Very long boat',
  xs8_178k8: 'Tub with tail',
  xs9_178ko: 'Trans-boat with tail',
  xs9_178kc: 'Cis-boat with tail',
  xs7_3lo: 'Long snake',
  xs8_312ko: 'Canoe',
  xs10_35ako: 'Very long ship',
  xs11_g8o652z11: 'Boat tie ship',
  xs12_raar: 'Mirrored table',
  xs18_rhe0ehr: 'Dead spark coil',
  xs16_j1u0696z11: 'Beehive on dock',
  xs14_6970796: 'Cis-mirrored bun',
  xs15_354cgc453: 'Moose antlers',
  xs10_32qr: 'Block on table',
  xs14_j1u066z11: 'Block on dock',
  xs16_69egmiczx1: 'Scorpion',
  xs10_178kk8: 'Beehive with tail',
  xs17_2ege1ege2: 'Twin hat',
  xs10_69ar: 'Loop',
  xs14_69bo8a6: 'Fourteener',
  xs11_g0s453z11: 'Elevener',
  xp5_idiidiz01w1: 'Octagon II',
  xp8_gk2gb3z11: 'Figure eight',
  xp8_4b23021eaz57840c4d2: 'Kok’s galaxy',
  xp14_j9d0d9j: 'Tumbler',
  xp30_w33z8kqrqk8zzzw33: 'Queen bee shuttle',
  xp46_033y133zzzckgsxsgkczz0cc: 'Twin bees shuttle',
  xq12_fh1i0i1hfzw8sms8zxfjf: 'Schick engine',
  xq7_7dfxg88gxfd7zw123u2222u321: 'Weekender',
  xq7_3nw17862z6952: 'Loafer',
  xq10_o5995ozes88sezw33: 'Copperhead',
  yl144_1_16_afb5f3db909e60548f086e22ee3353ac: 'Block-laying switch engine',
  yl384_1_59_7aeb1999980c43b4945fb7fcdb023326: 'Glider-producing switch engine',
}

/** Under other rules nothing is known in advance, so an object is rare if it makes up no more than this share. */
const RARE_SHARE = 1 / 1000

function isLife(rule: Rule): boolean {
  return rule.name === LIFE.name
}

export function nameOf(rule: Rule, apgcode: string): string | null {
  return isLife(rule) ? (LIFE_NAMES[apgcode] ?? null) : null
}

/** `share` is the object's part of all those counted. */
export function isRare(rule: Rule, apgcode: string, share: number): boolean {
  return isLife(rule) ? !(apgcode in COMMON) : share <= RARE_SHARE
}
