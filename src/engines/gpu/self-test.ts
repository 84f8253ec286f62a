// Drivers have had bugs with high bits and with shifts. So before a board relies on a program, that very program runs
// on a small board of the same rule and edges, and must give the reference's cells.
import { type Bitmap, createBitmap, measureBitmap, planesFor } from '../../core/bitmap.ts'
import { toBitmap } from '../../core/cells.ts'
import { type Grid, gridRect } from '../../core/grid.ts'
import { areaWithin } from '../../core/rect.ts'
import type { Rule } from '../../core/rule.ts'
import { sampleBitmap } from '../../core/sample.ts'
import { type Soup, soupBitmap, soupCells, soupKey, soupRect } from '../../core/soup.ts'
import { drawSparks, sparkCells } from '../../core/sparks.ts'
import type { Board } from '../board/board.ts'
import { stepGrid } from '../reference/step.ts'
import { DriverFaultError } from './errors.ts'
import { type BoardHost, GpuBoard, type Trial } from './gpu-board.ts'
import type { KernelShape } from './kernel.ts'
import { edgeMethod } from './storage.ts'
import { Surface } from './surface.ts'

const KEY = soupKey({ seed: 'self-test', density: 0.4 })
const SKIPPING_GENERATIONS = 16

/** A host like `host` whose boards all use one shape, untested. */
export function withShape({ context, samples }: BoardHost, shape: KernelShape, skipping = false): BoardHost {
  return {
    context,
    samples,
    minSkippingTiles: skipping ? 1 : Infinity,
    shapeFor: () => shape,
    trusts: () => true,
  }
}

export async function runBoard(board: Board, generations: number): Promise<void> {
  for (let left = generations; left > 0;) {
    const { done, ready } = board.advance(left, 50)
    left -= done
    await ready
  }
}

/** A few tiles with the same programs as a grid's. Where the edges allow, its last word and tile are partial. */
export function trialGrid(grid: Grid): Grid {
  if (edgeMethod(grid) === 'wrapped') return { ...grid, width: 192, height: 64 }
  if (edgeMethod(grid) === 'folded') return { ...grid, width: 76, height: 68 }
  return { ...grid, width: 70, height: grid.edges === 'sphere' ? 70 : 42, shift: grid.shift && 1 }
}

/** The programs of a Larger than Life rule take its numbers as data, so they are tried with a short range. */
function trialRule(rule: Rule): Rule {
  return rule.family === 'larger' ? { ...rule, range: 2, birth: [[4, 8]], survival: [[3, 11]] } : rule
}

/** Rejects only if the context is lost. */
export async function passesTrial(host: BoardHost, { job, shape, ...trial }: Trial): Promise<boolean> {
  const [rule, grid] = [trialRule(trial.rule), trialGrid(trial.grid)]
  const samples = new Surface(host.context)
  const board = await GpuBoard.untested(
    { ...withShape(host, shape, job === 'skipping'), samples },
    rule,
    grid,
  )
  const expected = createBitmap(grid.width, grid.height, planesFor(rule.states))
  try {
    await board.prepare()
    return await CHECKS[job]({ board, rule, grid, shape, expected, samples, host })
  } catch (error) {
    if (error instanceof DriverFaultError) return false
    throw error
  } finally {
    board.dispose()
    samples.dispose()
  }
}

interface Bench {
  readonly host: BoardHost
  readonly board: GpuBoard
  readonly samples: Surface
  readonly rule: Rule
  readonly grid: Grid
  readonly shape: KernelShape
  /** What the board should hold. It starts empty. */
  readonly expected: Bitmap
}

