// Rules of every family, and the worlds that they make. Each family has a file in rules/.
import { InputError, quote } from './errors.ts'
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
import { ruleNamed } from './rules/names.ts'
import type { CountingTable, TableRule } from './rules/table.ts'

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

/** Gives the rule table of a name, if there is one. */
export type FindTable = (name: string) => TableRule | undefined

const MAX_RULE_LENGTH = 400

/** Reads a rule in any common spelling or by name. Throws an `InputError` that names it otherwise. */
export function parseRule(text: string, findTable?: FindTable): Rule {
  const name = text.trim()
  const fail = (reason: string): never => {
    throw new InputError(`The rule ${quote(name)} ${reason}.`)
  }
  if (text.length > MAX_RULE_LENGTH) fail('is too long')
  const compact = (ruleNamed(text) ?? text).replace(/\s/g, '')
  const rule = parseLarger(compact, fail) ?? parseLifeLike(compact, fail) ?? findTable?.(name)
  if (rule) return rule
  if (/^map.{6}/i.test(compact)) fail('is invalid: MAP takes 86, 22 or 6 base64 characters')
  return fail(
    /^[a-z][\w-]*$/i.test(name)
      ? `is unknown. If it is a rule table, Simmer needs the file ${name}.rule`
      : 'is unknown. Simmer runs rules such as B3/S23, B2-a/S12, 345/2/4 and R2,C2,S5-9,B7-8',
  )
}

/** Reads a rule that may end in a grid suffix, as in `B3/S23:T30,20`. */
export function parseWorld(text: string, findTable?: FindTable): World {
  const colon = text.indexOf(':')
  if (colon < 0) return { rule: parseRule(text, findTable), grid: null }
  const rule = parseRule(text.slice(0, colon), findTable)
  // Golly enlarges a board that is too small for the range.
  const leastSide = rule.family === 'larger' ? 2 * rule.range : 0
  return checkWorld({ rule, ...parseEdges(text.slice(colon + 1), leastSide) })
}

/** The name of the rule table that reading a rule would look for, if any. */
export function tableNamedIn(text: string): string | undefined {
  let wanted: string | undefined
  try {
    parseWorld(text, (name) => void (wanted = name))
  } catch {
    // Whoever reads the rule in earnest reports what is wrong with it.
  }
  return wanted
}

/** Whether some options cannot be taken up until a rule table has been found or read. */
export function needsTable({ rule, table }: { rule?: unknown; table?: unknown }): boolean {
  return table !== undefined || (typeof rule === 'string' && tableNamedIn(rule) !== undefined)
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

/** Whether empty space comes alive. */
export function hasB0(rule: Rule): boolean {
  if (rule.family === 'table') return rule.fillsSpace
  return rule.family === 'larger' ? rule.birth[0]?.[0] === 0 : rule.table[0] === 1
}

export const LIFE = parseRule('B3/S23') as LifeLikeRule
