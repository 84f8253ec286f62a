// Turns a list of transitions, of which the first that matches wins, into a decision tree.
import { CapacityError } from '../../core/errors.ts'
import { buildTree, MIDDLE } from '../../core/rules/decision-tree.ts'
import type { DecisionTree } from '../../core/rules/table.ts'

/** About a second's worth. Golly's most intricate table takes a hundredth of it. */
const MAX_WORK = 2 ** 23
/** What making a `Rest` costs, in the same unit. */
const REST_WORK = 12

interface StateSet {
  readonly id: number
  readonly states: readonly number[]
}

/** What a transition still asks of the cells that have not been seen. Equal ones are the same object. */
interface Rest {
  readonly id: number
  readonly inputs: readonly StateSet[]
  readonly output: number
  /** It matches whatever those cells are, so no later transition can win. */
  readonly isCertain: boolean
  /** The ways in which the next cell can match, and what is left after each. */
  ways?: [StateSet, Rest][]
}

export class Transitions {
  private readonly sets = new Map<string, StateSet>()
  private readonly setsByList = new WeakMap<readonly number[], StateSet>()
  private readonly rests = new Map<string, Rest>()
  private readonly listed = new Set<Rest>()
  private work = 0

  /** `order` starts with the cell itself. If the rule `permutes`, the neighbours may match in any order. */
  constructor(
    private readonly states: number,
    private readonly order: readonly number[],
    private readonly permutes: boolean,
  ) {}

  /** Each input lists the states that match. */
  add(inputs: readonly (readonly number[])[], output: number): void {
    const [own, ...others] = inputs.map((states) => this.setOf(states))
    if (this.permutes) others.sort((a, b) => a.id - b.id)
    this.listed.add(this.restOf([own, ...others], output))
  }

  toTree(): DecisionTree {
    // A cell that no transition matches stays as it is.
    const any = Array.from({ length: this.states }, (_, state) => state)
    for (const state of any) this.add([[state], ...this.order.slice(1).map(() => any)], state)
    return buildTree<Rest[]>(this.order, {
      start: [...this.listed],
      see: (rests, cell) => this.narrow(rests, this.permutes && cell !== MIDDLE),
      keyOf: (rests) => rests.map(({ id }) => id).join(),
      outcome: ([first]) => first.output,
    })
  }

  /** For each state of the next cell, the transitions that could still win. */
  private narrow(rests: Rest[], inAnyOrder: boolean): Rest[][] {
    const lists = Array.from({ length: this.states }, (): Rest[] => [])
    for (const rest of rests) {
      for (const [{ states }, after] of (rest.ways ??= this.waysOf(rest, inAnyOrder))) {
        for (const state of states) if (!lists[state].at(-1)?.isCertain) lists[state].push(after)
        this.spend(states.length)
      }
    }
    return lists.map((list) => {
      const last = list.pop()!
      while (list.at(-1)?.output === last.output) list.pop()
      this.spend(2)
      return list.length === 0 ? [last] : [...new Set(list), last]
    })
  }

  private waysOf({ inputs, output }: Rest, inAnyOrder: boolean): [StateSet, Rest][] {
    return [...new Set(inAnyOrder ? inputs : [inputs[0]])].map((set) => [
      set,
      this.restOf(inputs.toSpliced(inputs.indexOf(set), 1), output),
    ])
  }

  private setOf(states: readonly number[]): StateSet {
    let set = this.setsByList.get(states)
    if (set) return set
    const key = states.toSorted((a, b) => a - b).join()
    set = this.sets.get(key) ?? { id: this.sets.size, states }
    this.sets.set(key, set)
    if (states.length > 1) this.setsByList.set(states, set)
    return set
  }

  private restOf(inputs: StateSet[], output: number): Rest {
    this.spend(REST_WORK)
    const key = `${inputs.map(({ id }) => id).join()} ${output}`
    let rest = this.rests.get(key)
    if (rest) return rest
    const isCertain = inputs.every(({ states }) => states.length === this.states)
    this.rests.set(key, (rest = { id: this.rests.size, inputs, output, isCertain }))
    return rest
  }

  private spend(work: number): void {
    if ((this.work += work) > MAX_WORK)
      throw new CapacityError('The table is too intricate: its transitions overlap in too many ways.')
  }
}
