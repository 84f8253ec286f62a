// Reads `@TREE`, which is a decision tree already.
import { quote } from '../../core/errors.ts'
import { MAX_TREE_ENTRIES, treeTooLarge } from '../../core/rules/decision-tree.ts'
import { type Behaviour, failAt, parseStateCount, type RuleLine } from './section.ts'

/** The four diagonals, then north, west, east, south and the cell itself. */
const ORDER = [0, 2, 6, 8, 1, 3, 5, 7, 4]

export function readTree(heading: RuleLine, lines: readonly RuleLine[]): Behaviour {
  const stated: Record<string, number | undefined> = {}
  const depths: number[] = []
  const nodes: number[] = []
  for (const line of lines) {
    const [, field, value] = /^num_(states|neighbors|nodes)\s*=\s*(\d+)$/.exec(line.text) ?? []
    if (field) {
      if (depths.length > 0) failAt(line, 'must come before the first node')
      stated[field] = field === 'states' ? parseStateCount(line, value) : Number(value)
      if (field === 'neighbors' && value !== '4' && value !== '8') failAt(line, 'must give 4 or 8 neighbours')
      continue
    }
    const { states, neighbors } = stated
    if (!/^[\d\s]+$/.test(line.text)) failAt(line, `is not a node of the tree: ${quote(line.text)}`)
    if (!states || !neighbors) return failAt(line, 'comes before num_states and num_neighbors')
    const [depth, ...children] = line.text.split(/\s+/, states + 2).map(Number)
    if (children.length !== states) failAt(line, `must have a depth and ${states} more numbers`)
    if (depth < 1 || depth > neighbors + 1) failAt(line, `must have a depth from 1 to ${neighbors + 1}`)
    for (const child of children) {
      if (depth === 1 && child >= states) failAt(line, `has state ${child}, and the last is ${states - 1}`)
      if (depth > 1 && depths[child] !== depth - 1)
        failAt(line, `refers to node ${child}, which is not an earlier one of depth ${depth - 1}`)
      nodes.push(depth === 1 ? child : child * states)
    }
    depths.push(depth)
    if (nodes.length > MAX_TREE_ENTRIES) throw treeTooLarge()
  }
  const { states = 0, neighbors = 0, nodes: count = depths.length } = stated
  if (depths.at(-1) !== neighbors + 1 || count !== depths.length)
    failAt(lines.at(-1) ?? heading, 'ends the tree, but is not the root that num_nodes promises')
  return {
    states,
    neighbourhood: neighbors === 4 ? 'vonNeumann' : 'moore',
    tree: { order: ORDER.slice(-1 - neighbors), nodes: Uint32Array.from(nodes), root: nodes.length - states },
  }
}
