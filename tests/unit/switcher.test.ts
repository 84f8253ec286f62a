import { describe, expect, test } from 'vitest'
import { NO_CELLS } from '../../src/core/cells.ts'
import { CapacityError } from '../../src/core/errors.ts'
import { rect } from '../../src/core/rect.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { soupCells } from '../../src/core/soup.ts'
import { createBoardEngine } from '../../src/engines/board/create-board-engine.ts'
import { ENGINES } from '../../src/engines/catalogue.ts'
import { createBoard as createCpuBoard } from '../../src/engines/cpu/create-board.ts'
import { HashLifeEngine } from '../../src/engines/hashlife/hashlife-engine.ts'
import { PlanePolicy } from '../../src/engines/switcher/plane-policy.ts'
import { createSwitcher } from '../../src/engines/switcher/switcher.ts'
import { picture, step } from '../support/cells.ts'
import { compare, engineContract, GLIDER, soupFor } from '../support/engine-contract.ts'

const square = (side, seed = 'auto') => soupFor({ grid: { width: side, height: side } }, seed)

/** An automatic engine on a device whose boards and memory are as small as the test says. */
function auto(world, { maxSide = Infinity, memoryCapBytes, onCreate } = {}) {
  const createBoard = (rule, grid) => {
    if (Math.max(grid.width, grid.height) > maxSide) throw new CapacityError('The board is too large.')
    return createCpuBoard(rule, grid)
  }
  const create = async (kind) => {
    await onCreate?.(kind)
    return kind === 'hashlife'
      ? new HashLifeEngine(world, { memoryCapBytes })
      : createBoardEngine(kind, world, createBoard)
  }
  return createSwitcher(world, create, 'cpu', ENGINES.hashlife.refuses(world) === null)
}

/** Runs beside the CPU engine, and lists the engine in use after each action. */
async function kindsAfter(world, device, actions) {
  const kinds = []
  let engine
  const create = async (parsed) => (engine = await auto(parsed, device))
  const script = async (both) => {
    for (const action of actions) {
      await both(action)
      kinds.push(engine.kind)
    }
  }
  await compare(create, world, script, 'cpu')
  return kinds
}
const load = (start) => (engine) => engine.load(start)
const run = (generations) => (engine) => step(engine, generations)

engineContract('The automatic engine', auto, { finite: false, families: ['life', 'generations'], runs: 3 })

test.each([
  ['a soup', 'B3/S23', square(64), 'cpu'],
  ['a saved soup', 'B3/S23', { generation: 0n, cells: soupCells(square(256)) }, 'cpu'],
  ['a glider', 'B3/S23', { generation: 0n, cells: picture(GLIDER) }, 'hashlife'],
  ['an empty plane', 'B3/S23', { generation: 0n, cells: NO_CELLS }, 'hashlife'],
  ['a glider on a torus', 'B3/S23:T40,40', { generation: 0n, cells: picture(GLIDER) }, 'cpu'],
  ['a Larger than Life pattern', 'Bosco', { generation: 0n, cells: picture(GLIDER) }, 'cpu'],
  ['a Generations pattern', '345/2/4', { generation: 0n, cells: picture(GLIDER) }, 'hashlife'],
])('%s starts on the engine that suits it', async (_, world, start, kind) => {
  expect(await kindsAfter(world, {}, [load(start)])).toEqual([kind])
})

