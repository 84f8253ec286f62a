// Writes saved boards. Autosave needs it at once, so it is apart from the reader, which brings rule tables along.
import { isSoup } from '../../core/engine.ts'
import type { Pattern } from '../../core/pattern.ts'
import { sourceOf, spellWorld } from '../../core/rule.ts'
import { cellsIn, type History, ruleOf, type Scene } from '../../core/scene.ts'
import { type Bytes, concat, crc32, utf8, viewOf } from '../files/bytes.ts'
import type { Description } from './description.ts'
import { soupOptions } from './link.ts'
import { describeTree, packTrees } from './trees.ts'

export const SIGNATURE = 'SIMMER'
export const VERSION = 4
/** The signature, the version in 16 bits, then the checksum and the description's length in 32 bits each. */
export const [VERSION_AT, CHECKSUM_AT, LENGTH_AT, HEADER_BYTES] = [6, 8, 12, 16]

export function encodeScene(scene: Scene): Bytes {
  const description = utf8(describeScene(scene))
  const bytes = concat([new Uint8Array(HEADER_BYTES), description, ...packTrees(cellsIn(scene))])
  const view = viewOf(bytes)

  bytes.set(utf8(SIGNATURE))
  view.setUint16(VERSION_AT, VERSION, true)
  view.setUint32(LENGTH_AT, description.length, true)
  view.setUint32(CHECKSUM_AT, crc32(bytes.subarray(LENGTH_AT)), true)
  return bytes
}

function describeScene(scene: Scene): string {
  const { generation, soup, pattern, history, viewpoint, palette, styling } = scene
  const description: Description = {
    generation,
    soup: soup && soupOptions(soup),
    viewpoint,
    palette,
    styling: styling && Object.keys(styling).length > 0 ? { ...styling } : undefined,
    pattern: pattern && describePattern(pattern),
    history: history && describeHistory(history),
    table: sourceOf(ruleOf(scene)),
  }
  return JSON.stringify(description, (_, value) => (typeof value === 'bigint' ? String(value) : value))
}

function describePattern(pattern: Pattern): Description['pattern'] {
  const { generation, name, author, comments, cells } = pattern
  const notes = { name, author, comments: comments && [...comments] }
  return { rule: spellWorld(pattern), generation, ...notes, tree: describeTree(cells) }
}

function describeHistory({ timeline, checkpoint, populations }: History): Description['history'] {
  const { world, start, soup, about } = timeline.origin
  return {
    soup: soup && soupOptions(soup),
    pattern: isSoup(start) ? undefined : describePattern({ ...about, ...world, ...start }),
    edits: timeline.edits.map(({ generation, edit }) =>
      'cells' in edit
        ? { generation, kind: edit.kind, tree: describeTree(edit.cells), casual: edit.casual }
        : { generation, ...edit },
    ),
    checkpoint: checkpoint && {
      generation: checkpoint.generation,
      applied: checkpoint.applied,
      tree: describeTree(checkpoint.cells),
    },
    counts: populations.generations
      .map((at, i): [number, number] => [at, populations.populations[i]])
      .filter((count) => count.every(Number.isFinite)),
  }
}
