// The rule tables that need no file. Their states are numbered as Golly numbers them, so that its patterns run.
import { popcount } from '../../core/bits.ts'
import type { Colour } from '../../core/palettes.ts'
import { parseRule, tableNamedIn } from '../../core/rule.ts'
import { summarisingTree, tableRule } from '../../core/rules/decision-tree.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { simplifyName } from '../../core/rules/names.ts'
import type { TableRule } from '../../core/rules/table.ts'

const colours = (...values: number[]): Colour[] =>
  values.map((rgb) => [rgb >> 16, (rgb >> 8) & 255, rgb & 255])

/** Brian Silverman's rule. A head becomes a tail, a tail becomes wire, and wire beside one or two heads becomes a head. */
function wireWorld(): TableRule {
  const [HEAD, TAIL, WIRE] = [1, 2, 3]
  const shape = { states: 4, neighbourhood: 'moore' } as const
  const tree = summarisingTree(
    shape,
    (state, cell) => (state === HEAD ? 1 << cell : 0),
    (state, heads) => [0, TAIL, WIRE, [1, 2].includes(popcount(heads)) ? HEAD : WIRE][state],
  )
  return tableRule({
    name: 'WireWorld',
    ...shape,
    tree,
    colours: colours(0x303030, 0x0080ff, 0xffffff, 0xff8000),
  })
}

/**
 * Christopher Langton's ant turns right on an unmarked cell and left on a marked one, flips the mark, and steps forward.
 * States 0 and 1 are the ground. From 2 on it has an ant, facing north, east, south or west. Ants that meet vanish.
 */
function langtonsAnt(): TableRule {
  const shape = { states: 10, neighbourhood: 'vonNeumann' } as const
  /** For each heading, the neighbour from which an ant that has it arrives. */
  const arrivesFrom = [7, 3, 1, 5]
  const noticed = (state: number, cell: number): number => {
    const heading = (state - 2 + (state < 6 ? 1 : 3)) % 4
    return state >= 2 && arrivesFrom[heading] === cell ? 1 << heading : 0
  }
  const tree = summarisingTree(shape, noticed, (state, arrivals) => {
    const mark = state < 2 ? state : Number(state < 6)
    return popcount(arrivals) === 1 ? 2 + 4 * mark + Math.log2(arrivals) : mark
  })
  const ants = Array<number>(8).fill(0xff5a36)
  return tableRule({ name: 'Langtons-Ant', ...shape, tree, colours: colours(0x0b0d17, 0x9fb2e6, ...ants) })
}

export const HISTORY_STATES = 7
export const WALL = 6

/** Odd states are alive. 2 was alive once, 3 to 5 are marked, and a wall kills the live cells that touch it. */
function withHistory(base: LifeLikeRule): TableRule {
  const shape = { states: HISTORY_STATES, neighbourhood: base.neighbourhood }
  const SEES_WALL = 512
  const tree = summarisingTree(
    shape,
    (state, cell) => (state === WALL ? SEES_WALL : state & 1 ? 256 >> cell : 0),
    (state, seen) => {
      const isLive = state & 1
      const lives = base.table[(seen % SEES_WALL) | (isLive << 4)] && !(isLive && seen & SEES_WALL)
      return (lives ? [1, 1, 1, 3, 3, 5, WALL] : [0, 2, 2, 4, 4, 4, WALL])[state]
    },
  )
  return tableRule({
    name: `${base.name === 'B3/S23' ? 'Life' : base.name}History`,
    ...shape,
    tree,
    annotates: base,
    colours: colours(0x000000, 0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060),
  })
}

const BY_NAME = new Map([
  ['wireworld', wireWorld],
  ['langtonsant', langtonsAnt],
])

export function builtInTable(name: string): TableRule | undefined {
  const base = /^(.*)history$/i.exec(name)?.[1].trim()
  if (base === undefined) return BY_NAME.get(simplifyName(name))?.()
  if (base && tableNamedIn(base)) return undefined
  const rule = parseRule(base || 'Life')
  return rule.family === 'life-like' && rule.states === 2 ? withHistory(rule) : undefined
}
