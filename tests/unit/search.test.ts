import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { findAsh } from '../../src/analysis/census/census.ts'
import { formedAt } from '../../src/analysis/census/formation.ts'
import { boxAround } from '../../src/analysis/census/identify.ts'
import { emptyTally } from '../../src/analysis/census/tally.ts'
import { searchBatch } from '../../src/analysis/search/batch.ts'
import { QuickSoups } from '../../src/analysis/search/quick-soups.ts'
import { hashSearch, runSearch } from '../../src/analysis/search/search.ts'
import { SOUP_JOBS } from '../../src/analysis/search/soup-jobs.ts'
import { settle } from '../../src/analysis/settling/settle.ts'
import { fromPoints } from '../../src/core/cells-builder.ts'
import { LIFE, parseRule } from '../../src/core/rule.ts'
import { hasB0 } from '../../src/core/rules/background.ts'
import { DEFAULT_SOUP, withOptions } from '../../src/core/settings.ts'
import { Field } from '../../src/engines/cpu/field.ts'
import { hashSoup } from '../../src/formats/patterns/hash-soup.ts'
import { readDocument } from '../../src/formats/read.ts'
import { decodeSearch, encodeSearch } from '../../src/formats/saved/search-record.ts'
import { search } from '../../src/index.ts'
import { anyCells, listCells } from '../support/cells.ts'
import { countsOf, haulOf } from '../support/hauls.ts'
import { after, coded, turned } from '../support/objects.ts'
import { RULE_FAMILIES } from '../support/worlds.ts'

const PLANE = { rule: LIFE, grid: null }
const startOf = (cells) => ({ cells, generation: 0n })
const HERE = { workers: 1, start: () => ({ jobs: SOUP_JOBS, stop() {} }) }

const placesIn = ({ objects, origin }) =>
  objects
    .map((each) =>
      [each.form.apgcode, Number(origin.x) + boxAround(each).x, Number(origin.y) + boxAround(each).y].join(),
    )
    .sort()

test('a soup is the SHA-256 of its id, with each byte’s high bit on the left', async () => {
  const bytes = createHash('sha256').update('k_simmer406').digest()
  const live = Array.from({ length: 256 }, (_, i) => i).filter((i) => bytes[i >> 3] & (128 >> (i & 7)))
  const cells = live.map((i) => `${(i % 16) - 8},${(i >> 4) - 8}`).sort()
  for (const text of [
    '#hashsoup=k_simmer406&generation=9',
    'https://catagolue.hatsya.com/hashsoup/C1/k_simmer406/b3s23',
  ]) {
    const pattern = (await readDocument(text)).origin.start
    expect([
      listCells(pattern.cells),
      pattern.generation,
      (await readDocument(text)).origin.world.grid,
    ]).toEqual([cells, 0n, null])
  }
  await expect(readDocument('https://catagolue.hatsya.com/hashsoup/D8_1/k_a1/b3s23')).rejects.toThrow(
    /"D8_1"/,
  )
})

test.each(['life', 'lifeLike', 'hexagonal', 'hensel', 'map'])(
  'the field equals the reference under %s rules',
  (family) => {
    const property = fc.asyncProperty(
      RULE_FAMILIES[family],
      fc.array(anyCells(2, 14), { minLength: 2, maxLength: 2 }),
      async (name, boards) => {
        const rule = parseRule(name)
        fc.pre(!hasB0(rule))
        const field = new Field(rule)
        for (const cells of boards) {
          field.load(cells)
          while (field.generation < 28) field.step()
          const found: string[] = []
          field.forEachRow((x, y, bits) => {
            for (let bit = 0; bit < 32; bit++) if ((bits >>> bit) & 1) found.push(`${x + bit},${y}`)
          })
          const expected = listCells(
            (await after({ rule, grid: null }, startOf(cells), 28, 'reference')).cells,
          )
          expect([found.sort(), field.population]).toEqual([expected, expected.length])
        }
      },
    )
    return fc.assert(property, { seed: 1970, numRuns: 4 })
  },
)

