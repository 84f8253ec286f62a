// Saved boards before version 4, and links before version 2. They keep their runs, although two conventions have changed.
import * as v from 'valibot'
import { differing } from '../../core/compare.ts'
import { type Snapshot, snapshotOf } from '../../core/engine.ts'
import { gridRect } from '../../core/grid.ts'
import { filled } from '../../core/reshape.ts'
import { parseRule, type Rule } from '../../core/rule.ts'
import { backgroundAt, backgroundOf } from '../../core/rules/background.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { E, N, NE, NW, S, SE, SELF, SW, W } from '../../core/rules/neighbourhood.ts'
import type { Document } from '../../document/document.ts'
import { type BoardEdit, firstGeneration, patternTimeline } from '../../document/timeline.ts'
import { parseRuleFile } from '../rules/rule-file.ts'
import { FIELDS, writeFields } from './fields.ts'
import { generation, integer, whole, within } from './schemas.ts'

/** Two-state hexagonal MAP rules had their cells in the order that Generations has, which a count of states still asks for. */
export function migrateRuleText(text: string): string {
  return text.replace(
    /\bMAP[A-Za-z\d+/]{22}(?:==)?(?=:|History|[\s"]|$)/gi,
    (map) => parseRule(`${map}/2`).name,
  )
}

const part = v.looseObject({ generation })
const OLD_PATTERN = v.optional(
  v.looseObject({
    name: v.optional(v.string()),
    author: v.optional(v.string()),
    comments: v.optional(v.array(v.string())),
  }),
)
const OLD_DESCRIPTION = v.looseObject({
  generation,
  pattern: OLD_PATTERN,
  history: v.optional(
    v.looseObject({
      pattern: OLD_PATTERN,
      edits: v.array(
        v.looseObject({ kind: v.string(), cell: v.optional(v.object({ x: integer, y: integer })) }),
      ),
      checkpoint: v.optional(v.looseObject({ applied: whole(0) })),
    }),
  ),
  viewpoint: v.optional(
    v.object({ x: integer, y: integer, fractionX: within(0, 1), fractionY: within(0, 1), zoom: v.number() }),
  ),
  styling: v.optional(v.looseObject({})),
})

/** Before version 4, a board might have a soup or cells in place of a history, and a twin was one of its edits. */
export function migrateDescription(json: unknown): unknown {
  const { soup, pattern, history, table, viewpoint, styling, ...rest } = v.parse(OLD_DESCRIPTION, json)
  const all = history?.edits ?? []
  const [edits, twin] = [
    all.filter(({ kind }) => kind !== 'twin'),
    all.findLast(({ kind }) => kind === 'twin'),
  ]
  const checkpoint = history?.checkpoint
    ? {
        ...history.checkpoint,
        applied: all.slice(0, history.checkpoint.applied).filter((edit) => edits.includes(edit)).length,
      }
    : (history ?? soup) &&
      pattern && {
        ...pattern,
        applied: edits.filter((edit) => v.parse(part, edit).generation <= rest.generation).length,
      }
  const { name, author, comments } = history?.pattern ?? pattern ?? {}
  const fields = {
    name,
    author,
    comments,
    view: viewpoint,
    twin: twin?.cell && { ...twin.cell, generation: v.parse(part, twin).generation },
  }
  return {
    history: { ...(history ?? (soup ? { soup } : { pattern })), edits, checkpoint },
    table,
    fields: { ...rest, ...styling, ...writeFields(FIELDS, fields) },
  }
}

/** On a finite board, a rule with B0 ran literally, and its board held the live cells. */
export function migrateB0(doc: Document): Document {
  const { origin, checkpoint, counts } = doc
  const { world, soup } = origin
  const { rule, grid } = world
  if (!grid || backgroundOf(rule) === 'dead') return doc
  if (grid.edges === 'dead') {
    if (rule.family !== 'life-like') return doc
    const table = asTable(rule)
    return {
      ...doc,
      origin: { ...origin, world: { ...world, rule: table }, soup: soup && { ...soup, rule: table } },
    }
  }
  const isInverted = (at: bigint | number): boolean => backgroundAt(rule, at) === 1
  const inverted = <T extends Snapshot>(old: T): T =>
    isInverted(old.generation) ? { ...old, cells: differing(filled(gridRect(grid)), old.cells) } : old
  const opposite = (old: BoardEdit): BoardEdit =>
    old.kind === 'clear'
      ? { kind: 'paint', cells: filled(old.rect), isStir: old.isStir }
      : old.kind === 'splash' || old.kind === 'sparks'
        ? old
        : { ...old, kind: old.kind === 'paint' ? 'erase' : 'paint' }
  return {
    ...doc,
    origin: isInverted(firstGeneration(doc))
      ? patternTimeline({ ...world, ...inverted(snapshotOf(origin.start)) }).origin
      : origin,
    edits: doc.edits.map((each) =>
      isInverted(each.generation) ? { ...each, edit: opposite(each.edit) } : each,
    ),
    checkpoint: checkpoint && inverted(checkpoint),
    counts: counts && {
      ...counts,
      populations: counts.populations.map((count, i) =>
        isInverted(counts.generations[i]) ? grid.width * grid.height - count : count,
      ),
    },
  }
}

/** A table runs literally, so it can stand for a rule that ran beside edges which stayed dead. */
function asTable(rule: LifeLikeRule): Rule {
  const cells = [SELF, N, NE, E, SE, S, SW, W, NW]
  const transitions = [...rule.table].flatMap((next, around) =>
    next === Number((around & SELF) !== 0)
      ? []
      : `${cells.map((cell) => Number((around & cell) !== 0)).join('')}${next}`,
  )
  const name = `${rule.name.replace(/\W/g, '_')}-literal`
  return parseRuleFile(
    `@RULE ${name}\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n${transitions.join('\n')}`,
  )
}
