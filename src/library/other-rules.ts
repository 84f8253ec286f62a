// A first pattern for each of the built-in rule tables.
import { rect } from '../core/rect.ts'
import type { LibraryEntry } from './entry.ts'
import { label, stop } from './notation.ts'

export const OTHER_RULES: readonly LibraryEntry[] = [
  {
    name: 'Two clocks, two diodes',
    keywords: 'WireWorld wire circuit',
    category: 'Other rules',
    about: 'Signals run along wires in WireWorld. They pass one diode, and the other turns them back.',
    discoverer: 'Simmer',
    description:
      'WireWorld is Brian Silverman’s rule. A signal is a blue head and a white tail on orange wire. Each loop on the left sends one out every 14 generations. The lower diode is the upper one the other way round. Draw in state 3 to lay more wire.',
    rule: 'WireWorld',
    rle: '.BA4C9.AC$C6.8CBA.11CB$.6C9.AC4$.BA4C9.AC$C6.8CB.13C$.6C9.AC!',
    notes: {
      labels: [label(4, -2, 'Clock'), label(17, -2, 'Diode'), label(17, 11, 'Diode, reversed')],
      stops: [
        stop(rect(-2, -4, 14, 9), 0, 'A signal circles this loop, and a copy leaves every 14 generations.'),
        stop(
          rect(-2, -4, 34, 17),
          6,
          'The upper diode lets signals through. The lower one is reversed, and stops them.',
        ),
      ],
      switches: [],
      lamps: [],
    },
    claim: { kind: 'repeats', period: 14, dx: 0, dy: 0 },
  },
  {
    name: 'Langton’s ant',
    category: 'Other rules',
    about: 'One ant scribbles for 10,000 steps, and then builds a road that never ends.',
    discoverer: 'Christopher Langton, 1986',
    description:
      'The ant turns right on a dark cell and left on a light one, flips the cell, and steps forward. Raise the speed to reach the road sooner. Draw in states 2 to 5 to add ants.',
    rule: 'Langtons-Ant',
    rle: 'B!',
    claim: { kind: 'highway', from: 10_200, period: 104, cells: 12 },
  },
]
