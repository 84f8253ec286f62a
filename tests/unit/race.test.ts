import { expect, test } from 'vitest'
import { parseWorld } from '../../src/core/rule.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { createSwitcher } from '../../src/engines/switcher/switcher.ts'
import { step } from '../support/cells.ts'
import { expectSameBoard, soupFor } from '../support/engine-contract.ts'

const world = parseWorld('B3/S23:T64,64')

/** Node has no GPU, so a CPU engine takes its name. What it achieves is whatever `fellBehind` is told. */
async function race(generationsInASecond) {
  const disposed = []
  const create = async (kind) => {
    const engine = await buildEngine(world, 'cpu')
    return Object.assign(engine, { kind, dispose: () => disposed.push(kind) })
  }
  const engine = await createSwitcher(world, create, 'gpu', false)
  await engine.load(soupFor(world, 'race'))
  engine.fellBehind(3n * generationsInASecond, 3000)
  await expect.poll(() => step(engine, 1).then(() => disposed.length), { timeout: 60_000 }).toBe(1)
  return [engine, disposed]
}

test('a run that falls behind moves to a faster CPU with every cell, and the next soup starts on the GPU', async () => {
  const [engine, disposed] = await race(1n)
  expect([engine.kind, disposed]).toEqual(['cpu', ['gpu']])
  const oracle = await buildEngine(world, 'reference')
  await oracle.load(soupFor(world, 'race'))
  await step(oracle, (await engine.stats()).generation)
  await expectSameBoard(engine, oracle)
  await engine.load(soupFor(world, 'next'))
  expect(engine.kind).toBe('gpu')
})

test('it stays on a GPU that is faster', async () => {
  const [engine, disposed] = await race(10n ** 15n)
  expect([engine.kind, disposed]).toEqual(['gpu', ['cpu']])
})
