import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { gliderPoints } from '../../src/analysis/aim/gliders.ts'
import { fromPoints } from '../../src/core/cells-builder.ts'
import { measure } from '../../src/core/cells.ts'
import { advanceTo } from '../../src/core/engine.ts'
import { differing } from '../../src/core/compare.ts'
import { LIFE } from '../../src/core/rule.ts'
import { HashLifeEngine } from '../../src/engines/hashlife/hashlife-engine.ts'
import { parsePattern } from '../../src/formats/patterns/parse.ts'
import { writePattern } from '../../src/formats/patterns/write.ts'
import { MACHINES } from '../../src/library/machines.ts'
import { SLOT } from '../../src/machines/lattice.ts'
import { buildCounter, buildLogic } from '../../src/machines/logic.ts'
import { pointsOf } from '../../src/machines/parts.ts'
import { portsOf, runTile } from '../../src/machines/tile.ts'
import { LANES, TILES } from '../../src/machines/tiles.ts'
import { turingTableOf } from '../../src/machines/turing-reading.ts'
import { spellTable } from '../../src/machines/turing-table.ts'
import { buildTuring } from '../../src/machines/turing.ts'
import { anyFormula, anyTuringSpec, litProbes, plainTuring, running } from '../support/machines.ts'

const SEED = 23
const cellsFrom = (points) => fromPoints(points.flatMap((x, i) => (i % 2 ? [] : [[x, points[i + 1]]])))
const slotsIn = (bits) => [0, 1, 2, 3, 4, 5].filter((slot) => (bits >> slot) & 1)

describe('every short sequence of gliders leaves a tile whole, and comes out on time', () => {
  const engine = new HashLifeEngine({ rule: LIFE })
  /** The gliders that come in on a way in some slots, as they are at the start of another. */
  const stream = (way, slots, now) => slots.flatMap((slot) => gliderPoints(LANES[way], SLOT * (now - slot)))
  async function check({ parts }, inputs, outputs) {
    const at = (streams, now) =>
      cellsFrom([...parts.flatMap(pointsOf), ...streams.flatMap(([way, slots]) => stream(way, slots, now))])
    await engine.load({ cells: at(inputs, 0), generation: 0n })
    await advanceTo(engine, 0n, BigInt(32 * SLOT))
    const wrong = differing((await engine.read()).cells, at(outputs, 32))
    expect(measure(wrong).population, JSON.stringify(inputs)).toBe(0n)
  }

  test.each(Object.keys(TILES).filter((name) => /^(eater|turn|split)/.test(name)))('%s', async (name) => {
    const [tile, { inputs, outputs }] = [TILES[name], portsOf(name)]
    for (let bits = 0; bits < 64; bits++) {
      const later = outputs.map((way, i) => [way, slotsIn(bits).map((slot) => slot + tile.lags[i])])
      await check(tile, [[inputs[0], slotsIn(bits)]], later)
    }
  })

  test.each(['north', 'south'])('gate east %s', async (way) => {
    const tile = TILES[`gate east ${way}`]
    for (let bits = 0; bits < 16 * 64; bits++) {
      const own = slotsIn(bits & 15).map((slot) => slot + 1)
      const crossing = slotsIn(bits >> 4).map((slot) => slot + tile.lags[1])
      const outputs = [
        ['east', own.map((slot) => slot + tile.lags[0])],
        [way, crossing.filter((slot) => !own.includes(slot - tile.lags[1]))],
      ]
      await check(
        tile,
        [
          ['east', own],
          [way, crossing],
        ],
        outputs,
      )
    }
  })

  test.each(['east north', 'east south', 'west north', 'west south'])('crossing %s', async (ways) => {
    for (let bits = 0; bits < 256; bits++) {
      const streams = ways.split(' ').map((way, i) => [way, slotsIn((bits >> (4 * i)) & 15)])
      await check({ parts: [] }, streams, streams)
      for (const [i, way] of ways.split(' ').entries())
        await check(TILES[`eater ${way}`], streams, [streams[1 - i]])
    }
  })

  test.each(['east', 'north', 'south'])('gun %s', (way) => {
    const [before, after] = [16, 17].map((slots) => cellsFrom(runTile(TILES[`gun ${way}`], slots, () => [])))
    const added = differing(before, after)
    const gliders = Array.from({ length: 24 }, (_, slot) => cellsFrom(stream(way, [0], slot)))
    expect(gliders.filter((glider) => measure(differing(glider, added)).population === 0n)).toHaveLength(1)
  })
})

