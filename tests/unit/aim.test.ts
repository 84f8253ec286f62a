import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { faultIn } from '../../src/analysis/aim/goal.ts'
import { takeCensus } from '../../src/analysis/census/census.ts'
import { measure, translate } from '../../src/core/cells.ts'
import { either, without } from '../../src/core/compare.ts'
import { reflect } from '../../src/core/reshape.ts'
import { LIFE } from '../../src/core/rule.ts'
import { boardFor, CHALLENGES } from '../../src/library/challenges.ts'
import { patternFor } from '../../src/library/entry.ts'
import { entryNamed } from '../../src/library/patterns.ts'
import { pasteEdits } from '../../src/ui/editor/paste-modes.ts'
import { adviceAt, placedOn } from '../support/aim.ts'
import { listCells, picture } from '../support/cells.ts'
import { GLIDER } from '../support/engine-contract.ts'
import { after } from '../support/objects.ts'
import { blank, openSession } from '../support/sessions.ts'

const PLANE = { rule: LIFE, grid: null }
const cellsOf = (name) => patternFor(entryNamed(name)).cells
const run = async (cells, generations) =>
  (await after(PLANE, { cells, generation: 0n }, generations, 'reference')).cells

describe('each outcome is what the reference makes of a glider and a part', () => {
  const board = picture(GLIDER, -30n, -30n)
  const gliderCount = (cells) =>
    takeCensus(PLANE, { cells, generation: 0n }).groups.find(({ name }) => name === 'Glider')?.count ?? 0

  test.each([
    ['Eater 1', cellsOf('Eater 1'), [0, 0], ['Eaten', 'A mess']],
    ['Snark', cellsOf('Snark'), [0, 0], ['Turns', 'A mess']],
    ['Splitter', cellsOf('Splitter'), [20, 20], ['Splits']],
    ['Glider', reflect(picture(GLIDER), 'flipX'), [30, -29], ['Both vanish', 'Leaves debris']],
    ['Block', cellsOf('Block'), [14, -4], ['They miss']],
  ])('with a %s', async (name, part, [x, y], expected) => {
    const seen = new Set()
    for (const [dx, dy] of fc.sample(
      fc.tuple(fc.integer({ min: -7, max: 7 }), fc.integer({ min: -3, max: 3 })),
      { seed: 22, numRuns: 8 },
    )) {
      const { placements, generations } = adviceAt(board, part, x + dx, y + dy)
      for (const placement of placements.slice(0, 2)) {
        // A mess is told from the first generations, and the reference would take long over the rest.
        if (measure(placement.ghost).population > 300n) continue
        const [both, alone, own] = await Promise.all(
          [placedOn(board, placement), board, placement.cells].map((cells) => run(cells, generations)),
        )
        expect(listCells(placement.ghost)).toEqual(listCells(both))
        const [lost, extra] = [without(own, both), without(both, own)].map((cells) =>
          Number(measure(cells).population),
        )
        const isUntouched = listCells(both).join() === listCells(either(alone, own)).join()
        const gliders = gliderCount(without(both, own))
        const truth = {
          'They miss': isUntouched,
          'Both vanish': both.root === 0,
          Eaten: name === 'Glider' ? extra === 0 : lost === 0 && extra === 0,
          Turns: !isUntouched && gliders === 1 && extra === 5 && (name === 'Glider' || lost === 0),
          Splits: !isUntouched && gliders >= 2 && extra === 5 * gliders && (name === 'Glider' || lost === 0),
          'Leaves debris': extra > 5 * gliders && (name === 'Glider' || lost === 0),
          'A mess': lost > 0,
        }
        const kind = Object.keys(truth).find((each) => placement.name.startsWith(each))
        expect(truth[kind], `${placement.name} at ${dx}, ${dy}`).toBe(true)
        seen.add(kind)
      }
    }
    expect([...seen]).toEqual(expect.arrayContaining(expected))
  })
})

describe('a challenge', () => {
  const ANSWERS = [
    [45, 30, 'Eaten'],
    [75, 4, 'Both vanish'],
    [60, 45, 'Turns ↗'],
    [60, 60, 'Splits'],
    [80, 4, 'Both vanish'],
    [120, 4, 'Both vanish'],
    [92, 74, 'Turns ↗\ufe0e and stops'],
  ]
  const fault = (challenge, cells) => faultIn(challenge, { cells, generation: 0n })

  test.each(CHALLENGES.map((challenge, i) => [challenge.name, challenge, ...ANSWERS[i]]))(
    '“%s” passes an answer, and fails the board as it starts and answers that are a cell out',
    (name, challenge, x, y, outcome) => {
      const { cells } = boardFor(challenge)
      const { placements } = adviceAt(cells, challenge.parts[0].cells, x, y)
      const answer = placements.find((each) => each.name.startsWith(outcome)).cells
      const frame = measure(cells).bounds
      const given =
        name === 'Make a memory'
          ? either(cells, reflect(reflect(answer, 'flipX', frame), 'flipY', frame))
          : cells
      expect(fault(challenge, either(given, answer))).toBeNull()
      expect(fault(challenge, given)).toEqual(expect.any(String))
      // Some neighbouring collisions of two streams are clean too.
      const misses = [1n, -1n, 2n].map((dx) => fault(challenge, either(given, translate(answer, dx, 0n))))
      expect(misses.filter(Boolean).length).toBeGreaterThanOrEqual(outcome === 'Both vanish' ? 1 : 3)
    },
  )

  test('is not solved by taking its gun away, by turning a stream the wrong way, or by a gun of one’s own', () => {
    const [stop, , turn] = CHALLENGES
    expect(fault(stop, cellsOf('Block'))).toContain('destroyed')
    const { cells } = boardFor(turn)
    const wrong = adviceAt(cells, cellsOf('Snark'), 60, 45).placements.find(({ name }) =>
      name.startsWith('Turns ↙'),
    )
    expect(fault(turn, placedOn(cells, wrong))).toBe('No stream reaches the lamp.')
    expect(fault(turn, either(cells, translate(cellsOf('Gosper glider gun'), 50n, -30n)))).toContain(
      'must come from this gun',
    )
  })
})

test.each([
  ['or', ['0,0', '1,0', '2,0', '3,0', '5,0']],
  ['copy', ['0,0', '2,0', '3,0', '5,0']],
  ['xor', ['1,0', '2,0', '3,0', '5,0']],
  ['and', ['0,0', '5,0']],
])('a paste in the mode %s', async (mode, expected) => {
  const session = await openSession(blank())
  await session.run(
    { type: 'edit', edits: [{ kind: 'paint', cells: picture(['OO...O']) }] },
    { type: 'edit', edits: pasteEdits(mode, picture(['O.OO']), picture(['OO'])) },
  )
  expect(await session.cells()).toEqual(expected)
})
