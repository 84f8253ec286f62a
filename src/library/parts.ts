// What circuits are built from. Every eater and reflector here takes its gliders from the upper left.
import type { LibraryEntry } from './entry.ts'

export const PARTS: readonly LibraryEntry[] = [
  {
    name: 'Gosper glider gun',
    keywords: 'GGG p30 period 30',
    category: 'Guns',
    about:
      'Two queen bees bump and make a glider every 30 generations: the first proof that Life can grow for ever.',
    discoverer: 'Bill Gosper, 1970',
    rle: '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!',
    claim: { kind: 'gun', period: 30 },
  },
  {
    name: 'Period-46 gun',
    keywords: 'p46 new gun twin bees',
    category: 'Guns',
    about: 'Two twin bees shuttles strike sparks together, and make a glider every 46 generations.',
    discoverer: 'Bill Gosper, 1971',
    rle:
      '25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$2o16b2o$13b2o2b2o4$' +
      '13b2o2b2o$2o16b2o7b2o$2o15b2o8b2o$17bo!',
    claim: { kind: 'gun', period: 46 },
  },
  {
    name: 'Period-60 gun',
    keywords: 'p60',
    category: 'Guns',
    about: 'Two period-30 guns let one glider out every 60 generations, which is slow enough for a Snark.',
    discoverer: 'Bill Gosper, 1970',
    rle:
      '28b2o$26bo2bo$13bobo9bo7b5o$13bo3bo7bo6bo5bo$3b2o12bo7bo7b2o3bo$3b2o8bo4bo7bo2bo7bo$17bo10b2o$13bo3bo$' +
      '13bobo8bobo$25b2o$25bo6$9bo10bo$9b2o9b2o$2o2b2o4b2o7bobo4bo$2o2b2o4b3o13bobo$4b2o4b2o15bobo$9b2o16bo2bo$' +
      '9bo17bobo$26bobo4b2o$26bo6bobo$35bo$35b2o!',
    claim: { kind: 'gun', period: 60 },
  },
  {
    name: 'Simkin glider gun',
    keywords: 'p120 period 120',
    category: 'Guns',
    about: 'Passes explosions around a ring of blocks, and fires a glider every 120 generations.',
    discoverer: 'Michael Simkin, 2015',
    rle: '2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!',
    claim: { kind: 'gun', period: 120 },
  },
  {
    name: 'Eater 1',
    keywords: 'Fishhook stop',
    category: 'Eaters',
    about: 'Swallows a glider that comes from the upper left on just the right diagonal, and heals.',
    discoverer: 'Bill Gosper, 1971',
    rle: '2o$obo$2bo$2b2o!',
    claim: { kind: 'eater', inputs: [[-8, -8]] },
  },
  {
    name: 'Eater 2',
    category: 'Eaters',
    about: 'Needs less aim: it swallows gliders from the upper left on four neighbouring diagonals.',
    discoverer: 'Dave Buckingham',
    rle: '2obo$2ob3o$6bo$2ob3o$bobo$bobo$2bo!',
    claim: {
      kind: 'eater',
      inputs: [
        [-8, -7],
        [-8, -8],
        [-7, -8],
        [-6, -8],
      ],
    },
  },
  {
    name: 'Snark',
    keywords: 'turn 90 degrees corner mirror stable',
    category: 'Reflectors',
    about: 'Stands still, and turns gliders through a right angle if they are at least 43 generations apart.',
    discoverer: 'Mike Playle, 2013',
    rle:
      '15bo$13b3o$12bo$12b2o7$2b2o$bobo5b2o$bo7b2o$2o2$14bo$10b2obobo$9bobobobo$6bo2bobobobob2o$6b4ob2o2bo2bo$' +
      '10bo4b2o$8bobo$8b2o!',
    claim: { kind: 'reflector', period: 1, inputs: [[-5, -8]], outputs: 1, spacing: 43 },
  },
  {
    name: 'Buckaroo',
    keywords: 'turn 90 degrees corner p30',
    category: 'Reflectors',
    about: 'A queen bee’s spark turns gliders through a right angle. It keeps up with a period-30 gun.',
    discoverer: 'Dave Buckingham, 1970s',
    rle: '10bo$8bobo$7bobo$6bo2bo11b2o$7bobo11b2o$2b2o4bobo$bobo6bo$bo$2o!',
    claim: { kind: 'reflector', period: 30, inputs: [[-8, -11]], outputs: 1, spacing: 30 },
  },
  {
    name: 'Period-8 bouncer',
    keywords: 'turn 90 degrees corner p8',
    category: 'Reflectors',
    about: 'Turns gliders through a right angle quickly, onto the lanes that a Snark cannot reach.',
    discoverer: 'Noam Elkies, 1998',
    rle: '2o$2o2b2o$4bobo$5bo$9bo$2b2o4bobo$3bo3bo3bo$3o5bo3bo$o8bo3bo$10bo3bo$11bobo$12bo!',
    claim: { kind: 'reflector', period: 8, inputs: [[-1, -8]], outputs: 1, spacing: 24 },
  },
  {
    name: 'Period-8 bumper',
    keywords: 'turn 90 degrees corner p8',
    category: 'Reflectors',
    about: 'Turns gliders onto the same lanes as a Snark, but with another timing.',
    discoverer: 'Tanner Jacobi, 2016',
    rle: '7b2o$6bo2bo4b2o$6bobo4bobo$7bo4b3o$12b2o$2b2o11b2o$3bo10b3o$3o$o$14b2o$14b2o!',
    claim: { kind: 'reflector', period: 8, inputs: [[1, -8]], outputs: 1, spacing: 40 },
  },
  {
    name: 'Splitter',
    keywords: 'fan-out fanout duplicator copy syringe',
    category: 'Reflectors',
    about: 'Stands still, and makes two gliders out of one. It keeps up with a period-120 gun.',
    discoverer: 'Built on Tanner Jacobi’s syringe, 2015',
    rle:
      '27b2o$28bo$28bobo$18bo10b2o$16b3o$15bo$15b2o$2o48b2o$bo48b2o$bob2o$2bo2bo$3b2o$18b2o$18b2o4$27bo3b2o$' +
      '26bobo3bo$25bobo3bo$21b2obobo3bo$21b2obo2b4obo5b2o$25bobo3b2o6bo$21b2ob2obobo6b3o$22bobo3bob3o3bo$' +
      '10b2o10bobo4bo2bo$10b2o11bo6b2o!',
    claim: { kind: 'reflector', period: 1, inputs: [[-5, -8]], outputs: 2, spacing: 120 },
  },
]
