import { expect, test } from 'vitest'
import * as simmer from '../../src/index.ts'

const { CapacityError, createEngine, fromCells, InputError, mount, parse, soup, write } = simmer
const GLIDER = '#N Glider\n#O Richard Guy\n#C Small.\nx = 3, y = 3\nbo$2bo$3o!'

function cellsOf(pattern, window?) {
  const cells = []
  pattern.forEachCell((x, y, state) => cells.push(`${x},${y}:${state}`), window)
  return cells.sort((a, b) => a.localeCompare(b))
}

test('the package exports only what its manual lists', () => {
  const names = [
    'CapacityError',
    'InputError',
    'createEngine',
    'fromCells',
    'hashSoup',
    'identify',
    'mount',
    'parse',
    'search',
    'series',
    'soup',
    'write',
  ]
  expect(Object.keys(simmer).sort()).toEqual(names)
})

test('a parsed pattern describes itself, and lists the cells in any window', async () => {
  const glider = await parse(GLIDER)
  expect(glider).toMatchObject({
    name: 'Glider',
    author: 'Richard Guy',
    comments: ['Small.'],
    rule: 'B3/S23',
  })
  expect(glider).toMatchObject({ edges: 'unbounded', width: null, generation: 0n, population: 5n })
  expect(cellsOf(glider)).toEqual(['0,2:1', '1,0:1', '1,2:1', '2,1:1', '2,2:1'])
  expect(cellsOf(glider, { x: 2, y: 1, width: 5, height: 1 })).toEqual(['0,0:1'])
  expect(cellsOf(fromCells([]))).toEqual([])
})

test('parse puts a pattern on the board asked for, or says that it does not fit', async () => {
  const placed = await parse(GLIDER, { width: 8, height: 6, rule: 'HighLife' })
  expect(placed).toMatchObject({ edges: 'torus', width: 8, height: 6, rule: 'B36/S23', bounds: { x: -1n } })
  await expect(parse(GLIDER, { width: 2, height: 2 })).rejects.toThrow(/3×3 cells/)
})

test('fromCells keeps its coordinates, and refuses a cell that is off the board', () => {
  const board = { width: 10, height: 10 }
  expect(
    fromCells(
      [
        [0, 0],
        [4, 4],
      ],
      board,
    ).bounds,
  ).toEqual({ x: 0n, y: 0n, width: 5n, height: 5n })
  expect(() => fromCells([[5, 0]], board)).toThrow(/outside the 10×10 board/)
  expect(() => fromCells([[0.5, 0]])).toThrow(InputError)
})

test.each(['rle', 'cells', 'mc'])('a soup written as %s parses to the same cells', async (format) => {
  const original = soup({ width: 40, height: 20, seed: 'round trip' })
  expect(original.population).toBeGreaterThan(300n)
  expect(cellsOf(await parse(write(original, format)))).toEqual(cellsOf(original))
})

test.each([undefined, 'cpu', 'hashlife', 'reference'])(
  'engine %s runs calls in the order they were made',
  async (kind) => {
    const engine = await createEngine(await parse(GLIDER), { engine: kind })
    const [, middle, , end] = await Promise.all([
      engine.step(4),
      engine.stats(),
      engine.step(36n),
      engine.read(),
    ])
    expect(middle).toEqual({
      generation: 4n,
      population: 5n,
      bounds: { x: 1n, y: 1n, width: 3n, height: 3n },
    })
    expect(end).toMatchObject({ name: 'Glider', generation: 40n, bounds: { x: 10n, y: 10n } })
  },
)

test('a timer can abort a long step, and the engine carries on from where it stopped', async () => {
  const engine = await createEngine(soup({ width: 64, height: 64 }))
  let reached = 0n
  const options = { signal: AbortSignal.timeout(20), onProgress: (generation) => (reached = generation) }
  await expect(engine.step(10n ** 15n, options)).rejects.toMatchObject({ name: 'TimeoutError' })
  await engine.step()
  expect((await engine.stats()).generation).toBe(reached + 1n)
})

test('disposing of an engine rejects the step under way and every later call', async () => {
  const engine = await createEngine(soup({ width: 64, height: 64 }))
  await expect(engine.step(10n ** 15n, { onProgress: () => engine.dispose() })).rejects.toThrow(/disposed/)
  await expect(engine.read()).rejects.toThrow(/disposed/)
})

test('misuse is refused with a reason', async () => {
  await expect(parse('hello, world')).rejects.toThrow(InputError)
  await expect(createEngine(parse(GLIDER))).rejects.toThrow(/not a pattern/)
  await expect(createEngine(fromCells([]), { engine: 'gpu' })).rejects.toThrow(/only on the page/)
  await expect((await createEngine(fromCells([]))).step(-1)).rejects.toThrow(InputError)
  await expect(mount(null)).rejects.toThrow(/needs a page/)
  expect(() => write(fromCells([]), 'png')).toThrow(/"png"/)
  expect(() => soup({ width: 65_536, height: 65_536 })).toThrow(CapacityError)
})
