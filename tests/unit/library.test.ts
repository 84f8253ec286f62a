import { describe, expect, test } from 'vitest'
import { forEachCell, measure } from '../../src/core/cells.ts'
import { expand, rect } from '../../src/core/rect.ts'
import { crop } from '../../src/core/reshape.ts'
import { LIFE } from '../../src/core/rule.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { parsePattern } from '../../src/formats/patterns/parse.ts'
import { explained, withGliders } from '../../src/library/explain.ts'
import { CATEGORIES } from '../../src/library/entry.ts'
import { MACHINES } from '../../src/library/machines.ts'
import { HIGHLIGHTS, LIBRARY } from '../../src/library/patterns.ts'
import { matcherFor, searcherFor } from '../../src/library/search.ts'
import { cellsOf as cellsOfSwitch } from '../../src/session/switches.ts'
import { listCells, picture, step } from '../support/cells.ts'

const GLIDER_CELLS = 5
const claiming = (kind) => LIBRARY.filter(({ claim }) => claim.kind === kind)
const patternOf = ({ rle, rule = 'Life' }) => parsePattern(`x = 0, y = 0, rule = ${rule}\n${rle}`)
const cellsOf = (entry) => patternOf(entry).cells
const populationOf = (cells) => Number(measure(cells).population)
const moved = (cells, dx, dy) => ({ ...cells, x: cells.x + BigInt(dx), y: cells.y + BigInt(dy) })
const same = (a, b) => listCells(a).join(' ') === listCells(b).join(' ')

/** Starts a run on the plane, and returns a function that steps it and gives the cells. */
async function start(cells, edits = [], kind = 'reference', rule = LIFE) {
  const engine = await buildEngine({ rule, grid: null }, kind)
  await engine.load({ cells, generation: 0n })
  for (const edit of edits) await engine.write(edit)
  return async (generations) => {
    await step(engine, generations)
    return (await engine.read()).cells
  }
}

/** Steps one generation at a time until `done`, and returns how many that took, or null after `limit`. */
async function stepsUntil(advance, limit, done) {
  for (let steps = 1; steps <= limit; steps++) if (done(await advance(1), steps)) return steps
  return null
}

test('the library has about forty classics, in category order, with Gosper’s gun first among guns', () => {
  expect(LIBRARY.filter(({ discoverer }) => discoverer !== 'Simmer').length).toBeGreaterThanOrEqual(40)
  expect(new Set(LIBRARY.map(({ name }) => name)).size).toBe(LIBRARY.length)
  const runs = LIBRARY.map(({ category }) => category).filter((category, i, all) => category !== all[i - 1])
  expect(runs).toEqual(CATEGORIES)
  expect(LIBRARY.find(({ category }) => category === 'Guns').name).toBe('Gosper glider gun')
})

test('every highlight is in the library, and every entry opens with a stop that explains it', () => {
  expect([...MACHINES, ...LIBRARY].map(({ name }) => name)).toEqual(expect.arrayContaining([...HIGHLIGHTS]))
  for (const entry of LIBRARY) expect(explained(entry).notes.stops[0].text).toMatch(/\w.*\.$/)
})

describe('searching', () => {
  const namesFor = (query) => searcherFor(LIBRARY)(query).map(({ name }) => name)

  test.each([
    ['LWSS', 'Lightweight spaceship'],
    ["gosper's gun", 'Gosper glider gun'],
    ['koks gal', 'Kok’s galaxy'],
    ['gliders', 'Glider'],
    ['rpentomino', 'R-pentomino'],
    ['period 60', 'Period-60 gun'],
    ['coperhead', 'Copperhead'],
    ['snark', 'Snark'],
  ])('for %s puts %s first', (query, name) => expect(namesFor(query)[0]).toBe(name))

  test.each(['reflector', '90', 'turn'])('for %s finds what turns a stream', (query) =>
    expect(namesFor(query)).toEqual(expect.arrayContaining(['Snark', 'Buckaroo'])),
  )

  test('for a computer finds gates, and no spaceship that a computer found', () => {
    expect(namesFor('computer').sort()).toEqual(['AND gate', 'NOT gate', 'OR gate'])
  })

  test('for nothing finds all, and for nonsense none', () => {
    expect([namesFor(' ').length, namesFor('qqqqq')]).toEqual([LIBRARY.length, []])
  })

  test('file names ignores case, punctuation and plurals', () => {
    const matches = matcherFor('turing machines')
    expect(['Life/Turing-Machine.rle', 'Life/turing.rle'].map((path) => matches(path))).toEqual([true, false])
  })
})

