// The rule tables that need no file. Their states are numbered as Golly numbers them, so that its patterns run.
import { popcount } from '../../core/bits.ts'
import { InputError, quote } from '../../core/errors.ts'
import type { Colour } from '../../core/palettes.ts'
import { WALL } from '../../core/pattern.ts'
import { nameIn, parseRule, type Rule } from '../../core/rule.ts'
import { hasB0 } from '../../core/rules/background.ts'
import { summarisingTree, tableRule } from '../../core/rules/decision-tree.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { simplifyName } from '../../core/rules/presets.ts'
import type { TableRule } from '../../core/rules/table.ts'
import { ruleNamed } from './names.ts'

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

const HISTORY_STATES = 7

/** Odd states are alive. 2 was alive once, 3 to 5 are marked, and a wall kills the live cells that touch it. */
export function withHistory(base: LifeLikeRule): TableRule {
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

/** The rule of a name that needs no file: a built-in table, a History rule, or one of the names that people use. */
export function builtInRule(name: string): Rule | undefined {
  const [table, notation] = [BY_NAME.get(simplifyName(name)), ruleNamed(name)]
  if (table ?? notation) return table?.() ?? parseRule(notation!)
  const base = annotatedBy(name, 'history')
  return base && withHistory(base)
}

/** The rule under the name of a History or Super rule. A name that only happens to end that way has none. */
export function annotatedBy(name: string, suffix: 'history' | 'super'): LifeLikeRule | undefined {
  if (!name.toLowerCase().endsWith(suffix)) return undefined
  const base = name.slice(0, -suffix.length).trim() || 'Life'
  if (nameIn(base) && !ruleNamed(base)) return undefined
  const rule = parseRule(base, builtInRule)
  if (rule.family === 'life-like' && rule.states === 2 && !hasB0(rule)) return rule
  throw new InputError(
    `The rule ${quote(name)} is not supported: Simmer does not run that with B0, Generations, a range or a table.`,
  )
}
