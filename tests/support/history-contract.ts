// Any mix of steps, edits and seeks must give the cells of a straight run on the reference.
import fc from 'fast-check'
import { test } from 'vitest'
import { rect } from '../../src/core/rect.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { TwinEngine } from '../../src/engines/twin/twin-engine.ts'
import { Checkpoints } from '../../src/player/history/checkpoints.ts'
import { Run } from '../../src/player/run/run.ts'
import { Log } from '../../src/player/watch/log.ts'
import { anyCells, step } from './cells.ts'
import { expectSameBoard, soupFor } from './engine-contract.ts'

const place = fc.integer({ min: -25, max: 10 })
const anyAction = fc.oneof(
  fc.record({ step: fc.bigInt(1n, 40n) }),
  fc.record({ seek: fc.bigInt(0n, 150n) }),
  fc.record({ edit: fc.record({ kind: fc.constantFrom('paint', 'erase'), cells: anyCells(2, 20) }) }),
  fc.record({ edit: fc.tuple(place, place).map(([x, y]) => ({ kind: 'clear', rect: rect(x, y, 17, 9) })) }),
  fc.constant({ checkpoint: true }),
  fc.record({ undo: fc.nat() }),
)

async function straightRun(world, start, edits, generation) {
  const oracle = await buildEngine(world, 'reference')
  await oracle.load(start)
  let at = 0n
  for (const each of edits.filter((edit) => edit.generation <= generation)) {
    await step(oracle, each.generation - at)
    await oracle.write(each.edit)
    at = each.generation
  }
  await step(oracle, generation - at)
  return oracle
}

export function historyContract(name, create, worlds, numRuns) {
  const property = fc.asyncProperty(
    fc.constantFrom(...worlds),
    // The small budget holds only a few checkpoints.
    fc.constantFrom(3000, 2 ** 20),
    fc.array(anyAction, { minLength: 6, maxLength: 16 }),
    async (worldText, budgetBytes, actions) => {
      const world = parseWorld(worldText)
      const start = soupFor(world, 'history')
      const run = new Run(
        new TwinEngine(world, await create(world), () => create(world)),
        { origin: { world, start }, edits: [] },
        {
          checkpoints: new Checkpoints(budgetBytes),
          log: new Log(),
        },
      )
      await run.rewind(run.moment)
      let model = { edits: [], generation: 0n }
      const moments = [{ model, timeline: run.timeline }]
      for (const { step: count, seek, edit, checkpoint, undo } of actions) {
        const { edits, generation } = model
        if (checkpoint) await run.checkpoint()
        else if (edit) {
          model = {
            generation,
            edits: [...edits.filter((old) => old.generation <= generation), { generation, edit }],
          }
          await run.edit(edit)
        } else if (undo !== undefined) {
          const moment = moments[undo % moments.length]
          model = moment.model
          await run.rewind({ timeline: moment.timeline, generation: model.generation })
        } else model = { edits, generation: seek ?? generation + count }
        await run.seek(model.generation)
        moments.push({ model, timeline: run.timeline })
        await expectSameBoard(run.engine, await straightRun(world, start, model.edits, model.generation))
      }
      run.engine.dispose()
    },
  )
  test(`on ${name}, any mix of steps, edits, seeks and undos equals a straight run`, () =>
    fc.assert(property, { seed: 5, numRuns }))
}
