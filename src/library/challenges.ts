// Things to build. A goal says only what the board must do, so any solution passes.
import { type Cells, NO_CELLS, translate } from '../core/cells.ts'
import { either } from '../core/compare.ts'
import type { Lamp, Switch } from '../core/notes.ts'
import type { Pattern } from '../core/pattern.ts'
import { type Rect, rect } from '../core/rect.ts'
import { reflect, type Reflection } from '../core/reshape.ts'
import { LIFE } from '../core/rule.ts'
import { patternFor } from './entry.ts'
import { eaterSwitch, gosperSwitch } from './notation.ts'
import { entryNamed } from './patterns.ts'

/** A gun that a challenge gives. With no switch, the check turns it off by taking it away. */
export interface Source {
  readonly cells: Cells
  readonly switch?: Switch
}

/** With the guns on or off as in `on`, after the trials before it, the board must come to do this. */
export interface Trial {
  readonly on: readonly boolean[]
  /** Whether gliders keep flying through the lamp. */
  readonly isLit?: boolean
  /** The least number of streams that leave the board. With 0, none may. */
  readonly escaping?: number
  /** What to say if it does not. */
  readonly otherwise: string
}

export interface Challenge {
  readonly name: string
  readonly goal: string
  readonly hint: string
  /** Enough to solve it with. */
  readonly parts: readonly Pattern[]
  /** What the first view shows. */
  readonly frame: Rect
  readonly sources: readonly Source[]
  readonly lamp?: Lamp
  readonly trials: readonly Trial[]
}

/** Only the cells in here are checked. */
export const CHECKED_AREA = rect(-1024, -1024, 2048, 2048)

function part(name: string, ...flips: Reflection[]): Pattern {
  const pattern = patternFor(entryNamed(name))
  return { ...pattern, cells: flips.reduce((cells, flip) => reflect(cells, flip), pattern.cells) }
}

const GOSPER = part('Gosper glider gun').cells
const SLOW_GUN = part('Period-60 gun').cells
const LEFT_FIRING_GUN = part('Gosper glider gun', 'flipX')
const NOT_ITS_OWN = 'The gliders must come from this gun, so they must stop when it does.'

