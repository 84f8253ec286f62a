import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { CellStore } from '../../src/core/cell-store.ts'
import { byteSize, forEachCell, measure, translate } from '../../src/core/cells.ts'
import { CapacityError, InputError } from '../../src/core/errors.ts'
import { contains, rect } from '../../src/core/rect.ts'
import { crop } from '../../src/core/reshape.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { coverage } from '../../src/core/sample.ts'
import { HashLifeEngine } from '../../src/engines/hashlife/hashlife-engine.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { anyCells, listCells, picture, step } from '../support/cells.ts'
import { compare, engineContract, GLIDER, soupFor } from '../support/engine-contract.ts'

const SMALL_CAP = 2 ** 15
const ACORN = ['.O.....', '...O...', 'OO..OOO'] // Charles Corderman, 1971
const families = ['life', 'lifeLike', 'vonNeumann', 'hexagonal', 'hensel', 'map']
const seeded = (numRuns) => ({ seed: 1984, numRuns })
const square = (side, seed = 'square') => soupFor({ grid: { width: side, height: side } }, seed)
const atStart = (cells) => ({ generation: 0n, cells })

async function life(start, memoryCapBytes?) {
  const engine = new HashLifeEngine(parseWorld('B3/S23'), { memoryCapBytes })
  await engine.load(start)
  return engine
}

/** A square of side 2^level at the origin, with one block in every tile. */
function blockField(level) {
  const store = new CellStore(1)
  let root = store.addTile(
    Uint32Array.from({ length: 32 }, (_, row) => (row === 3 || row === 4 ? 0b11000 : 0)),
  )
  for (let at = 5; at < level; at++) root = store.addNode(root, root, root, root)
  return store.finish(root, level, 0n, 0n)
}

engineContract('HashLife', (world) => buildEngine(world, 'hashlife'), {
  finite: false,
  families,
  runs: 4,
})
engineContract('HashLife in 32 kB', (world) => new HashLifeEngine(world, { memoryCapBytes: SMALL_CAP }), {
  finite: false,
  families: ['life', 'lifeLike', 'hexagonal'],
  runs: 4,
})

test.each([
  ['B3/S23:T30,20', /unbounded plane/],
  ['Bosco', /Larger than Life/],
])('%s is refused with the reason', async (world, reason) => {
  const creating = buildEngine(parseWorld(world), 'hashlife')
  await expect(creating).rejects.toThrow(InputError)
  await expect(creating).rejects.toThrow(reason)
})

describe('stepping', () => {
  test.each([undefined, 2 ** 16])(
    'steps of any size, some abandoned, match the CPU engine under a cap of %s',
    (cap) => {
      const moves = fc.array(fc.tuple(fc.nat(3000), fc.nat(400)), { minLength: 2, maxLength: 5 })
      const property = fc.asyncProperty(fc.nat(), moves, (seed, script) =>
        compare(
          (world) => new HashLifeEngine(world, { memoryCapBytes: cap }),
          'B3/S23',
          async (both) => {
            await both((engine) => engine.load(square(48, seed)))
            for (const [wish, count] of script) {
              let reached
              await both(async (engine) => {
                const from = await engine.advance(0n, 0)
                reached ??= await engine.advance(BigInt(wish), 0)
                await step(engine, reached - (await engine.advance(0n, 0)) + BigInt(count))
                expect(reached - from).toBeLessThanOrEqual(wish)
              })
            }
          },
          'cpu',
        ),
      )
      return fc.assert(property, seeded(6))
    },
  )

  test('with no time to spare, a step is left unfinished, shows the old board, and ends in the end', async () => {
    const [engine, unhurried] = [await life(square(512)), await life(square(512))]
    const before = await engine.stats()
    expect(await engine.advance(64n, 0)).toBe(0n)
    expect(await engine.stats()).toEqual(before)
    for (let generation = 0n; generation < 64n;) generation = await engine.advance(64n - generation, 0)
    expect(await unhurried.advance(64n, Infinity)).toBe(64n)
    expect(await engine.stats()).toEqual(await unhurried.stats())
  })

  test('an endless request on chaos moves in short steps', async () => {
    const engine = await life(square(256))
    const seen = new Set()
    for (let call = 0; call < 30; call++) seen.add(await engine.advance(2n ** 200n, 0))
    expect(seen.size).toBeGreaterThan(3)
  })

  test('an endless request on a regular pattern speeds up in sight', async () => {
    const engine = await life(atStart(picture(GLIDER)))
    const seen = []
    for (let call = 0; call < 40; call++) seen.push(await engine.advance(2n ** 200n, 1000))
    expect(seen[0]).toBeLessThan(100n)
    expect(seen.at(-1)).toBeGreaterThan(2n ** 20n)
    expect(seen.at(-1)).toBeLessThan(2n ** 50n)
  })

  test('a glider is in the right place after a googol generations', async () => {
    const engine = await life(atStart(picture(GLIDER)))
    await step(engine, 10n ** 100n)
    const distance = 10n ** 100n / 4n
    expect(await engine.stats()).toEqual({
      generation: 10n ** 100n,
      population: 5n,
      bounds: rect(distance, distance, 3, 3),
    })
    expect(
      (await engine.sample(rect(distance - 9n, distance - 9n, 20, 20), 0)).texels.filter(
        (byte) => byte === 255,
      ),
    ).toHaveLength(5)
  })

  test('a pattern that outgrows the plane is stopped with a message', async () => {
    const engine = await life(atStart(picture(GLIDER)))
    await expect(step(engine, 2n ** 1100n)).rejects.toThrow(/too wide/)
    expect((await engine.stats()).population).toBe(5n)
  })
})

