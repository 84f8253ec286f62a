// Any mix of steps, edits and seeks must give the cells of a straight run on the reference.
import fc from 'fast-check'
import { test } from 'vitest'
import { rect } from '../../src/core/rect.ts'
import { parseWorld } from '../../src/core/rule.ts'
import { newId } from '../../src/document/id.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { TwinEngine } from '../../src/engines/twin/twin-engine.ts'
import { Checkpoints } from '../../src/session/checkpoints.ts'
import { Run } from '../../src/session/run.ts'
import { anyCells, step } from './cells.ts'
import { applied } from './documents.ts'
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
      let doc = { origin: { revision: newId(), world, start }, edits: [], generation: 0n }
      const run = new Run(
        new TwinEngine(await create(world), () => create(world)),
        doc,
        new Checkpoints(budgetBytes),
      )
      const documents = [doc]
      await run.approach(doc)
      for (const { step: count, seek, edit, checkpoint, undo } of actions) {
        if (checkpoint) await run.checkpoint()
        else if (edit) doc = applied(doc, { type: 'edit', edits: [edit] })
        else
          doc =
            undo === undefined
              ? { ...doc, generation: seek ?? doc.generation + count }
              : documents[undo % documents.length]
        await run.approach(doc)
        await run.seek(doc.generation)
        documents.push(doc)
        await expectSameBoard(run.engine, await straightRun(world, start, doc.edits, doc.generation))
      }
      run.engine.dispose()
    },
  )
  test(`on ${name}, any mix of steps, edits, seeks and undos equals a straight run`, () =>
    fc.assert(property, { seed: 5, numRuns }))
}