export const CHALLENGES: readonly Challenge[] = [
  {
    name: 'Stop a stream',
    goal: 'This gun fires for ever. Stop its gliders, and leave the gun working.',
    hint: 'Take the eater, and move it onto the dashed lane. It snaps into place, and the bar says “Eaten”.',
    parts: [part('Eater 1')],
    frame: rect(-4, -4, 68, 58),
    sources: [{ cells: GOSPER }],
    trials: [{ on: [true], escaping: 0, otherwise: 'Gliders still get away.' }],
  },
  {
    name: 'Cancel two streams',
    goal: 'Add a second gun, so that the two streams destroy each other.',
    hint: 'Put the new gun to the right of the first, so that their lanes cross. Wait for “Both vanish”.',
    parts: [LEFT_FIRING_GUN],
    frame: rect(-4, -8, 104, 66),
    sources: [{ cells: GOSPER }],
    trials: [
      { on: [true], escaping: 0, otherwise: 'Gliders still get away.' },
      { on: [false], escaping: 1, otherwise: 'A second stream must stop the first, and fly on without it.' },
    ],
  },
  {
    name: 'Turn a stream',
    goal: 'Turn this gun’s gliders, so that they fly through the lamp.',
    hint: 'Put the Snark on the dashed lane, below and left of the lamp. Choose “Turns ↗”.',
    parts: [part('Snark'), part('Buckaroo')],
    frame: rect(-4, -14, 108, 100),
    sources: [{ cells: SLOW_GUN }],
    lamp: { name: 'Lamp', box: rect(92, -12, 8, 76) },
    trials: [
      { on: [true], isLit: true, otherwise: 'No stream reaches the lamp.' },
      { on: [false], isLit: false, otherwise: NOT_ITS_OWN },
    ],
  },
  {
    name: 'Split a stream',
    goal: 'Make two streams out of this gun’s one.',
    hint: 'The splitter needs room. Put it on the lane, well clear of the gun.',
    parts: [part('Splitter')],
    frame: rect(-8, -8, 112, 104),
    sources: [{ cells: part('Simkin glider gun', 'flipX', 'flipY').cells }],
    trials: [
      { on: [true], escaping: 2, otherwise: 'Two streams must fly off.' },
      { on: [false], escaping: 0, otherwise: NOT_ITS_OWN },
    ],
  },
  {
    name: 'Make NOT',
    goal: 'Light the lamp when A is off, and only then.',
    hint: 'Aim a second gun at the lamp, across A’s lane, so that both streams vanish while A is on.',
    parts: [LEFT_FIRING_GUN],
    frame: rect(-8, -8, 116, 82),
    sources: [{ cells: GOSPER, switch: gosperSwitch('A', 0, 0) }],
    lamp: { name: 'not A', box: rect(-6, 62, 60, 9) },
    trials: [
      { on: [false], isLit: true, otherwise: 'With A off, the lamp must be lit.' },
      { on: [true], isLit: false, otherwise: 'With A on, the lamp must be dark.' },
      { on: [false], isLit: true, otherwise: 'When A goes off again, the lamp must light again.' },
    ],
  },
  {
    name: 'Make AND',
    goal: 'Light the lamp when A and B are both on, and only then.',
    hint: 'Fire a third stream across both lanes, from the right. It stops A, unless B stops it first.',
    parts: [LEFT_FIRING_GUN],
    frame: rect(-4, -8, 152, 104),
    sources: [
      { cells: GOSPER, switch: gosperSwitch('A', 0, 0) },
      { cells: translate(GOSPER, 44n, 0n), switch: gosperSwitch('B', 44, 0) },
    ],
    lamp: { name: 'A and B', box: rect(94, 80, 12, 12) },
    trials: [
      { on: [true, false], isLit: false, otherwise: 'With only A on, the lamp must be dark.' },
      { on: [false, false], isLit: false, otherwise: 'With both off, the lamp must be dark.' },
      { on: [false, true], isLit: false, otherwise: 'With only B on, the lamp must be dark.' },
      { on: [true, true], isLit: true, otherwise: 'With both on, the lamp must be lit.' },
    ],
  },
  {
    name: 'Make a memory',
    goal: 'When A and B are both on, the lamp must remember which was on first: lit for A, and dark for B.',
    hint: 'Each stream must stop the other. Turn A after the lamp, so that it stops B. The board is the same upside down, so B needs that Snark rotated twice, in the matching place.',
    parts: [part('Snark')],
    frame: rect(-4, -8, 184, 112),
    sources: [
      { cells: SLOW_GUN, switch: eaterSwitch('A', ['OO..', 'O.O.', '..O.', '..OO'], 47, 30, 60) },
      {
        cells: translate(part('Period-60 gun', 'flipX', 'flipY').cells, 137n, 67n),
        switch: eaterSwitch('B', ['OO..', '.O..', '.O.O', '..OO'], 125, 60, 60),
      },
    ],
    lamp: { name: 'A was first', box: rect(66, 49, 16, 16) },
    trials: [
      { on: [true, false], isLit: true, otherwise: 'With only A on, the lamp must be lit.' },
      { on: [true, true], isLit: true, otherwise: 'When B comes on after A, the lamp must stay lit.' },
      { on: [false, true], isLit: false, otherwise: 'With only B on, the lamp must be dark.' },
      { on: [true, true], isLit: false, otherwise: 'When A comes on after B, the lamp must stay dark.' },
      { on: [true, false], isLit: true, otherwise: 'When B goes off, the lamp must light again.' },
    ],
  },
]

/** What a challenge's board is called, which is how it is found again. */
export const titleOf = ({ name }: Challenge): string => `Challenge: ${name}`

/** The board that a challenge starts from, with every gun on. */
export function boardFor(challenge: Challenge): Pattern {
  const { goal, sources, lamp } = challenge
  const switches = sources.flatMap((source) => source.switch ?? [])
  return {
    rule: LIFE,
    grid: null,
    generation: 0n,
    cells: sources.reduce((all, { cells }) => either(all, cells), NO_CELLS),
    name: titleOf(challenge),
    comments: [goal],
    notes: { labels: [], stops: [], switches, lamps: lamp ? [lamp] : [] },
  }
}