const CHECKS: Record<Trial['job'], (bench: Bench) => Promise<boolean>> = {
  async stepping(bench) {
    await fillWithSoup(bench)
    // Some rules wipe a soup out, and every fault with it, so the first pass is checked too.
    const checks = [await step(bench, bench.shape.generations), await step(bench, bench.shape.generations)]
    return (await Promise.all(checks.flat())).every(Boolean)
  },

  async 'counting and drawing'(bench) {
    const { board, expected, grid } = bench
    await fillWithSoup(bench)
    const stepping = await step(bench, 2)
    const counting = board.stats({ x: 0, y: 0, ...grid })
    const [stats, ...matches] = await Promise.all([
      counting,
      ...stepping,
      ...[0, 1, 3].map((level) => samplesMatch(bench, level)),
    ])
    return JSON.stringify(stats) === JSON.stringify(measureBitmap(expected)) && matches.every(Boolean)
  },

  /** A patch that fills one tile, and must wake the others to spread into them. */
  async skipping(bench) {
    const patch = soupBitmap(KEY, 32, 32)
    const tile = createBitmap(32, 32, bench.expected.planes)
    for (let y = 2; y < 30; y++)
      bench.expected.words[y * bench.expected.stride] = tile.words[y] = patch.words[y] & 0x3ffffffc
    await bench.board.seed({ ...KEY, threshold: 0 })
    bench.board.write(tile, 0, 0)
    const [matches] = await step(bench, SKIPPING_GENERATIONS)
    return matches
  },

  async sparks(bench) {
    const { board, expected, grid, rule } = bench
    const cells = sparkCells(
      { rate: 200, key: KEY, rect: gridRect(grid), symmetry: 'none' },
      32n,
      gridRect(grid),
    )
    await fillWithSoup(bench)
    await board.prepareSparks()
    board.advance(1, Infinity, 0, { wait: 1, after: () => cells })
    stepGrid(rule, grid, expected, 0)
    drawSparks(expected, cells)
    return holdsExpected(bench)
  },

  async 'shaping a soup'(bench) {
    const { board, expected, grid } = bench
    const soup: Soup = { width: 39, height: 39, seed: 'self-test', density: 0.4, symmetry: 'mirror8' }
    expected.words.set(toBitmap(soupCells(soup), gridRect(grid)).words)
    await board.seed({ ...KEY, threshold: 0 })
    await board.seedSoup(soup, areaWithin(gridRect(grid), soupRect(soup)))
    return holdsExpected(bench)
  },
}

async function fillWithSoup({ board, expected, grid, rule }: Bench): Promise<void> {
  expected.words.set(soupBitmap(KEY, grid.width, grid.height).words)
  await board.seed(KEY)
  if (rule.family !== 'table') return
  const soup: Soup = { ...grid, seed: 'self-test', density: 0.6, symmetry: 'none', states: rule.states }
  expected.words.set(toBitmap(soupCells(soup), gridRect(grid)).words)
  board.write(expected, 0, 0)
}

/** Gives the verdict in a list, so that the next step need not wait for the cells to come back. */
async function step(bench: Bench, generations: number): Promise<[Promise<boolean>]> {
  for (let done = 0; done < generations;)
    done += bench.board.advance(generations - done, Infinity, done & 1).done
  for (let i = 0; i < generations; i++) stepGrid(bench.rule, bench.grid, bench.expected, i)
  const verdict = holdsExpected(bench)
  verdict.catch(() => {})
  return [verdict]
}

async function holdsExpected({ board, expected, grid }: Bench): Promise<boolean> {
  const wanted = expected.words.slice()
  const { words } = await board.read({ x: 0, y: 0, ...grid })
  return words.every((word, i) => word === wanted[i])
}

/** A square root may round the other way on a GPU, so a channel can be out by one. */
async function samplesMatch(
  { host, board, samples, expected, rule, grid }: Bench,
  level: number,
): Promise<boolean> {
  const blocks = {
    x: 0,
    y: 0,
    width: Math.ceil(grid.width / 2 ** level),
    height: Math.ceil(grid.height / 2 ** level),
  }
  const wanted = sampleBitmap(expected, rule, blocks, level)
  board.sample(blocks, level)
  const texels = new Uint8Array(await host.context.download(samples.target, blocks))
  return texels.every((value, i) => Math.abs(value - wanted[i]) <= 1)
}
