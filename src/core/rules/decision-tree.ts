// Makes rule tables from descriptions of how they decide.
import { popcount } from '../bits.ts'
import { CapacityError } from '../errors.ts'
import { formatCount } from '../numbers.ts'
import { backgroundOf } from './background.ts'
import type { LifeLikeRule } from './life-like.ts'
import { type Neighbourhood, NEIGHBOURS } from './neighbourhood.ts'
import type { DecisionTree, TableRule } from './table.ts'

export const MAX_TREE_ENTRIES = 2 ** 22
/** With more states, bitwise logic takes too long to work out. */
const MAX_COUNTING_STATES = 5
const MAX_COMPARED_CASES = 2 ** 19
export const MIDDLE = 4

/** A way to decide a cell's next state that keeps a `Memory` of the cells seen so far. */
export interface Decider<Memory> {
  readonly start: Memory
  /** The memory for each state that the next cell may be in. */
  see(memory: Memory, cell: number): Memory[]
  /** Equal for memories that lead to the same states. */
  keyOf(memory: Memory): string | number
  outcome(memory: Memory): number
}

/** A cell's neighbours, numbered as in `DecisionTree`. */
function cellsAround(neighbourhood: Neighbourhood): number[] {
  return [0, 1, 2, 3, 5, 6, 7, 8].filter((cell) => NEIGHBOURS[neighbourhood] & (256 >> cell))
}

/** Equal nodes are stored once. */
export function buildTree<Memory>(order: readonly number[], decider: Decider<Memory>): DecisionTree {
  const nodes: number[] = []
  const byMemory = order.map(() => new Map<string | number, number>())
  const byChildren = order.map(() => new Map<string, number>())
  const visit = (memory: Memory, depth: number): number => {
    if (depth === order.length) return decider.outcome(memory)
    const key = decider.keyOf(memory)
    let node = byMemory[depth].get(key)
    if (node !== undefined) return node
    const children = decider.see(memory, order[depth]).map((next) => visit(next, depth + 1))
    const spelling = children.join()
    node = byChildren[depth].get(spelling) ?? nodes.push(...children) - children.length
    if (nodes.length > MAX_TREE_ENTRIES) throw treeTooLarge()
    byChildren[depth].set(spelling, node)
    byMemory[depth].set(key, node)
    return node
  }
  const root = visit(decider.start, 0)
  return { order, root, nodes: Uint32Array.from(nodes) }
}

export function treeTooLarge(): CapacityError {
  return new CapacityError(
    `The rule is too large: its decision tree has more than the limit of ${formatCount(MAX_TREE_ENTRIES)} entries.`,
  )
}

/**
 * The tree of a rule that needs only a cell's state and a summary of its neighbours. The summary is the bitwise or of
 * what `noticed` gives for each.
 */
export function summarisingTree(
  { states, neighbourhood }: Pick<TableRule, 'states' | 'neighbourhood'>,
  noticed: (state: number, cell: number) => number,
  next: (state: number, summary: number) => number,
): DecisionTree {
  return buildTree<number>([...cellsAround(neighbourhood), MIDDLE], {
    start: 0,
    see: (summary, cell) =>
      Array.from({ length: states }, (_, state) =>
        cell === MIDDLE ? next(state, summary) : summary | noticed(state, cell),
      ),
    keyOf: (summary) => summary,
    outcome: (state) => state,
  })
}

/** The tree of a table, or of any other rule of range 1 whose background does not alternate. */
export function treeOf(rule: LifeLikeRule | TableRule): DecisionTree {
  if (rule.family === 'table') return rule.tree
  // Under a background that is alive, the cells are the holes in it.
  const inversion = backgroundOf(rule) === 'alive' ? 511 : 0
  return summarisingTree(
    rule,
    (state, cell) => (state === 1 ? 256 >> cell : 0),
    (state, live) =>
      state <= 1 && rule.table[(live | (state << 4)) ^ inversion] !== (inversion & 1)
        ? 1
        : state && (state + 1) % rule.states,
  )
}

type Given = Omit<TableRule, 'family' | 'range' | 'key' | 'fillsSpace' | 'byCount'>

export function tableRule(given: Given): TableRule {
  const { name, tree, source = '' } = given
  return {
    ...given,
    family: 'table',
    range: 1,
    key: `${name}\n${source}`,
    fillsSpace: decide(tree, () => 0) !== 0,
    byCount: outcomesByCount(given),
  }
}

function decide({ order, nodes, root }: DecisionTree, stateOf: (cell: number) => number): number {
  return order.reduce((node, cell) => nodes[node + stateOf(cell)], root)
}

/** Whether two rules of the same states always decide alike. A pair that would take long to compare does not count. */
export function decideAlike(a: DecisionTree, b: DecisionTree, states: number): boolean {
  // For each cell, one state of each group that neither tree tells apart there.
  const choices = Array.from({ length: 9 }, (_, cell) => {
    const nodes = [a, b].flatMap((tree) => childrenByCell(tree, states).get(cell) ?? [])
    const all = Array.from({ length: states }, (_, state) => state)
    return all.filter(
      (state) => !all.some((lower) => lower < state && nodes.every((each) => each[lower] === each[state])),
    )
  })
  if (choices.reduce((product, { length }) => product * length, 1) > MAX_COMPARED_CASES) return false
  const agree = (cells: number[]): boolean =>
    cells.length < 9
      ? choices[cells.length].every((state) => agree([...cells, state]))
      : decide(a, (cell) => cells[cell]) === decide(b, (cell) => cells[cell])
  return agree([])
}

/** For each cell that a tree asks about, the children of every node that does. */
function childrenByCell({ order, nodes, root }: DecisionTree, states: number): Map<number, number[][]> {
  let level = [root]
  return new Map(
    order.map((cell) => {
      const children = level.map((node) => [...nodes.subarray(node, node + states)])
      level = [...new Set(children.flat())]
      return [cell, children]
    }),
  )
}

function outcomesByCount({ states, neighbourhood, tree }: Given): Uint8Array | undefined {
  if (states > MAX_COUNTING_STATES || !noticesOnlyState1(tree, states)) return undefined
  const outcomes: number[] = []
  for (let state = 0; state < states; state++) {
    for (let live = 0; live < 512; live++) {
      const next = decide(tree, (cell) => (cell === MIDDLE ? state : (live >> (8 - cell)) & 1))
      if ((outcomes[16 * state + popcount(live & NEIGHBOURS[neighbourhood])] ??= next) !== next)
        return undefined
    }
  }
  return Uint8Array.from(outcomes)
}

function noticesOnlyState1(tree: DecisionTree, states: number): boolean {
  return [...childrenByCell(tree, states)].every(
    ([cell, nodes]) =>
      cell === MIDDLE || nodes.every((each) => each.slice(2).every((child) => child === each[0])),
  )
}