describe('a field of 2^150 blocks', () => {
  test('is loaded, edited, stepped, counted and read without being expanded', async () => {
    const engine = await life(atStart(blockField(80)))
    await engine.write({ kind: 'paint', cells: picture(['OOO'], 2n ** 79n + 15n, 2n ** 79n + 16n) })
    await engine.write({ kind: 'clear', rect: rect(-5, -5, 20, 20) })
    await step(engine, 2n ** 40n + 1n)
    const { population, bounds } = await engine.stats()
    expect(population).toBe(4n * 2n ** 150n + 3n - 4n)
    expect(bounds).toEqual(rect(3, 3, 2n ** 80n - 30n, 2n ** 80n - 30n))
    const { cells } = await engine.read()
    expect(measure(cells)).toEqual({ population, bounds })
    expect(byteSize(cells)).toBeLessThan(20_000)
  })

  test('is sampled at every scale', async () => {
    const engine = await life(atStart(blockField(80)))
    for (const level of [5, 6, 40, 74]) {
      const side = 64n << BigInt(level)
      const { width, height, texels } = await engine.sample(rect(0, 0, side, side), level)
      expect([width, height]).toEqual([64, 64])
      expect(new Set(texels.filter((_, i) => i % 4 === 0))).toEqual(new Set([coverage(4 / 1024)]))
    }
  })
})

describe('the memory cap', () => {
  test('forces collections that change no result', async () => {
    const engine = await life(atStart(picture(ACORN)), 2 ** 17)
    await step(engine, 5206)
    expect((await engine.stats()).population).toBe(633n)
    expect(engine.memory.collections).toBeGreaterThan(3)
    expect(engine.memory.bytes).toBeLessThanOrEqual(2 ** 17)
  })

  test('refuses a load or an edit that cannot fit, and keeps the board', async () => {
    const engine = await life({ generation: 7n, cells: picture(GLIDER) }, SMALL_CAP)
    const { cells } = await (await life(square(512))).read()
    await expect(engine.load(atStart(cells))).rejects.toThrow(CapacityError)
    await expect(engine.write({ kind: 'paint', cells })).rejects.toThrow(CapacityError)
    await step(engine, 4)
    expect((await engine.stats()).generation).toBe(11n)
    expect(listCells((await engine.read()).cells)).toEqual(listCells(picture(GLIDER, 1n, 1n)))
  })

  test('stops an explosion at the last generation it reported', () =>
    compare(
      (world) => new HashLifeEngine(world, { memoryCapBytes: SMALL_CAP }),
      'B2/S',
      async (both) => {
        await both((engine) => engine.load(square(16)))
        let reached = 0n
        await both(async (engine) => {
          if (engine.kind === 'cpu') return step(engine, reached)
          const run = async () => {
            for (;;) reached = await engine.advance(10n ** 9n, 5)
          }
          await expect(run()).rejects.toThrow(/too complex/)
        })
        expect(reached).toBeGreaterThan(50n)
      },
      'cpu',
    ))
})

describe('pictures and windows', () => {
  const [place, side] = [fc.integer({ min: -150, max: 80 }), fc.integer({ min: 1, max: 260 })]
  const anyWindow = fc.tuple(place, place, side, side).map((box) => rect(...box))

  test('each block shows its share of live cells, and reading a window crops', () =>
    fc.assert(
      fc.asyncProperty(anyCells(), anyWindow, fc.nat(9), async (scatter, window, level) => {
        // The field repeats, so some squares are copied and not painted.
        const engine = await life(atStart(translate(blockField(7), -70n, -61n)))
        await engine.write({ kind: 'paint', cells: crop(scatter, rect(-70, -70, 70, 140)) })
        const { cells } = await engine.read()
        const { x, y, width, height, texels } = await engine.sample(window, level)
        const covered = rect(x, y, width << level, height << level)
        const counts = new Uint32Array(width * height)
        forEachCell(cells, covered, (i, j) => counts[(j >> level) * width + (i >> level)]++)
        const channel = (offset) => texels.filter((_, i) => i % 4 === offset)
        expect(channel(0)).toEqual(Uint8Array.from(counts, (count) => coverage(count / 4 ** level)))
        expect(channel(1).map(Math.sign)).toEqual(Uint8Array.from(counts, Math.sign))
        const inside = crop(cells, window)
        const { bounds } = measure(inside)
        expect(!bounds || contains(covered, bounds)).toBe(true)
        expect(listCells((await engine.read(window)).cells)).toEqual(listCells(inside))
      }),
      seeded(100),
    ))

  test.each([1, 2, 3, 4, 7])(
    'a signature at level %i follows the cells, even across collections',
    async (level) => {
      const blinker = atStart(picture(['OOO'], 1n, 2n))
      const engine = await life(blinker, SMALL_CAP)
      const look = async () => (await engine.sample(rect(0, 0, 8, 8), level)).texels
      const first = await look()
      await step(engine, 1)
      expect(await look()).not.toEqual(first)
      await engine.load(square(64))
      await step(engine, 100)
      await engine.load(blinker)
      expect(engine.memory.collections).toBeGreaterThan(0)
      expect(await look()).toEqual(first)
    },
  )
})
