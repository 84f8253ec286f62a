// Rules of every family, and the worlds that they make. Each family has a file in rules/.
import { InputError, MissingTableError, quote } from './errors.ts'
import {
  type Edges,
  type Grid,
  gridRect,
  gridSuffix,
  parseEdges,
  type Strip,
  stripRect,
  stripSuffix,
} from './grid.ts'
import type { Colour } from './palettes.ts'
import type { Rect } from './rect.ts'
import { type LargerRule, parseLarger } from './rules/larger.ts'
import { type LifeLikeRule, parseLifeLike } from './rules/life-like.ts'
import { presetNamed } from './rules/presets.ts'
import type { CountingTable, TableRule } from './rules/table.ts'
import { unsupportedKind } from './rules/unsupported.ts'

/**
 * Every rule has a `name` in Golly's canonical spelling, from 2 to 256 `states`, and a `range`, which is how far a cell
 * sees. It is plain data, so a worker takes it as it is.
 */
export type Rule = LifeLikeRule | LargerRule | TableRule

/** A rule that sees only which of a cell's nearest neighbours are in state 1. Bitwise logic runs it, many cells at once. */
export type BitwiseRule = LifeLikeRule | CountingTable

/** What a board obeys. With no grid it is unbounded: the whole plane, or a strip of it. */
export interface World {
  readonly rule: Rule
  readonly grid: Grid | null
  readonly strip?: Strip
}

/** Gives the rule of a name, if there is one. See formats/rules/find.ts. */
export type FindRule = (name: string) => Rule | undefined

const MAX_RULE_LENGTH = 400

/** Reads a rule in any common notation, or by a name that `findRule` knows or a preset has. Otherwise it throws an `InputError`. */
export function parseRule(text: string, findRule?: FindRule): Rule {
  const name = text.trim()
  const fail = (reason: string, Kind = InputError): never => {
    throw new Kind(`The rule ${quote(name)} ${reason}.`)
  }
  if (text.length > MAX_RULE_LENGTH) fail('is too long')
  const compact = name.replace(/\s/g, '')
  const kind = unsupportedKind(compact)
  const fromNotation = (notation: string): Rule | null =>
    parseLarger(notation, fail) ?? parseLifeLike(notation, fail)
  const rule =
    (kind ? null : fromNotation(compact)) ?? findRule?.(name) ?? fromNotation(presetNamed(name)?.rule ?? '')
  if (rule) return rule
  if (kind) fail(`is not supported: Simmer does not run ${kind}`)
  if (/^map.{6}/i.test(compact)) fail('is invalid: MAP takes 86, 22 or 6 base64 characters')
  return /^[\w+-]+$/.test(name) && /[a-z]/i.test(name)
    ? fail(`is unknown. If it is a rule table, Simmer needs the file ${name}.rule`, MissingTableError)
    : fail('is unknown. Simmer runs rules such as B3/S23, B2-a/S12, 345/2/4 and R2,C2,S5-9,B7-8')
}

/** Reads a rule that may end in a grid suffix, as in `B3/S23:T30,20`. */
export function parseWorld(text: string, findRule?: FindRule): World {
  // One rule is named "9:43 at Knight".
  const colon = text.search(/:(?!\d+ [a-z])/i)
  if (colon < 0) return { rule: parseRule(text, findRule), grid: null }
  const rule = parseRule(text.slice(0, colon), findRule)
  // Golly enlarges a board that is too small for the range.
  const leastSide = rule.family === 'larger' ? 2 * rule.range : 0
  return checkWorld({ rule, ...parseEdges(text.slice(colon + 1), leastSide) })
}

/** The name that reading a rule would look up, unless the rule is given in a notation. */
export function nameIn(text: string): string | undefined {
  let wanted: string | undefined
  try {
    parseWorld(text, (name) => void (wanted = name))
  } catch {
    // Whoever reads the rule in earnest reports what is wrong with it.
  }
  return wanted
}

/** Whether some options cannot be taken up until a name has been looked up, or a rule table read. */
export function needsLookup({ rule, table }: { rule?: unknown; table?: unknown }): boolean {
  return table !== undefined || (typeof rule === 'string' && nameIn(rule) !== undefined)
}

export function checkWorld(world: World): World {
  const { rule, grid, strip } = world
  if (rule.family !== 'larger') return world
  if (grid && (grid.shift !== 0 || (grid.edges !== 'torus' && grid.edges !== 'dead')))
    throw new InputError(`The rule ${rule.name} runs only with torus, dead or unbounded edges.`)
  if (strip || (grid && Math.min(grid.width, grid.height) < 2 * rule.range))
    throw new InputError(
      `The rule ${rule.name} needs the whole plane, or a finite board of at least ${2 * rule.range} cells a side.`,
    )
  return world
}

/** Only the world, of something that has one. */
export function worldIn({ rule, grid, strip }: World): World {
  return { rule, grid, ...(strip && { strip }) }
}

/** Where cells can be: on a finite board, or on a strip beside `near`. Null on the plane. */
export function boardAround({ grid, strip }: World, near: Rect): Rect | null {
  return strip ? stripRect(strip, near) : grid && gridRect(grid)
}

export function edgesSuffix({ grid, strip }: Omit<World, 'rule'>): string {
  return strip ? stripSuffix(strip) : gridSuffix(grid)
}

/** A world's edges and size as the API gives them. An unlimited side is null. */
export function describeEdges({ grid, strip }: World): {
  edges: Edges
  width: number | null
  height: number | null
} {
  const across = (axis: string): number | null => (strip && strip.along !== axis ? strip.size : null)
  return {
    edges: (grid ?? strip)?.edges ?? 'unbounded',
    width: grid?.width ?? across('x'),
    height: grid?.height ?? across('y'),
  }
}

/** A world as Golly writes it. */
export function spellWorld(world: World): string {
  return world.rule.name + edgesSuffix(world)
}

/** Text that is equal for equal rules. Two rule tables may share a name. */
export function keyOf(rule: Rule): string {
  return rule.family === 'table' ? rule.key : rule.name
}

/** The colour of each state, if the rule has its own. */
export function coloursOf(rule: Rule): readonly Colour[] | undefined {
  return rule.family === 'table' ? rule.colours : undefined
}

/** The rule file that must go wherever the rule does, if it is a table that is not built in. */
export function sourceOf(rule: Rule): string | undefined {
  return rule.family === 'table' ? rule.source : undefined
}

export function isBitwise(rule: Rule): rule is BitwiseRule {
  return rule.family === 'life-like' || (rule.family === 'table' && rule.byCount !== undefined)
}

export const LIFE = parseRule('B3/S23') as LifeLikeRule