describe('logic', () => {
  test('a random formula lights its lamps as a plain evaluator does, at every generation', async () => {
    const agrees = async ({ text, inputs, lit }, bits) => {
      const settings = inputs.map((name, i) => [name, ((bits >> i) & 1) === 1])
      const machine = buildLogic(text, new Map(settings))
      const at = await running(machine)
      for (const later of [0, 1, 37, 64, 101, 2 ** 18])
        expect(litProbes(await at(machine.facts.readyAt + later), machine.facts.probes)).toEqual(
          lit(Object.fromEntries(settings)),
        )
    }
    await fc.assert(fc.asyncProperty(anyFormula, fc.nat(15), agrees), { seed: SEED, numRuns: 25 })
  })

  test('after its switches change, a circuit becomes the one that is built with them so', async () => {
    const agrees = async ({ text, inputs }) => {
      const { pattern } = buildLogic(text)
      const { switches, delay } = pattern.notes
      const engine = new HashLifeEngine(pattern)
      await engine.load(pattern)
      const phase = BigInt(switches[0].phase)
      await advanceTo(engine, 0n, phase)
      for (const { cells } of switches)
        await engine.write({
          kind: 'erase',
          cells: fromPoints(cells.map(({ x, y }) => [Number(x), Number(y)])),
        })
      await advanceTo(engine, phase, BigInt(delay))
      const wanted = buildLogic(text, new Map(inputs.map((name) => [name, true]))).pattern.cells
      expect(measure(differing((await engine.read()).cells, wanted)).population).toBe(0n)
    }
    await fc.assert(fc.asyncProperty(anyFormula, agrees), { seed: SEED, numRuns: 12 })
  })

  test('“not” binds tightest, then “and”, “xor” and “or”, and a later line may use an output', () => {
    const text = 'p = a or b xor a and not b\r\nq = not a and b; r = p xor q;\n'
    const lit = (a, b) => {
      const { pattern, facts } = buildLogic(text, new Map(Object.entries({ a, b })))
      return litProbes(pattern.cells, facts.probes).join('')
    }
    expect([lit(false, false), lit(false, true), lit(true, false), lit(true, true)]).toEqual([
      '',
      'pq',
      'pr',
      'pr',
    ])
  })

  test('the library’s four-bit adder adds', async () => {
    const { formula } = MACHINES.find(({ name }) => name === 'Four-bit adder').design
    const adds = async (a, b) => {
      const settings = [1, 2, 4, 8].flatMap((bit) => [
        [`a${bit}`, (a & bit) > 0],
        [`b${bit}`, (b & bit) > 0],
      ])
      const machine = buildLogic(formula, new Map(settings))
      const lit = litProbes(await (await running(machine))(2 ** 17), machine.facts.probes)
      expect(lit.reduce((sum, name) => sum + Number(name.slice(1)), 0)).toBe(a + b)
    }
    await fc.assert(fc.asyncProperty(fc.nat(15), fc.nat(15), adds), {
      seed: SEED,
      numRuns: 8,
      examples: [[15, 1]],
    })
  })

  test('the counter counts, and starts again', async () => {
    const machine = buildCounter(3)
    const [at, { period, probes }] = [await running(machine), machine.facts]
    for (let n = 0; n < 10; n++) {
      const values = litProbes(await at(n * period), probes).map((name) => parseInt(name))
      expect(values.reduce((a, b) => a + b, 0)).toBe(n % 8)
    }
  })

  test.each([
    ['', /formula is empty/],
    ['x = a and', /column 10: it ends where a name/],
    ['x = a\ny = (a or b', /line 2, column 12: it ends where “\)”/],
    ['x = a & b', /column 7: .*Write that as “and”/],
    ['x = a; x = b', /column 8: .*already has a value/],
    ['x = y; y = a', /column 8: .*used before/],
    ['a and b', /column 3: .*where “=” should be/],
    [`x = ${'a and '.repeat(300)}a`, /limit is 256 operators/],
    [`x = ${'('.repeat(1000)}`, /limit is 64 levels/],
    ['x = a;'.repeat(1e6), /limit is 4,000 characters/],
  ])('refuses formula %#', (text, message) => expect(() => buildLogic(text)).toThrow(message))
})