describe('a run moves without losing a cell', () => {
  test('to HashLife when it outgrows the board', async () => {
    expect(await kindsAfter('B2/S', { maxSide: 200 }, [load(square(32)), run(10), run(150)])).toEqual([
      'cpu',
      'cpu',
      'hashlife',
    ])
  })

  test('to HashLife when a soup or an edit is beyond the board', async () => {
    const paint = (engine) => engine.write({ kind: 'paint', cells: picture(GLIDER, 900n, 0n) })
    const actions = [load(square(300)), load(square(32)), paint, run(9)]
    expect(await kindsAfter('B3/S23', { maxSide: 200 }, actions)).toEqual([
      'hashlife',
      'cpu',
      'hashlife',
      'hashlife',
    ])
  })

  test('to HashLife when it has become large and sparse', async () => {
    const paint = (engine) => engine.write({ kind: 'paint', cells: picture(GLIDER, 1100n, 1100n) })
    expect(await kindsAfter('B3/S23', {}, [load(square(32)), paint, run(600)])).toEqual([
      'cpu',
      'cpu',
      'hashlife',
    ])
  })

  test('to the board when HashLife runs out of memory', async () => {
    const actions = [load({ generation: 3n, cells: soupCells(square(16)) }), run(400)]
    expect(await kindsAfter('B2/S', { memoryCapBytes: 2 ** 15 }, actions)).toEqual(['hashlife', 'cpu'])
  })
})

test('a soup runs for 2^40 generations', async () => {
  const world = parseWorld('B3/S23')
  const engines = [await auto(world), new HashLifeEngine(world)]
  for (const engine of engines) {
    await engine.load(square(20))
    await step(engine, 2n ** 40n)
  }
  expect(await engines[0].stats()).toEqual(await engines[1].stats())
})

test('when neither engine has room, the board stays as it was', async () => {
  const engine = await auto(parseWorld('B3/S23'), { maxSide: 200, memoryCapBytes: 2 ** 15 })
  await engine.load(square(32))
  const before = await engine.stats()
  await expect(engine.load(square(600))).rejects.toThrow(CapacityError)
  expect(await engine.stats()).toEqual(before)
})

test('queries during a move describe the run', async () => {
  const seen = []
  const onCreate = async (kind) => {
    if (kind === 'hashlife') seen.push(await engine.stats(), await engine.sample(rect(-50, -50, 100, 100), 0))
  }
  const engine = await auto(parseWorld('B3/S23'), { maxSide: 200, onCreate })
  await engine.load(square(32))
  const before = await engine.stats()
  await engine.write({ kind: 'paint', cells: picture(GLIDER, 900n, 0n) })
  expect(seen[0]).toEqual(before)
  expect(seen[1].texels.filter((byte, i) => i % 4 === 0 && byte > 0)).toHaveLength(Number(before.population))
})

describe('the policy', () => {
  const ash = (side) => async () => ({
    population: BigInt(Math.ceil(side * side * 0.03)),
    bounds: rect(0, 0, side, side),
  })
  const after = (asked, taken, elapsedMs, policy = new PlanePolicy('cpu')) => {
    policy.record(asked, taken, elapsedMs)
    return policy
  }

  test('gives up on HashLife only if it is behind, slower than a board, and the pattern suits one', async () => {
    expect(await after(10n ** 9n, 50n, 600).shouldLeaveHashLife(ash(1000))).toBe(true)
    expect(await after(50n, 50n, 600).shouldLeaveHashLife(ash(1000))).toBe(false)
    expect(await after(10n ** 9n, 10n ** 6n, 600).shouldLeaveHashLife(ash(1000))).toBe(false)
    expect(await after(10n ** 9n, 0n, 600).shouldLeaveHashLife(ash(30_000))).toBe(false)
    expect(await after(10n ** 9n, 50n, 600).shouldLeaveHashLife(ash(100))).toBe(false)
  })

  test('tries HashLife on a settled board that is behind, but not soon after it has failed', async () => {
    const policy = new PlanePolicy('cpu')
    const review = (elapsedMs) => after(10n ** 9n, 1000n, elapsedMs, policy).shouldLeaveBoard(ash(1000))
    expect([await review(50), await review(50)]).toEqual([false, true])
    policy.beginTurn()
    expect(await after(10n ** 9n, 50n, 600, policy).shouldLeaveHashLife(ash(1000))).toBe(true)
    policy.beginTurn()
    expect([await review(50), await review(50), await review(10_000)]).toEqual([false, false, true])
  })
})