describe.each(claiming('repeats'))('$name', (entry) => {
  const { period, dx, dy } = entry.claim
  test(`first returns after ${period} generations, moved by (${dx}, ${dy})`, async () => {
    const first = cellsOf(entry)
    const home = measure(first).bounds
    let offset
    const steps = await stepsUntil(
      await start(first, [], 'reference', patternOf(entry).rule),
      period,
      (cells) => {
        const { x, y } = measure(cells).bounds
        offset = [Number(x - home.x), Number(y - home.y)]
        return same(cells, moved(first, ...offset))
      },
    )
    expect([steps, offset]).toEqual([period, [dx, dy]])
  })
})

test.each(claiming('highway'))('$name builds its road', async (entry) => {
  const { from, period, cells } = entry.claim
  const advance = await start(cellsOf(entry), [], 'hashlife', patternOf(entry).rule)
  const first = populationOf(await advance(from))
  expect(populationOf(await advance(1000 * period))).toBe(first + 1000 * cells)
})

describe.each(claiming('settles'))('$name', (entry) => {
  const { lifespan, population } = entry.claim

  /** Whether every cell is either back in place or part of a glider's flight, 40 and 80 generations on. */
  async function isSettled(cells) {
    const advance = await start(cells)
    const [now, later, last] = [cells, await advance(40), await advance(40)].map((c) => new Set(listCells(c)))
    const headings = [
      [0, 0],
      [10, 10],
      [10, -10],
      [-10, 10],
      [-10, -10],
    ]
    const carriesOn = (cell) => {
      const [x, y] = cell.split(',').map(Number)
      return headings.some(
        ([dx, dy]) => later.has(`${x + dx},${y + dy}`) && last.has(`${x + 2 * dx},${y + 2 * dy}`),
      )
    }
    return now.size === later.size && now.size === last.size && [...now].every(carriesOn)
  }

  test(`settles at generation ${lifespan}, and no sooner, with ${population} cells`, async () => {
    const advance = await start(cellsOf(entry), [], 'hashlife')
    expect(await isSettled(await advance(lifespan - 1))).toBe(false)
    const ash = await advance(1)
    expect(await isSettled(ash)).toBe(true)
    expect(populationOf(ash)).toBe(population)
    expect(populationOf(await advance(100_000))).toBe(population)
  })
})

describe.each(claiming('gun'))('$name', (entry) => {
  const { period } = entry.claim
  test(`stays in place and fires a glider every ${period} generations`, async () => {
    const gun = cellsOf(entry)
    const body = measure(gun).bounds
    const advance = await start(gun)
    expect(await stepsUntil(advance, period, (cells) => same(crop(cells, body), gun))).toBe(period)
    for (let gliders = 2; gliders <= 6; gliders++) {
      const cells = await advance(period)
      expect(listCells(crop(cells, body))).toEqual(listCells(gun))
      expect(populationOf(cells)).toBe(populationOf(gun) + gliders * GLIDER_CELLS)
    }
  })
})

describe.each(claiming('eater'))('$name', (entry) => {
  test(`is still, and eats gliders from the upper left on ${entry.claim.inputs.length} neighbouring lanes`, async () => {
    const eater = cellsOf(entry)
    const { x, y } = measure(eater).bounds
    expect(listCells(await (await start(eater))(1))).toEqual(listCells(eater))
    const lanes = []
    for (let lane = -10; lane <= 10; lane++) {
      const glider = picture(['.O.', '..O', 'OOO'], x - 8n + BigInt(lane), y - 8n)
      const advance = await start(eater, [{ kind: 'paint', cells: glider }])
      if (same(await advance(80), eater)) lanes.push(lane)
    }
    expect(lanes).toEqual(entry.claim.inputs.map(([across, down]) => across - down))
    expect(lanes).toEqual(lanes.map((_, i) => lanes[0] + i))
  })
})

