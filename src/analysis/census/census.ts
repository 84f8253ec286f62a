import { CellsBuilder } from '../../core/cells-builder.ts'
import type { Cells } from '../../core/cells.ts'
import type { Snapshot } from '../../core/engine.ts'
import { InputError } from '../../core/errors.ts'
import type { Rule, World } from '../../core/rule.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { boxAround, type Placed } from './identify.ts'
import { isRare, nameOf } from './names.ts'
import { findObjects, hasObjects } from './objects.ts'
import { type CensusReport, commonestFirst, type ObjectGroup } from './report.ts'
import { loadTiles, originOf, type Points } from '../tiles/tiles.ts'

const FAMILIES = { larger: 'Larger than Life', table: 'a rule table' }

/** A world's rule, if a census can be taken there. Otherwise it throws an `InputError` that says why not. */
export function censusRule({ rule, strip }: World): LifeLikeRule {
  if (strip) throw new InputError('A census needs a finite board or the whole plane, not a strip.')
  if (hasObjects(rule)) return rule
  if (rule.family !== 'life-like')
    throw new InputError(`A census needs a rule like Life, and ${rule.name} is ${FAMILIES[rule.family]}.`)
  const reason = rule.states > 2 ? `has ${rule.states} states` : 'has B0, so its empty space comes alive'
  throw new InputError(`A census needs a two-state rule without B0, and ${rule.name} ${reason}.`)
}

/** Refuses a board that is too large to count, so that no time is spent waiting for it to settle. */
export function checkCensusSize(world: World, cells: Cells): void {
  loadTiles(world, cells, originOf(world, cells))
}

/** Splits a board into objects and names them. Every live cell is in one object or counted as unsettled. */
export function takeCensus(
  world: World,
  { cells, generation }: Snapshot,
  onProgress?: (share: number) => void,
): CensusReport {
  const rule = censusRule(world)
  const origin = originOf(world, cells)
  const board = loadTiles(world, cells, origin)
  const objects = findObjects(rule, board, onProgress)

  const byCode = new Map<string, Placed[]>()
  let unsettledCells = board.bitCount()
  for (const object of objects) {
    const alike = byCode.get(object.form.apgcode)
    if (alike) alike.push(object)
    else byCode.set(object.form.apgcode, [object])
    unsettledCells -= object.form.phases[0].length / 2
  }
  const groups = [...byCode.values()].map((alike) => groupOf(world.rule, alike, objects.length))
  onProgress?.(1)
  return { generation, origin, groups: groups.sort(commonestFirst), unsettledCells }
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
  return { apgcode, name: nameOf(rule, apgcode), kind, period, count, rare, cells: cellsOf(specimen), places }
}

function cellsOf(points: Points): Cells {
  const builder = new CellsBuilder()
  for (let i = 0; i < points.length; i += 2) builder.add(points[i], points[i + 1])
  return builder.finish()
}
