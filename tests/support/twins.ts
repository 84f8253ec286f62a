import { fromPoints } from '../../src/core/cells-builder.ts'
import { buildEngine } from '../../src/engines/catalogue.ts'
import { listCells, step } from './cells.ts'

const placeOf = (cell) => cell.split(':')[0]

/** The places at which two lists of cells differ. */
export function differences(a, b) {
  const [inA, inB] = [new Set(a), new Set(b)]
  return [
    ...new Set<string>(
      [...a.filter((cell) => !inB.has(cell)), ...b.filter((cell) => !inA.has(cell))].map(placeOf),
    ),
  ].sort()
}

/** By the reference, for each generation of a timeline: its cells, and where its twin differs if it has one. */
export async function referenceRun({ origin: { world, start }, edits, twin: flipped }, generations) {
  const [own, twin] = [await buildEngine(world, 'reference'), await buildEngine(world, 'reference')]
  const cellsOf = async (engine) => listCells((await engine.read()).cells)
  await own.load(start)
  const run = []
  for (let age = 0, hasTwin = false; age <= generations; age++) {
    const { generation } = await own.stats()
    for (const { edit } of edits.filter((each) => each.generation === generation))
      for (const engine of [own, twin]) await engine.write(edit)
    if (flipped?.generation === generation) {
      const { x, y } = flipped
      const isOccupied = (await cellsOf(own)).map(placeOf).includes(`${x},${y}`)
      await twin.load(await own.read())
      await twin.write({ kind: isOccupied ? 'erase' : 'paint', cells: fromPoints([[Number(x), Number(y)]]) })
      hasTwin = true
    }
    const cells = await cellsOf(own)
    run.push({ generation, cells, differing: hasTwin ? differences(cells, await cellsOf(twin)) : undefined })
    for (const engine of hasTwin ? [own, twin] : [own]) await step(engine, 1)
  }
  return run
}

/** The rows that a series of that run should have. */
export function rowsOf(run, every) {
  return run.flatMap(({ generation, cells, differing }, age) => {
    if (age % every !== 0 && age < run.length - 1) return []
    const [now, before] = [cells, run[Math.max(0, age - 1)].cells].map((list) => new Set(list.map(placeOf)))
    const lacking = (a, b) => BigInt([...a].filter((place) => !b.has(place)).length)
    const row = {
      generation,
      population: BigInt(now.size),
      births: lacking(now, before),
      deaths: lacking(before, now),
    }
    return differing ? { ...row, differing: BigInt(differing.length) } : row
  })
}
