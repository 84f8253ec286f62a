// Saved boards before version 4, and links before version 2, keep their runs although two conventions now follow Golly's.
import { differing } from '../../core/compare.ts'
import { type Edit, type Snapshot, snapshotOf, type TwinEdit } from '../../core/engine.ts'
import { gridRect } from '../../core/grid.ts'
import { filled } from '../../core/reshape.ts'
import { parseRule, type Rule } from '../../core/rule.ts'
import { backgroundAt, backgroundOf } from '../../core/rules/background.ts'
import type { LifeLikeRule } from '../../core/rules/life-like.ts'
import { E, N, NE, NW, S, SE, SELF, SW, W } from '../../core/rules/neighbourhood.ts'
import { NO_POPULATIONS, type Scene, timelineOf } from '../../core/scene.ts'
import { firstGeneration } from '../../core/timeline.ts'
import { parseRuleFile } from '../rules/rule-file.ts'

/** Two-state hexagonal MAP rules had their cells in the order that Generations has, which a count of states still asks for. */
export function migrateRuleText(text: string): string {
  return text.replace(
    /\bMAP[A-Za-z\d+/]{22}(?:==)?(?=:|History|[\s"]|$)/gi,
    (map) => parseRule(`${map}/2`).name,
  )
}

/** On a finite board, a rule with B0 ran literally, and its board held the live cells. */
export function migrateB0(scene: Scene): Scene {
  const { soup, pattern, history } = scene
  const { rule, grid } = pattern ?? timelineOf(scene).origin.world
  if (!grid || backgroundOf(rule) === 'dead') return scene
  if (grid.edges === 'dead') return rule.family === 'life-like' ? underRule(scene, asTable(rule)) : scene

  const board = filled(gridRect(grid))
  const isInverted = (generation: bigint | number): boolean => backgroundAt(rule, generation) === 1
  const snapshot = <T extends Snapshot>(old: T): T =>
    isInverted(old.generation) ? { ...old, cells: differing(board, old.cells) } : old
  const edit = (old: Edit | TwinEdit): Edit | TwinEdit => {
    if (old.kind === 'twin') return old
    if (old.kind === 'clear') return { kind: 'paint', cells: filled(old.rect), casual: old.casual }
    return { ...old, kind: old.kind === 'paint' ? 'erase' : 'paint' }
  }
  const { origin, edits } = timelineOf(scene)
  const keepsStart = !isInverted(firstGeneration({ origin, edits }))
  const timeline = {
    origin: keepsStart
      ? origin
      : { world: origin.world, about: origin.about, start: snapshot(snapshotOf(origin.start)) },
    edits: edits.map((each) => (isInverted(each.generation) ? { ...each, edit: edit(each.edit) } : each)),
  }
  const { generations, populations } = history?.populations ?? NO_POPULATIONS
  const counts = populations.map((count, i) =>
    isInverted(generations[i]) ? grid.width * grid.height - count : count,
  )
  return {
    ...scene,
    soup: keepsStart ? soup : undefined,
    pattern: pattern && snapshot(pattern),
    history:
      history || !(pattern ?? keepsStart)
        ? {
            timeline,
            checkpoint: history?.checkpoint && snapshot(history.checkpoint),
            populations: { generations, populations: counts },
          }
        : undefined,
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

function underRule({ soup, pattern, history, ...rest }: Scene, rule: Rule): Scene {
  const origin = history?.timeline.origin
  return {
    ...rest,
    soup: soup && { ...soup, rule },
    pattern: pattern && { ...pattern, rule },
    history: origin && {
      ...history,
      timeline: {
        ...history.timeline,
        origin: {
          ...origin,
          world: { ...origin.world, rule },
          soup: origin.soup && { ...origin.soup, rule },
        },
      },
    },
  }
}