describe('a Turing machine', () => {
  async function check(spec, steps) {
    const machine = buildTuring(spec)
    const [at, { readyAt, period, probes }, plain] = [
      await running(machine),
      machine.facts,
      plainTuring(spec),
    ]
    let lit
    for (let n = 0; n <= steps; n++) {
      lit = litProbes(await at(readyAt + n * period), probes)
      expect(lit, `step ${n}`).toEqual(plain.next().value)
    }
    return lit
  }

  test('the three-state busy beaver writes six marks, and halts after 14 steps', async () => {
    const lit = await check({ table: '1RB1RZ_0RC1RB_1LC1LA', tape: '00000000', head: 2 }, 15)
    expect(lit.filter((name) => name.startsWith('tape'))).toHaveLength(6)
    expect(lit).toContain('halted')
  })

  test('the library’s binary counter counts', () => {
    const plain = plainTuring(MACHINES.find(({ name }) => name === 'Binary counter').design)
    const numbers = Array.from({ length: 60 }, () => plain.next().value)
      .filter((lit) => lit.includes('head6'))
      .map((lit) => [0, 1, 2, 3, 4, 5].reduce((sum, i) => 2 * sum + Number(lit.includes(`tape${i}`)), 0))
    expect(numbers.slice(0, 12)).toEqual(Array.from({ length: 12 }, (_, i) => i + 1))
  })

  test.each(['rle', 'mc'])('it is still known for one after being saved as %s', (format) => {
    const { pattern } = buildTuring({ table: '1RB1LB_1LA---', tape: '010' })
    const saved = parsePattern(new TextDecoder().decode(writePattern(pattern, format)))
    expect(spellTable(turingTableOf(saved))).toBe('1RB1LB_1LA---')
    expect(saved.notes).toMatchObject({ lamps: pattern.notes.lamps, delay: pattern.notes.delay })
  })

  test('a random table steps as a plain machine does', async () => {
    const agrees = (spec) => check(spec, 4).then(() => true)
    await fc.assert(fc.asyncProperty(anyTuringSpec(3, 4), agrees), { seed: SEED, numRuns: 6 })
  })

  test.each([
    [{ table: '1RB1LB_1LA' }, /State B .* two triples/],
    [{ table: '1RB1XB_1LA1RZ' }, /state A, the triple for reading 1 .* move L or R/],
    [{ table: '1RB1LB_1LC1RZ' }, /state B, the triple for reading 0 .* A, B or Z/],
    [{ table: '2RA1RA' }, /write 0 or 1/],
    [{ table: Array(6).fill('1RA1RA').join('_') }, /limit is 5/],
    [{ table: '1RA1RA', tape: '0120' }, /Cell 2 of the tape/],
    [{ table: '1RA1RA', tape: '0'.repeat(33) }, /limit is 32/],
    [{ table: '1RA1RA', head: 8 }, /cells are 0 to 7/],
  ])('refuses %j', (spec, message) => expect(() => buildTuring(spec)).toThrow(message))
})
