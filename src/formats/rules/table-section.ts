// Reads `@TABLE`: its variables, and its transitions in all their symmetries.
import { CapacityError, quote } from '../../core/errors.ts'
import { formatCount } from '../../core/numbers.ts'
import { MIDDLE } from '../../core/rules/decision-tree.ts'
import type { Neighbourhood } from '../../core/rules/neighbourhood.ts'
import { MAX_TRANSITIONS } from '../limits.ts'
import { type Behaviour, failAt, parseStateCount, type RuleLine } from './section.ts'
import { Transitions } from './transitions.ts'

interface Layout {
  readonly neighbourhood: Neighbourhood
  /** The neighbours in the order that a transition lists them, which is clockwise from north. */
  readonly ring: readonly number[]
  readonly symmetries: string
}

const LAYOUTS: Record<string, Layout | undefined> = {
  vonneumann: {
    neighbourhood: 'vonNeumann',
    ring: [1, 5, 7, 3],
    symmetries: 'none rotate4 rotate4reflect reflect_horizontal permute',
  },
  moore: {
    neighbourhood: 'moore',
    ring: [1, 2, 5, 8, 7, 6, 3, 0],
    symmetries: 'none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute',
  },
  hexagonal: {
    neighbourhood: 'hexagonal',
    ring: [1, 5, 8, 7, 3, 0],
    symmetries: 'none rotate2 rotate3 rotate6 rotate6reflect permute',
  },
  onedimensional: { neighbourhood: 'vonNeumann', ring: [3, 5], symmetries: 'none reflect permute' },
}

export function readTable(heading: RuleLine, lines: readonly RuleLine[]): Behaviour {
  const stated: { states?: number; layout?: Layout; symmetry?: RuleLine } = {}
  let reader: TransitionReader | undefined
  const begin = (line: RuleLine): TransitionReader => {
    const { states, layout, symmetry } = stated
    if (!states || !layout || !symmetry)
      return failAt(line, 'needs n_states, neighborhood and symmetries to be given at the top of the table')
    if (!layout.symmetries.split(' ').includes(symmetry.text))
      failAt(symmetry, `must give one of the symmetries ${layout.symmetries.replaceAll(' ', ', ')}`)
    return new TransitionReader(states, layout, symmetry.text)
  }
  for (const line of lines) {
    const [, field, value] = /^(n_states|neighbou?rhood|symmetries)\s*:\s*(.*)/i.exec(line.text) ?? []
    if (!field) (reader ??= begin(line)).read(line)
    else if (reader) failAt(line, 'must come before the variables and transitions')
    else if (/^n_/i.test(field)) stated.states = parseStateCount(line, value)
    else if (/^s/i.test(field)) stated.symmetry = { ...line, text: value.toLowerCase() }
    else if (Object.hasOwn(LAYOUTS, value.toLowerCase())) stated.layout = LAYOUTS[value.toLowerCase()]
    else failAt(line, 'must give the neighborhood Moore, vonNeumann, hexagonal or oneDimensional')
  }
  return (reader ?? begin(heading)).finish()
}

/** For each image under a symmetry, where on the ring each neighbour's input comes from. */
function imagesUnder(symmetry: string, size: number): number[][] {
  const turns = symmetry === 'reflect' ? 2 : Number(/\d/.exec(symmetry)?.[0] ?? 1)
  return (symmetry.includes('reflect') ? [1, -1] : [1]).flatMap((hand) =>
    Array.from({ length: turns }, (_, turn) =>
      Array.from({ length: size }, (_, i) => (size + hand * i + (turn * size) / turns) % size),
    ),
  )
}

class TransitionReader {
  private readonly images: number[][]
  private readonly transitions: Transitions
  private readonly variables = new Map<string, number[]>()
  private count = 0

  constructor(
    private readonly states: number,
    private readonly layout: Layout,
    symmetry: string,
  ) {
    this.images = imagesUnder(symmetry, layout.ring.length)
    this.transitions = new Transitions(states, [MIDDLE, ...layout.ring], symmetry === 'permute')
  }

  read(line: RuleLine): void {
    if (!/^var\s/i.test(line.text)) return this.readTransition(line)
    const [name, ...items] = line.text.slice(4).match(/[^\s={},]+/g) ?? []
    if (!name || items.length === 0) failAt(line, 'is not a variable such as "var a={0,1}"')
    const states = new Set<number>()
    for (const item of new Set(items)) for (const state of this.statesOf(line, item)) states.add(state)
    this.variables.set(name, [...states])
  }

  finish(): Behaviour {
    return { states: this.states, neighbourhood: this.layout.neighbourhood, tree: this.transitions.toTree() }
  }

  private statesOf(line: RuleLine, item: string): number[] {
    const variable = this.variables.get(item)
    if (variable) return variable
    // Golly reads a number, and passes over a stray bracket after it.
    const [, digits] =
      /^(\d+)[\])};]*$/.exec(item) ??
      failAt(line, `has ${quote(item)}, which is neither a state nor a variable`)
    if (Number(digits) >= this.states)
      failAt(line, `has state ${quote(item)}, and the last is ${this.states - 1}`)
    return [Number(digits)]
  }

  private readTransition(line: RuleLine): void {
    const length = this.layout.ring.length + 2
    const isCompact = this.states <= 10 && /^\d\d/.test(line.text) && !line.text.includes(',')
    const items = line.text.split(isCompact ? '' : /[\s,]+/, length)
    if (items.length < length) failAt(line, `has ${items.length} entries, where a transition has ${length}`)
    const sets = items.map((item) => this.statesOf(line, item))

    // A variable that appears twice stands for one state throughout. Golly counts through them in this order, and
    // under a symmetry that decides which of two matches comes first.
    const bound = [
      ...new Set(items.filter((item, i) => items.indexOf(item) < i && sets[i].length > 1)),
    ].sort()
    if (sets[length - 1].length > 1 && !bound.includes(items[length - 1]))
      failAt(line, `ends in the variable ${quote(items[length - 1])}, which is not among its inputs`)
    const choices = bound.reduce((product, name) => product * this.variables.get(name)!.length, 1)
    if ((this.count += choices * this.images.length) > MAX_TRANSITIONS) {
      const limit = `the limit of ${formatCount(MAX_TRANSITIONS)} transitions`
      failAt(line, `takes the table past ${limit}, counting bound variables and symmetries`, CapacityError)
    }
    for (let choice = 0; choice < choices; choice++) {
      const chosen = new Map<string, number[]>()
      bound.reduce((rest, name) => {
        const states = this.variables.get(name)!
        chosen.set(name, [states[rest % states.length]])
        return Math.floor(rest / states.length)
      }, choice)
      const [own, ...others] = items.map((item, i) => chosen.get(item) ?? sets[i])
      for (const image of this.images)
        this.transitions.add([own, ...image.map((from) => others[from])], others[length - 2][0])
    }
  }
}
