import { beforeAll, describe, expect, test } from 'vitest'
import { FRAME } from '../../src/analysis/forecast/activity.ts'
import { takeCensus } from '../../src/analysis/census/census.ts'
import { boxOf } from '../../src/analysis/census/report.ts'
import { measure } from '../../src/core/cells.ts'
import { differing, without } from '../../src/core/compare.ts'
import { gridRect } from '../../src/core/grid.ts'
import { contains, expand, rect } from '../../src/core/rect.ts'
import { crop, filled } from '../../src/core/reshape.ts'
import { DEFAULT_SOUP, withOptions } from '../../src/core/settings.ts'
import { soupDocument } from '../../src/document/document.ts'
import { boardOf } from '../../src/engines/replay.ts'
import { sceneDocument, SCENES } from '../../src/library/scenes.ts'
import { visibleRect } from '../../src/view/camera.ts'
import { cameraFor } from '../../src/view/director/shot.ts'
import { direct, liveliness, SCREENS } from '../support/director.ts'
import { after } from '../support/objects.ts'

const soup = (options) => soupDocument(withOptions(DEFAULT_SOUP, { width: 320, height: 256, ...options }))
const differences = (a, b, area) => {
  return Number(measure(crop(differing(a.cells, b.cells), area)).population)
}

describe('on soups of Life', () => {
  const films = []
  const { world } = soup({}).origin
  const board = gridRect(world.grid)
  const around = ({ x, y }, reach) =>
    expand(rect(board.x + BigInt(Math.floor(x)), board.y + BigInt(Math.floor(y)), 1, 1), reach)
  const reference = (start, generations) => after(world, start, generations, 'reference')
  /** The first shot of a kind, and the board at its start. */
  async function shotOf(kind) {
    const [[shot, doc]] = films.flatMap(({ doc, shots }) =>
      shots.filter((shot) => shot.kind === kind).map((shot) => [shot, doc]),
    )
    return [shot, await boardOf({ ...doc, generation: BigInt(shot.from) })]
  }

  beforeAll(async () => {
    for (const seed of 'abcdefgh') films.push({ doc: soup({ seed }), ...(await direct(soup({ seed }))) })
  })

  test('shots follow each other, stay on the board, and end on the burn map', () => {
    for (const { shots } of films) {
      expect(shots.map(({ kind }) => kind).join()).toMatch(/^wide,.*,burn map$/)
      for (const [i, shot] of shots.entries()) {
        expect(shot.to).toBeGreaterThan(shot.from)
        if (shot.isCut) expect(shot.from).toBeGreaterThanOrEqual(shots[i - 1].to)
        else expect(shot.from).toBe(shots[i - 1]?.to ?? 0)
        const view = visibleRect(cameraFor(shot, (shot.from + shot.to) / 2, SCREENS.phone, board))
        expect(contains(expand(board, 3n), view)).toBe(shot.kind !== 'burn map')
      }
    }
  })

  test('something burns or flies in view in nine seconds of ten', async () => {
    const results = await Promise.all(films.map(({ doc, shots }) => liveliness(doc, shots)))
    const total = (key) => results.reduce((sum, result) => sum + result[key], 0)
    expect(Math.min(total('desktop'), total('phone')) / total('counted')).toBeGreaterThan(0.9)
  })

  test('an object that is said to be about to form is not there yet, and is by the end of the shot', async () => {
    const [shot, start] = await shotOf('forming')
    const place = around(shot.subject.start, 0n)
    const namesAt = (snapshot) => {
      const report = takeCensus(world, snapshot)
      return report.groups
        .filter((group) =>
          Array.from({ length: group.count }).some((_, i) => contains(boxOf(report, group, i), place)),
        )
        .map(({ name, kind }) => `A rare ${kind} is about to form here${name ? `: ${name}` : ''}.`)
    }
    expect(namesAt(start)).not.toContain(shot.caption)
    const end = await reference(start, shot.to - shot.from)
    // It may still have fire around it, so it is looked at alone, and then again when that has gone out.
    const [last, box] = [
      await after(world, end, 200 * FRAME, 'cpu'),
      around(shot.subject.start, BigInt((shot.subject.side - 1) >> 1)),
    ]
    expect(namesAt(last)).toContain(shot.caption)
    expect(differences(end, last, box)).toBe(0)
  })

  test('a glider that is said to start a fire is in its ring, and without it there is none', async () => {
    const [shot, start] = await shotOf('flight')
    const end = await reference(start, shot.to - shot.from)
    for (const [snapshot, spot] of [
      [start, shot.subject.start],
      [end, shot.subject.end],
    ]) {
      const cells = crop(snapshot.cells, around(spot, 2n))
      expect(takeCensus(world, { ...snapshot, cells }).groups.map(({ name }) => name)).toEqual(['Glider'])
    }
    const ahead = (axis) =>
      shot.subject.end[axis] + 6 * Math.sign(shot.subject.end[axis] - shot.subject.start[axis])
    const burning = async (cells) => {
      const later = await reference({ ...end, cells }, FRAME)
      const last = await reference(later, FRAME)
      return [24n, 6n].map((reach) =>
        differences(later, last, around({ x: ahead('x'), y: ahead('y') }, reach)),
      )
    }
    const [fire] = await burning(end.cells)
    const [near, atCrash] = await burning(without(end.cells, filled(around(shot.subject.end, 1n))))
    expect([fire - near > 15, atCrash]).toEqual([true, 0])
  })

  test('the last fire burns in view, and nothing the size of one does afterwards', async () => {
    const [shot, start] = await shotOf('last fire')
    const next = await reference(start, FRAME)
    expect(differences(start, next, around(shot.start, 40n))).toBeGreaterThanOrEqual(40)
    let later = await reference(next, shot.to - shot.from - FRAME)
    for (let changes = Infinity; changes > 0;) {
      const before = later
      changes = differences(before, (later = await reference(before, FRAME)), board)
      expect(changes).toBeLessThan(60)
    }
  })
})

test('with reduced motion, the camera stands still and every change of view is a cut', async () => {
  const { shots } = await direct(soup({ seed: 'a' }), true)
  expect(shots.length).toBeGreaterThan(3)
  for (const [i, shot] of shots.entries()) {
    expect(shot.end).toEqual(shot.start)
    if (i > 0 && !shot.isCut) expect(shot.start).toEqual(shots[i - 1].end)
  }
})

test('a soup with sparks has no last fire, and an empty one goes straight to its burn map', async () => {
  expect((await direct(soup({ sparks: 5 }))).shots.map(({ kind }) => kind)).not.toContain('last fire')
  expect((await direct(soup({ density: 0 }))).shots.map(({ kind }) => kind)).toEqual(['burn map'])
})

test('each scene is a link to a soup, and no two have the same rule and style', async () => {
  const docs = await Promise.all(SCENES.map(sceneDocument))
  expect(docs.flatMap(({ warnings }) => warnings)).toEqual([])
  const styles = docs.map(({ origin, look, palette }) => [origin.soup.rule.name, look, palette].join())
  expect(new Set(styles).size).toBe(SCENES.length)
})
