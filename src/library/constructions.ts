// Circuits made of Gosper guns and eaters. A stream of gliders is a 1 and no stream is a 0.
// Each left-firing gun stands one row lower than the right-firing ones and an odd number of columns along.
// At that offset, gliders that meet destroy each other and leave nothing, from the very first pair.
import { rect } from '../core/rect.ts'
import type { LibraryEntry } from './entry.ts'
import { gosperSwitch, label, stop } from './notation.ts'

export const CONSTRUCTIONS: readonly LibraryEntry[] = [
  {
    name: 'Gun into an eater',
    keywords: 'wire signal circuit',
    category: 'Computing',
    about: 'A wire: the gun sends a signal, the gliders carry it, and the eater receives it.',
    discoverer: 'Simmer',
    description: 'Step through one bite to see the eater heal. Then erase the eater, and the gliders fly on.',
    rle:
      '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$' +
      '12b2o24$46b2o$46bobo$48bo$48b2o!',
    notes: {
      labels: [label(18, -3, 'Gun'), label(48, 39, 'Eater')],
      stops: [
        stop(
          rect(-4, -6, 58, 48),
          90,
          'The gun sends a glider every 30 generations. A stream of them is a signal.',
        ),
        stop(
          rect(36, 22, 20, 20),
          112,
          'The eater takes each glider, and is whole again four generations later.',
        ),
      ],
      switches: [],
      lamps: [{ name: 'Signal', box: rect(33, 19, 10, 10) }],
      delay: 120,
    },
    claim: { kind: 'circuit', period: 30, truthTable: [1] },
  },
  {
    name: 'NOT gate',
    keywords: 'inverter logic circuit computer',
    category: 'Computing',
    about: 'Gliders come out only when none go in, because two streams that cross destroy each other.',
    discoverer: 'Simmer',
    description: 'An eater holds the input off. Switch the input on, and the output stops.',
    rle:
      '24bo$22bobo45bo$12b2o6b2o12b2o34bobo$11bo3bo4b2o12b2o23b2o12b2o6b2o$2o8bo5bo3b2o37b2o12b2o4bo3bo$' +
      '2o8bo3bob2o4bobo48b2o3bo5bo8b2o$10bo5bo7bo45bobo4b2obo3bo8b2o$11bo3bo54bo7bo5bo$12b2o65bo3bo$' +
      '81b2o9$31b2o$31bo$32b3o$34bo34$25b2o$24bobo$24bo$23b2o!',
    notes: {
      labels: [label(18, -3, 'Input'), label(77, -3, 'Always on'), label(60, 36, 'Streams cancel')],
      stops: [
        stop(rect(-4, -6, 46, 32), 90, 'This gun is the input. While A is off, an eater takes its gliders.'),
        stop(
          rect(18, -6, 80, 68),
          270,
          'This gun always fires. With nothing in its way, its gliders light the lamp.',
        ),
        stop(
          rect(-4, -6, 102, 68),
          270,
          'Switch A on and play. The streams destroy each other, and the lamp goes dark.',
        ),
      ],
      switches: [gosperSwitch('A', 0, 0)],
      lamps: [{ name: 'not A', box: rect(28, 42, 11, 11) }],
      delay: 240,
    },
    claim: { kind: 'circuit', period: 30, truthTable: [1, 0] },
  },
  {
    name: 'AND gate',
    keywords: 'logic circuit computer',
    category: 'Computing',
    about: 'Gliders come out only when both inputs are on: one clears the way for the other.',
    discoverer: 'Simmer',
    description:
      'An eater holds each input off. Switch one on, and nothing arrives. Switch both on, and gliders do.',
    rle:
      '24bo43bo$22bobo41bobo41bo$12b2o6b2o12b2o20b2o6b2o12b2o30bobo$' +
      '11bo3bo4b2o12b2o19bo3bo4b2o12b2o19b2o12b2o6b2o$2o8bo5bo3b2o22b2o8bo5bo3b2o33b2o12b2o4bo3bo$' +
      '2o8bo3bob2o4bobo19b2o8bo3bob2o4bobo44b2o3bo5bo8b2o$10bo5bo7bo29bo5bo7bo41bobo4b2obo3bo8b2o$' +
      '11bo3bo39bo3bo50bo7bo5bo$12b2o42b2o61bo3bo$121b2o9$31b2o42b2o$31bo43bo$32b3o41b3o$34bo43bo46$' +
      '53b2o$52bobo$52bo$51b2o6$90b2o$90bobo$92bo$92b2o!',
    notes: {
      labels: [label(18, -3, 'Input A'), label(62, -3, 'Input B'), label(117, -3, 'Always on')],
      stops: [
        stop(
          rect(-4, -6, 92, 32),
          90,
          'These guns are the inputs. While one is off, an eater takes its gliders.',
        ),
        stop(
          rect(46, -6, 92, 80),
          300,
          'The third gun’s stream crosses both lanes, and destroys the first stream that it meets.',
        ),
        stop(
          rect(-4, -6, 142, 90),
          300,
          'Switch both on and play. B uses up the third stream, so A gets through to the lamp.',
        ),
      ],
      switches: [gosperSwitch('A', 0, 0), gosperSwitch('B', 44, 0)],
      lamps: [{ name: 'A and B', box: rect(77, 63, 11, 11) }],
      delay: 330,
    },
    claim: { kind: 'circuit', period: 30, truthTable: [0, 0, 0, 1] },
  },
  {
    name: 'OR gate',
    keywords: 'logic circuit computer',
    category: 'Computing',
    about:
      'Gliders come out when either input is on, since either can stop the stream that blocks the output.',
    discoverer: 'Simmer',
    description:
      'An eater holds each input off. Switch either on, or both, and gliders from the left gun arrive.',
    rle:
      '24bo43bo43bo$22bobo41bobo41bobo41bo$12b2o6b2o12b2o20b2o6b2o12b2o20b2o6b2o12b2o30bobo$' +
      '11bo3bo4b2o12b2o19bo3bo4b2o12b2o19bo3bo4b2o12b2o19b2o12b2o6b2o$' +
      '2o8bo5bo3b2o22b2o8bo5bo3b2o22b2o8bo5bo3b2o33b2o12b2o4bo3bo$' +
      '2o8bo3bob2o4bobo19b2o8bo3bob2o4bobo19b2o8bo3bob2o4bobo44b2o3bo5bo8b2o$' +
      '10bo5bo7bo29bo5bo7bo29bo5bo7bo41bobo4b2obo3bo8b2o$11bo3bo39bo3bo39bo3bo50bo7bo5bo$' +
      '12b2o42b2o42b2o61bo3bo$165b2o9$75b2o42b2o$75bo43bo$76b3o41b3o$78bo43bo45$124b2o$124bobo$126bo$' +
      '126b2o20$75b2o$74bobo$74bo$73b2o6$112b2o$112bobo$114bo$114b2o!',
    notes: {
      labels: [
        label(18, -3, 'Always on'),
        label(62, -3, 'Input A'),
        label(106, -3, 'Input B'),
        label(161, -3, 'Blocker'),
      ],
      stops: [
        stop(
          rect(40, -6, 92, 32),
          90,
          'The middle guns are the inputs. While one is off, an eater takes its gliders.',
        ),
        stop(
          rect(66, 52, 56, 52),
          420,
          'The left gun aims at the lamp, but the right gun’s stream destroys its gliders here.',
        ),
        stop(
          rect(-4, -6, 186, 112),
          420,
          'Switch A or B on and play. Either stops the blocker, and the lamp lights.',
        ),
      ],
      switches: [gosperSwitch('A', 44, 0), gosperSwitch('B', 88, 0)],
      lamps: [{ name: 'A or B', box: rect(99, 85, 11, 11) }],
      delay: 420,
    },
    claim: { kind: 'circuit', period: 30, truthTable: [0, 1, 1, 1] },
  },
]