test.each(claiming('reflector'))(
  '$name sends each glider on in a new direction, and is left whole',
  async (entry) => {
    const [part, { period, outputs }] = [cellsOf(entry), entry.claim]
    const { bounds } = measure(part)
    expect(await stepsUntil(await start(part), period, (cells) => same(cells, part))).toBe(period)
    const cells = await (await start(withGliders(entry).cells, [], 'cpu'))(1200)
    expect(listCells(crop(cells, expand(bounds, 30n)))).toEqual(listCells(part))
    expect(populationOf(cells)).toBe(populationOf(part) + 3 * outputs * GLIDER_CELLS)
    const straightOn = crop(cells, rect(bounds.width, bounds.height, 1000, 1000))
    expect(populationOf(straightOn)).toBeLessThan(3 * outputs * GLIDER_CELLS)
  },
)

describe.each(claiming('puffer'))('$name', (entry) => {
  const { period, dx, dy } = entry.claim
  test(`moves by (${dx}, ${dy}) every ${period} generations and leaves a growing trail`, async () => {
    const warmUp = Math.max(5 * period, 200)
    const advance = await start(cellsOf(entry), [], 'cpu')
    const first = await advance(warmUp)
    // The engine is what lies near the cell that is furthest ahead.
    const front = (cells) => {
      const { bounds } = measure(cells)
      let tip = { lead: -Infinity }
      forEachCell(cells, bounds, (x, y) => {
        const lead = (x * dx + y * dy) * 1e8 + x * 1e4 + y
        if (lead > tip.lead) tip = { lead, x: bounds.x + BigInt(x), y: bounds.y + BigInt(y) }
      })
      return { tip, shape: moved(crop(cells, expand(rect(tip.x, tip.y, 1, 1), 24n)), -tip.x, -tip.y) }
    }
    const { tip, shape } = front(first)
    expect(await stepsUntil(advance, period, (cells) => same(front(cells).shape, shape))).toBe(period)
    const later = await advance(9 * period)
    const end = front(later)
    expect([end.tip.x - tip.x, end.tip.y - tip.y].map(Number)).toEqual([10 * dx, 10 * dy])
    expect(listCells(end.shape)).toEqual(listCells(shape))
    expect(populationOf(later)).toBeGreaterThanOrEqual(populationOf(first) + 30)
  })
})

describe.each(claiming('circuit'))('$name', (entry) => {
  const { period, truthTable } = entry.claim
  const { switches, lamps, delay } = entry.notes
  const lampOf = (cells) => Math.sign(populationOf(crop(cells, lamps[0].box)))

  test('has one row of its truth table for each setting of the inputs', () => {
    expect(truthTable).toHaveLength(2 ** switches.length)
  })

  test.each([...truthTable.entries()])(
    'turns inputs %i into %i, and keeps working',
    async (inputs, expected) => {
      const circuit = cellsOf(entry)
      const edits = switches
        .filter((_, n) => (inputs >> n) & 1)
        .map((each) => ({ kind: 'erase', cells: cellsOfSwitch(each) }))
      const advance = await start(circuit, edits, 'cpu')
      await advance(delay)
      expect(await stepsUntil(advance, 4 * period, (cells) => lampOf(cells) !== expected)).toBe(null)
      const steady = await advance(600)
      expect(await stepsUntil(advance, period, (cells) => same(cells, steady))).toBe(period)
    },
  )

  test('answers within its delay when it is switched from any inputs to any others as it runs', async () => {
    const engine = await buildEngine({ rule: LIFE, grid: null }, 'cpu')
    await engine.load({ cells: cellsOf(entry), generation: 0n })
    const advance = async (generations) => (await step(engine, generations), (await engine.read()).cells)
    const settings = [...truthTable.keys()]
    let last = 0
    for (const inputs of settings.flatMap((from) => settings.flatMap((to) => [from, to]))) {
      for (const [n, each] of switches.entries())
        if (((inputs ^ last) >> n) & 1)
          await engine.write({ kind: (inputs >> n) & 1 ? 'erase' : 'paint', cells: cellsOfSwitch(each) })
      last = inputs
      await advance(delay)
      expect(await stepsUntil(advance, period, (cells) => lampOf(cells) !== truthTable[inputs])).toBe(null)
    }
  })
})
