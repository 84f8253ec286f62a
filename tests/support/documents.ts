import { advanceTo } from '../../src/core/engine.ts'
import { apply } from '../../src/document/commands.ts'
import { newId } from '../../src/document/id.ts'
import { splashCells } from '../../src/document/splash.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { packLink } from '../../src/formats/saved/link-writer.ts'
import { documentLink } from '../../src/formats/saved/link.ts'
import { listCells, picture } from './cells.ts'

/** The fragment for a document, with its `#`, or null if it is too large for one. */
export async function linkTo(doc, modes) {
  const packed = await packLink(doc)
  return packed && `#${documentLink(doc, modes, packed)}`
}

export const paint = (rows, x = 0, y = 0) => ({ kind: 'paint', cells: picture(rows, BigInt(x), BigInt(y)) })

/** A document after some commands. */
export const applied = (doc, ...commands) =>
  commands.reduce((last, command) => apply(last, command, newId()), doc)

/** The cells that the reference engine gives for a generation of a timeline, edits included. */
export async function cellsOn({ origin, edits }, generation) {
  const engine = await buildEngine(origin.world, 'reference')
  await engine.load(origin.start)
  const goTo = async (target) => advanceTo(engine, (await engine.stats()).generation, target)
  for (const { generation: at, edit } of edits.filter((each) => each.generation <= generation)) {
    await goTo(at)
    await engine.write(edit.kind === 'splash' ? { kind: 'paint', cells: splashCells(edit) } : edit)
  }
  await goTo(generation)
  return listCells((await engine.read()).cells)
}
