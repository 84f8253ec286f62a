// Rule tables: any function of a cell and its nearest neighbours. formats/rules/ reads them.
import type { Colour } from '../palettes.ts'
import type { LifeLikeRule } from './life-like.ts'
import type { Neighbourhood } from './neighbourhood.ts'

/** Gives a cell's next state by asking for the states of some cells, one after another. */
export interface DecisionTree {
  /** The cells that are asked about, numbered from 0 to 8 in reading order. The cell itself is 4. */
  readonly order: readonly number[]
  /** `nodes[node + state]` is the next node, and after the last cell the next state. */
  readonly nodes: Uint32Array
  readonly root: number
}

export interface TableRule {
  readonly family: 'table'
  readonly name: string
  /** Tells it from another table of the same name. */
  readonly key: string
  /** They mean whatever the table makes of them. */
  readonly states: number
  readonly range: 1
  readonly neighbourhood: Neighbourhood
  readonly tree: DecisionTree
  readonly fillsSpace: boolean
  /** The next state, at 16 times a cell's state plus its neighbours in state 1, if nothing else matters. */
  readonly byCount?: Uint8Array
  /** One for each state. Without them, cells are shown as Life's are. */
  readonly colours?: readonly Colour[]
  /** The rule file, without prose or icons. A built-in rule has none, since its name is enough. */
  readonly source?: string
  /** For a History rule, the rule that its odd states obey. */
  readonly annotates?: LifeLikeRule
}

export type CountingTable = TableRule & { readonly byCount: Uint8Array }
