// Sparks must give the same cells on every engine, by any route.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { CellsBuilder } from '../../src/core/cells-builder.ts'
import { DEFAULT_SOUP, withOptions } from '../../src/core/settings.ts'
import { SYMMETRIES } from '../../src/core/soup.ts'
import { sparkCells } from '../../src/core/sparks.ts'
import { soupTimeline, sparksAt } from '../../src/document/timeline.ts'
import { buildEngine, buildTwinEngine } from '../../src/engines/catalogue.ts'
import { Replay } from '../../src/engines/replay.ts'
import { listCells, step } from './cells.ts'

/** The reference engine's cells, with each batch painted on as an edit. */
export async function cellsWithSparks(timeline, generation) {
  const [engine, sparks] = [await buildEngine(timeline.origin.world, 'reference'), sparksAt(timeline)]
  await engine.load(timeline.origin.start)
  for (let at = 32; at <= generation; at += 32) {
    await step(engine, 32)
    const [cells, builder] = [sparkCells(sparks, BigInt(at), sparks.rect), new CellsBuilder()]
    for (let i = 0; i < cells.length; i += 2) builder.add(cells[i], cells[i + 1])
    await engine.write({ kind: 'paint', cells: builder.finish(sparks.rect.x, sparks.rect.y) })
  }
  await step(engine, generation % 32)
  return listCells((await engine.read()).cells)
}

export function sparksContract(kind, cases, host) {
  test.each(cases)(`sparks fall on the ${kind} engine as on the reference, under %j`, (options) =>
    fc.assert(
      fc.asyncProperty(
        fc.nat(),
        fc.constantFrom(...SYMMETRIES),
        fc.array(fc.integer({ min: 1, max: 70 }), { minLength: 3, maxLength: 3 }),
        async (seed, symmetry, strides) => {
          const soup = {
            width: 70,
            height: 45,
            density: 0.1,
            sparks: 40,
            seed: String(seed),
            symmetry,
            ...options,
          }
          const timeline = soupTimeline(withOptions(DEFAULT_SOUP, soup))
          const replay = new Replay(await buildTwinEngine(timeline.origin.world, kind, host), timeline)
          await replay.load(timeline)
          for (const stride of [...strides, 40]) await replay.runTo(replay.generation + BigInt(stride))
          const { cells, generation } = await replay.engine.read()
          replay.engine.dispose()
          expect(listCells(cells)).toEqual(await cellsWithSparks(timeline, Number(generation)))
        },
      ),
      { seed: 7, numRuns: 3 },
    ),
  )
}

export const SPARK_WORLDS = [
  { rule: 'B3/S23:T256,128', density: 0, sparks: 3 },
  { edges: 'klein' },
  { rule: '345/2/4', edges: 'dead' },
  { edges: 'unbounded' },
]