test.each(['B3/S23', 'B36/S23', 'B3/S2-i34q'])(
  'under %s, the fast path gives the full census and its lifespans',
  async (name) => {
    const world = { rule: parseRule(name), grid: null }
    const quick = new QuickSoups(world.rule)
    let proved = 0
    for (let soup = 0; soup < 40; soup++) {
      const cells = hashSoup(`k_test${soup}`)
      const ash = quick.settle(cells, 3000)
      if (!ash.objects) continue
      proved++
      expect(placesIn(ash)).toEqual(
        placesIn(findAsh(world, await after(world, startOf(cells), ash.generation))),
      )
      const { settled } = await settle(world, startOf(cells), { maxGenerations: 10_000n })
      expect(quick.lifespan(cells, ash)).toBe(Number(settled.generation))
    }
    expect(proved).toBeGreaterThan(25)
  },
)

test('gliders that meet each other or a block far away are not taken for ash', async () => {
  const quick = new QuickSoups(LIFE)
  const place = fc.integer({ min: -6, max: 6 })
  const target = fc.constantFrom(
    coded('xs4_33'),
    ...[0, 1, 2, 3].map((orientation) => turned(coded('xq4_153'), orientation)),
  )
  const property = fc.asyncProperty(
    fc.integer({ min: 0, max: 3 }),
    target,
    place,
    place,
    async (corner, other, dx, dy) => {
      const glider = turned(coded('xq4_153'), corner)
      const boards = [-1, 1].flatMap((x) =>
        [-1, 1].map((y) =>
          fromPoints([...glider, ...other.map(([u, v]) => [u + 150 * x + dx, v + 150 * y + dy])]),
        ),
      )
      for (const cells of boards) {
        const ash = quick.settle(cells, 4000)
        const { snapshot } = await settle(PLANE, startOf(cells), { maxGenerations: 10_000n })
        const codes = ({ objects }) => objects.map(({ form }) => form.apgcode).sort()
        if (ash.objects) expect(codes(ash)).toEqual(codes(findAsh(PLANE, snapshot)))
        else
          expect(listCells(ash.cells)).toEqual(
            listCells((await after(PLANE, startOf(cells), ash.generation)).cells),
          )
      }
    },
  )
  await fc.assert(property, { seed: 1970, numRuns: 25 })
})

