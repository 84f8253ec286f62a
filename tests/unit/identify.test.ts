import { expect, test } from 'vitest'
import { pickCells } from '../../src/analysis/census/pick.ts'
import { factsOf, forumPost, headlineOf } from '../../src/analysis/identity/identity.ts'
import { motionOf } from '../../src/analysis/identity/motion.ts'
import { findPeak } from '../../src/analysis/identity/walk.ts'
import { identifyPattern } from '../../src/api/identify.ts'
import { LIFE, parseWorld } from '../../src/core/rule.ts'
import { createEngine, fromCells, identify, parse, write } from '../../src/index.ts'
import { LIBRARY } from '../../src/library/patterns.ts'
import { listCells } from '../support/cells.ts'
import { after, boardOf, coded, drawn, fromLibrary, R_PENTOMINO, turned } from '../support/objects.ts'

const PLANE = { rule: LIFE, grid: null }
const named = (name, options) => identify(fromCells(fromLibrary(name), options))

const EXPECTED = {
  repeats: ({ period, dx, dy }) =>
    dx || dy
      ? { kind: 'spaceship', period, dx, dy }
      : { kind: period > 1 ? 'oscillator' : 'still life', period },
  settles: ({ lifespan, population }) => ({
    kind: population ? 'methuselah' : 'dies',
    lifespan,
    finalPopulation: population,
  }),
  gun: ({ period }) => ({ kind: 'gun', period }),
  eater: () => ({ kind: 'still life' }),
  reflector: ({ period }) => ({ kind: period > 1 ? 'oscillator' : 'still life', period }),
  puffer: (claim) => claim,
  highway: ({ period }) => ({ kind: 'unknown', period }),
  circuit: ({ period }) => ({ period }),
}

test.each(LIBRARY)('$name is what the library says', async ({ name, rle, rule, claim }) => {
  const identity = await identify(await parse(`x = 0, y = 0, rule = ${rule ?? 'Life'}\n${rle}`))
  expect(identity).toMatchObject({ ...EXPECTED[claim.kind](claim), ...(!rule && { name }) })
})

// The figures are LifeWiki's.
test.each([
  ['Glider', { speed: 'c/4', heat: 4, minRule: 'B3/S23', maxRule: 'B3678/S0235678', apgcode: 'xq4_153' }],
  ['Loafer', { speed: 'c/7' }],
  ['Weekender', { speed: '2c/7' }],
  ['Lightweight spaceship', { speed: 'c/2', heat: 11 }],
  ['Blinker', { heat: 4, volatility: 0.8, catagolue: 'https://catagolue.hatsya.com/object/xp2_7/b3s23' }],
  ['Pentadecathlon', { heat: 22.4, volatility: 1 }],
  ['Block', { heat: 0, volatility: 0, minRule: 'B/S3', maxRule: 'B345678/S012345678' }],
  ['R-pentomino', { peakPopulation: 319 }],
  ['Acorn', { peakPopulation: 1057 }],
  ['Block-laying switch engine', { speed: 'c/12' }],
])('%s has its published figures', async (name, figures) => expect(await named(name)).toMatchObject(figures))

test.each([
  ['Loafer', 'B3/S23'],
  ['Pulsar', 'B3/S23'],
  ['Glider', 'B3/S2-i34q'],
])('%s under %s does the same at both ends of its range of rules', async (name, rule) => {
  const { minRule, maxRule, apgcode, period, heat } = await named(name, { rule })
  expect(minRule).not.toBe(maxRule)
  for (const end of [minRule, maxRule])
    expect(await named(name, { rule: end })).toMatchObject({ apgcode, period, heat })
})

test.each([
  [{ period: 6, dx: -1, dy: 2 }, '(2,1)c/6'],
  [{ period: 12, dx: 4, dy: 2 }, '(2,1)c/6'],
  [{ period: 2, dx: 2, dy: 0 }, 'c'],
  [{ period: 10, dx: 0, dy: -4 }, '2c/5'],
])('%o is %s', (recurrence, speed) => expect(motionOf(recurrence).speed).toBe(speed))

test('a gun keeps its name when it is turned and has been firing', async () => {
  const engine = await createEngine(fromCells(turned(fromLibrary('Gosper glider gun'), 5)))
  await engine.step(227)
  expect(await identify(await engine.read())).toEqual({ kind: 'gun', period: 30, name: 'Gosper glider gun' })
})

test('other rules, boards and nothing at all', async () => {
  expect(await identify(await parse('x = 2, y = 2, rule = /2/3\n2A$2B!'))).toMatchObject({
    kind: 'spaceship',
    speed: 'c',
    dy: -1,
  })
  expect(await named('Glider', { rule: 'B3/S23:T20,20' })).toMatchObject({
    kind: 'spaceship',
    name: 'Glider',
  })
  expect(await identify(fromCells([]))).toMatchObject({ kind: 'dies', lifespan: 0 })
  const apart = [...coded('xq4_153'), ...coded('xs4_33', 300, 0)]
  expect(await identify(fromCells(apart))).toMatchObject({ kind: 'several objects' })
})

test.each(['T20,20', 'K20*,20'])('an object is itself anywhere on %s, across the seams too', async (grid) => {
  const world = parseWorld(`B3/S23:${grid}`)
  for (const [code, facts] of [
    ['xq4_153', { name: 'Glider', speed: 'c/4' }],
    ['xs4_33', { name: 'Block' }],
  ]) {
    for (const at of [-1, 0, 16, 17, 18])
      expect(await identifyPattern({ ...world, ...boardOf(world, coded(code, at, at)) })).toMatchObject(facts)
  }
  const two = await identifyPattern({
    ...world,
    ...boardOf(world, coded('xs4_33', -1, 5), coded('xs4_33', 9, 9)),
  })
  expect(two).toEqual({ kind: 'still life', period: 1, heat: 0, volatility: 0 })
})

test('a post for the forum says what it is, and opens as the pattern', async () => {
  const pattern = fromCells(fromLibrary('Loafer'))
  const identity = await identify(pattern)
  expect([headlineOf(identity), factsOf(identity)[1]]).toEqual([
    'Loafer: spaceship',
    ['Speed', 'c/7 orthogonal, to the west'],
  ])
  expect(await identify(await parse(forumPost(identity, write(pattern))))).toEqual(identity)
})

test('a click on a gun picks the gun, and not the block beside it', () => {
  const gun = fromLibrary('Gosper glider gun')
  const { cells } = boardOf(PLANE, gun, coded('xs4_33', 10, -9))
  expect(listCells(pickCells(PLANE, cells, { x: 0n, y: 4n }))).toEqual(listCells(boardOf(PLANE, gun).cells))
})

test.each(['B3/S23', 'B3/S23:T30,30', '345/2/4:T30,30'])(
  'the peak under %s is the reference’s',
  async (text) => {
    const world = parseWorld(text)
    const start = boardOf(world, drawn(R_PENTOMINO))
    const populations = []
    for (let board = start; populations.length <= 90; board = await after(world, board, 1, 'reference'))
      populations.push(listCells(board.cells).length)
    const population = Math.max(...populations)
    expect(await findPeak(world, start, 90)).toMatchObject({
      population,
      generation: BigInt(populations.indexOf(population)),
    })
  },
)
