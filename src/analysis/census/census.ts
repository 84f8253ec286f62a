import type { Cells } from '../../core/cells.ts'
import type { Snapshot } from '../../core/engine.ts'
import type { Rule, World } from '../../core/rule.ts'
import { censusRule } from './census-rule.ts'
import { boxAround, type Placed } from './identify.ts'
import { isRare, nameOf } from './names.ts'
import { findObjects } from './objects.ts'
import { type CensusReport, commonestFirst, type ObjectGroup } from './report.ts'
import { cellsOf, loadTiles, originOf, Tiles } from '../tiles/tiles.ts'

/** Refuses a board that is too large to count, so that no time is spent waiting for it to settle. */
export function checkCensusSize(world: World, cells: Cells): void {
  loadTiles(world, cells, originOf(world, cells))
}

/** A board split into objects, whose places are measured from `origin`. */
export interface Ash extends Omit<CensusReport, 'groups'> {
  readonly objects: Placed[]
}

/** Every live cell is in one object or counted as unsettled. */
export function findAsh(
  world: World,
  { cells, generation }: Snapshot,
  onProgress?: (share: number) => void,
): Ash {
  const rule = censusRule(world)
  const origin = originOf(world, cells)
  const board = loadTiles(world, cells, origin)
  const objects = findObjects(rule, board, onProgress)
  const unsettledCells = objects.reduce(
    (rest, { form }) => rest - form.phases[0].length / 2,
    board.bitCount(),
  )
  return { generation, origin, objects, unsettledCells }
}

/** A board's objects, grouped and named. */
export function takeCensus(
  world: World,
  snapshot: Snapshot,
  onProgress?: (share: number) => void,
): CensusReport {
  const { objects, ...ash } = findAsh(world, snapshot, onProgress)
  const byCode = new Map<string, Placed[]>()
  for (const object of objects) {
    if (!byCode.get(object.form.apgcode)?.push(object)) byCode.set(object.form.apgcode, [object])
  }
  const groups = [...byCode.values()].map((alike) => groupOf(world.rule, alike, objects.length))
  onProgress?.(1)
  return { ...ash, groups: groups.sort(commonestFirst) }
}

function groupOf(rule: Rule, alike: Placed[], total: number): ObjectGroup {
  const { apgcode, kind, period, specimen } = alike[0].form
  const count = alike.length
  const places = new Float64Array(count * 4)
  alike.forEach((object, i) => {
    const { x, y, width, height } = boxAround(object)
    places.set([x, y, width, height], i * 4)
  })
  const rare = isRare(rule, apgcode, count / total)
  return {
    apgcode,
    name: nameOf(rule, apgcode),
    kind,
    period,
    count,
    rare,
    cells: cellsOf(Tiles.of(specimen)),
    places,
  }
}