describe('a search', () => {
  test('reproduces apgsearch’s haul', async () => {
    const { soups, counts } = haulOf('k_simmer')
    const result = await search({ root: 'k_simmer', soups })
    expect(countsOf(result)).toEqual(counts)
    expect(result).toMatchObject({ soups, unsettledSoups: 0, unsettledCells: 0 })
    expect(result.rare.find(({ name }) => name === 'Pulsar').seeds).toEqual(
      [406, 839, 1406, 1698].map((i) => `k_simmer${i}`),
    )
    expect(result.longest).toHaveLength(10)
    const [{ seed, lifespan }] = result.longest
    expect(
      (await settle(PLANE, startOf(hashSoup(seed)), { maxGenerations: 100_000n })).settled.generation,
    ).toBe(BigInt(lifespan))
  })

  test('is the same however it is split, stopped and stored', async () => {
    const plan = hashSearch({ root: 'k_simmer', from: 50, soups: 400 })
    const whole = await searchBatch({ ...plan, keeps: 2, minLifespan: 0 })
    const [tally, stop] = [emptyTally(2), new AbortController()]
    const stopping = runSearch(
      plan,
      tally,
      { ...HERE, workers: 3, signal: stop.signal },
      () => tally.soups > 30 && stop.abort(),
    )
    await expect(stopping).rejects.toThrow(/abort/)
    expect(tally.soups).toBeLessThan(400)
    const resumed = decodeSearch(encodeSearch({ root: 'k_simmer', rule: 'B3/S23', tally })).tally
    await runSearch(plan, resumed, HERE, () => {})
    expect(resumed).toEqual(whole)
  })

  test('lists a soup that explodes, and counts nothing of it', async () => {
    expect(await search({ root: 'a', rule: 'B2/S', soups: 1 })).toMatchObject({
      objects: [],
      unsettledSoups: 1,
      longest: [],
    })
  })

  test('finds a switch engine under its Catagolue code, and counts only the ash that it did not make', async () => {
    const { objects, rare, unsettledSoups } = await search({ root: 'k_shared', from: 56_712, soups: 1 })
    expect(rare.find(({ apgcode }) => apgcode.startsWith('yl'))).toMatchObject({
      name: expect.stringContaining('switch engine'),
      count: 1,
      seeds: ['k_shared56712'],
    })
    expect(unsettledSoups).toBe(0)
    expect(objects.reduce((sum, { count }) => sum + count, 0)).toBeGreaterThan(5)
    expect(objects.reduce((sum, { count }) => sum + count, 0)).toBeLessThan(150)
  })

  test('is not held up by soups that explode slowly', async () => {
    const { soups, unsettledSoups } = await search({ root: 'a', rule: 'B37/S23', soups: 3 })
    expect([soups, unsettledSoups]).toEqual([3, 1])
  })

  test('ranks a soup whose gliders outrun the field', async () => {
    expect((await search({ root: 'k_shared', from: 30_653, soups: 1 })).longest).toEqual([
      { seed: 'k_shared30653', lifespan: 16_623 },
    ])
  })

  test('of seeds stops exactly at its limit', async () => {
    const settings = withOptions(DEFAULT_SOUP, { width: 20, height: 20, edges: 'unbounded' })
    const tally = await searchBatch({
      source: { settings },
      from: 1,
      count: 1,
      maxGenerations: 3n,
      keeps: 1,
      minLifespan: Infinity,
    })
    const { unsettledCells } = findAsh(PLANE, await after(PLANE, { ...settings, seed: '1' }, 3))
    expect(tally).toMatchObject({ unsettledSoups: 1, unsettledCells })
  })

  test.each([
    [{ soups: 0 }, /soups value "0"/],
    [{ from: -1 }, /from value "-1"/],
    [{ rule: 'B3/S23:T20,20' }, /unbounded plane/],
    [{ rule: 'WireWorld' }, /like Life/],
    [{ rule: 'B03/S23' }, /B0/],
  ])('refuses %o', (options, reason) =>
    expect(search({ root: 'a', soups: 1, ...options })).rejects.toThrow(reason),
  )
})

test('a spaceship is traced back to where it formed', async () => {
  const cellsAt = (generation) => after(PLANE, startOf(hashSoup('k_simmer69')), generation)
  const { byCode } = await searchBatch({
    ...hashSearch({ root: 'k_simmer', from: 69, soups: 1 }),
    keeps: 1,
    minLifespan: Infinity,
  })
  const [{ box, generation: seen }] = byCode.get('xq4_6frc').sightings
  const { generation, box: then } = await formedAt({ box, period: 4 }, PLANE, seen, 0n, cellsAt)
  const ash = findAsh(PLANE, await cellsAt(generation + 8n))
  const ship = boxAround(ash.objects.find(({ form }) => form.apgcode === 'xq4_6frc'))
  expect(
    Math.hypot(ship.x + Number(ash.origin.x - then.x), ship.y + Number(ash.origin.y - then.y)),
  ).toBeLessThan(8)
  expect(generation).toBeLessThan(seen - 8n)
})

// This file stands for what users already hold. Never regenerate it: add a sample for each new version.
test('version 1 of a stored search stays readable, and a damaged or newer one is refused', async () => {
  const text = readFileSync(new URL('../fixtures/stored/search-v1.json', import.meta.url), 'utf8')
  const { root, rule, tally } = decodeSearch(text)
  expect([root, rule, tally.soups, tally.byCode.get('xs8_3pm').sightings[0].soup]).toEqual([
    'k_simmer',
    'B3/S23',
    30,
    21,
  ])
  await runSearch(hashSearch({ root, rule, soups: 2000 }), tally, HERE, () => {})
  expect(Object.fromEntries([...tally.byCode].map(([code, { count }]) => [code, count]))).toEqual(
    haulOf('k_simmer').counts,
  )
  expect(() => decodeSearch(text.slice(0, 99))).toThrow(/damaged/)
  expect(() => decodeSearch('{"version":3}')).toThrow(/newer/)
})
