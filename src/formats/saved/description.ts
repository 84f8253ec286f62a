// The JSON part of a saved board, and the way from it to a scene. docs/formats.md lists its fields.
import * as v from 'valibot'
import type { Cells } from '../../core/cells.ts'
import type { Edit, TwinEdit } from '../../core/engine.ts'
import { PALETTE_NAMES } from '../../core/palettes.ts'
import type { Pattern } from '../../core/pattern.ts'
import { type FindRule, parseWorld } from '../../core/rule.ts'
import type { History, Scene } from '../../core/scene.ts'
import { DEFAULT_SOUP, parseStyling, type SoupSettings, withOptions } from '../../core/settings.ts'
import { firstGeneration, patternTimeline, soupTimeline } from '../../core/timeline.ts'
import { clipToGrid } from '../patterns/draft.ts'
import { rulesWith, withNamedRule } from '../rules/find.ts'
import { generation, integer, note, whole, within } from './fields.ts'
import { TREE, type Tree, unpackTrees } from './trees.ts'

// `withOptions` checks what is inside.
const SOUP = v.record(v.string(), v.unknown())

const PATTERN = v.object({
  rule: v.string(),
  generation,
  name: v.optional(note),
  author: v.optional(note),
  comments: v.optional(v.array(note)),
  tree: TREE,
})

const RECT = v.object({ x: integer, y: integer, width: generation, height: generation })

const casual = v.optional(v.boolean())

const HISTORY = v.object({
  soup: v.optional(SOUP),
  pattern: v.optional(PATTERN),
  edits: v.array(
    v.variant('kind', [
      v.object({ generation, kind: v.picklist(['paint', 'erase']), tree: TREE, casual }),
      v.object({ generation, kind: v.literal('clear'), rect: RECT, casual }),
      v.object({
        generation,
        kind: v.literal('twin'),
        cell: v.optional(v.object({ x: integer, y: integer })),
      }),
    ]),
  ),
  checkpoint: v.optional(v.object({ generation, applied: whole(0), tree: TREE })),
  counts: v.array(v.tuple([within(0, Number.MAX_VALUE), within(0, Number.MAX_VALUE)])),
})

const DESCRIPTION = v.object({
  generation,
  soup: v.optional(SOUP),
  pattern: v.optional(PATTERN),
  history: v.optional(HISTORY),
  table: v.optional(v.string()),
  viewpoint: v.optional(
    v.object({
      x: integer,
      y: integer,
      fractionX: within(0, 1),
      fractionY: within(0, 1),
      zoom: within(Number.MIN_VALUE, Number.MAX_VALUE),
    }),
  ),
  palette: v.optional(v.picklist(PALETTE_NAMES)),
  // `parseStyling` checks what is inside.
  styling: v.optional(v.record(v.string(), v.unknown())),
})

export type Description = v.InferOutput<typeof DESCRIPTION>
type Described<Schema extends v.GenericSchema> = v.InferOutput<Schema>

/** What the parts of a description refer to. */
interface Sources {
  readonly cellsOf: (tree: Tree) => Cells
  readonly findRule: FindRule
}

/** `packed` holds the trees in the order of `cellsIn`. */
export function sceneDescribed(json: string, packed: Uint8Array): Scene {
  const { soup, pattern, history, styling, table, ...rest } = v.parse(DESCRIPTION, JSON.parse(json))
  if (!soup && !pattern && !history) throw new Error('it has neither a soup nor cells')
  const parts = [pattern, history?.pattern, ...(history?.edits ?? []), history?.checkpoint]
  const trees = parts.flatMap((part) => (part && 'tree' in part ? part.tree : []))
  const cells = new Map(unpackTrees(trees, packed).map((each, i) => [trees[i], each]))
  const sources: Sources = { cellsOf: (tree) => cells.get(tree)!, findRule: rulesWith(table) }
  return {
    ...rest,
    ...(styling && { styling: parseStyling(styling) }),
    ...(soup && { soup: soupDescribed(soup, sources) }),
    ...(pattern && { pattern: patternDescribed(pattern, sources) }),
    ...(history && { history: historyDescribed(history, sources) }),
  }
}

function soupDescribed(soup: Described<typeof SOUP>, { findRule }: Sources): SoupSettings {
  return withOptions(DEFAULT_SOUP, withNamedRule(soup, findRule))
}

function patternDescribed(
  { rule, tree, ...notes }: Described<typeof PATTERN>,
  { cellsOf, findRule }: Sources,
): Pattern {
  const world = parseWorld(rule, findRule)
  return { ...world, ...notes, cells: clipToGrid(cellsOf(tree), world) }
}

function historyDescribed(
  { soup, pattern, edits, checkpoint, counts }: Described<typeof HISTORY>,
  sources: Sources,
): History {
  const { cellsOf } = sources
  if (!soup && !pattern) throw new Error('its history has no start')
  const { origin } = soup
    ? soupTimeline(soupDescribed(soup, sources))
    : patternTimeline(patternDescribed(pattern!, sources))
  const timeline = {
    origin,
    edits: edits.map(({ generation, ...edit }): { generation: bigint; edit: Edit | TwinEdit } => ({
      generation,
      edit:
        'tree' in edit
          ? { kind: edit.kind, cells: cellsOf(edit.tree), ...(edit.casual && { casual: true }) }
          : edit,
    })),
  }
  if (edits.some((edit, i) => edit.generation < (edits[i - 1]?.generation ?? firstGeneration(timeline))))
    throw new Error('its edits are out of order')
  return {
    timeline,
    checkpoint: checkpoint && {
      generation: checkpoint.generation,
      applied: checkpoint.applied,
      cells: cellsOf(checkpoint.tree),
    },
    populations: {
      generations: counts.map(([at]) => at),
      populations: counts.map(([, population]) => population),
    },
  }
}
