import { expect, test } from 'vitest'
import { rect } from '../../src/core/rect.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { listCells, picture, step } from '../support/cells.ts'

const GOSPER_GUN = [
  '........................O',
  '......................O.O',
  '............OO......OO............OO',
  '...........O...O....OO............OO',
  'OO........O.....O...OO',
  'OO........O...O.OO....O.O',
  '..........O.....O.......O',
  '...........O...O',
  '............OO',
]

async function start(rows) {
  const engine = await buildEngine(parseWorld('B3/S23'), 'reference')
  await engine.load({ generation: 0n, cells: picture(rows) })
  return engine
}

test.each([
  ['Diehard', ['......O', 'OO', '.O...OOO'], 130, 0n],
  ['The R-pentomino', ['.OO', 'OO', '.O'], 1103, 116n],
  ['Acorn', ['.O', '...O', 'OO..OOO'], 5206, 633n],
  ['Rabbits', ['O...OOO', 'OOO..O', '.O'], 17_331, 1744n],
])('%s reaches its published population', async (_, rows, generations, population) => {
  const engine = await start(rows)
  await step(engine, generations)
  expect((await engine.stats()).population).toBe(population)
})

test('the Gosper gun repeats every 30 generations and no sooner, one glider richer', async () => {
  const engine = await start(GOSPER_GUN)
  const repeats = []
  for (let generation = 1; generation <= 90; generation++) {
    await step(engine, 1)
    const gun = listCells((await engine.read(rect(0, 0, 36, 9))).cells)
    if (gun.join() === listCells(picture(GOSPER_GUN)).join())
      repeats.push([generation, (await engine.stats()).population])
  }
  expect(repeats).toEqual([
    [30, 41n],
    [60, 46n],
    [90, 51n],
  ])
})
