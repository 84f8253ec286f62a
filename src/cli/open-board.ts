// Turns a command's FILE argument and board options into a document.
import type { Engine, Start } from '../core/engine.ts'
import { IncompleteError, InputError, prefaced } from '../core/errors.ts'
import { moveToWorld } from '../core/move-to-world.ts'
import { edgesSuffix, keyOf } from '../core/rule.ts'
import type { SoupChoice } from '../core/settings.ts'
import { styleOf } from '../core/style.ts'
import { type Document, patternDocument, soupDocument } from '../document/document.ts'
import { editsBy, sparksAt } from '../document/timeline.ts'
import { boardOf } from '../engines/replay.ts'
import { type BoardOptions, choiceFrom, settingsFrom } from './board-options.ts'
import { fileLabel, readInput } from './files.ts'
import { withProgress } from './progress.ts'
import { ruleFilesFor } from './rule-files.ts'
import { complain } from './terminal.ts'

/** A document's board, loaded into an engine that stands at generation `from` and is to reach generation `to`. */
export interface GenerationRange {
  readonly document: Document
  readonly engine: Engine
  readonly from: bigint
  readonly to: bigint
}

const SOUP_ONLY_OPTIONS = ['density', 'seed', 'patch', 'symmetry', 'sparks'] as const

/**
 * The pattern in `file` (`-` is standard input) on the board that the options ask for, or a soup if there is no file.
 * A file's document holds its cells, and has a soup only if running that gives them. It keeps its edits only if sparks go on falling.
 */
export async function openBoard(file: string | undefined, options: BoardOptions): Promise<Document> {
  if (file === undefined) return soupDocument(await settingsFrom(options))
  const unused = SOUP_ONLY_OPTIONS.find((name) => options[name] !== undefined)
  if (unused) throw new InputError(`--${unused} describes a soup, so it cannot be used with a file.`)
  const [data, { readDocument }] = await Promise.all([readInput(file), import('../formats/read.ts')])
  const choice = await choiceFrom(options, file)
  const reading = { ruleFiles: await ruleFilesFor(options.rules, file), lenient: options.lenient }
  const doc = await readDocument(data, reading).catch((error) => {
    const advised =
      error instanceof IncompleteError
        ? new InputError(`${error.message} Add --lenient to open it anyway.`)
        : error
    throw prefaced(`Cannot open ${fileLabel(file)}.`, advised)
  })
  for (const warning of doc.warnings ?? []) complain(warning)
  return asChosen(doc, choice).catch((error) =>
    Promise.reject(prefaced(`Cannot run ${fileLabel(file)} as asked.`, error)),
  )
}

async function asChosen(doc: Document, choice: SoupChoice): Promise<Document> {
  const original = await withProgress('Generation', (report) =>
    boardOf(doc, { onProgress: (generation) => report(generation, doc.generation) }),
  )
  const pattern = moveToWorld(original, choice)
  const isSameWorld =
    keyOf(pattern.rule) === keyOf(original.rule) && edgesSuffix(pattern) === edgesSuffix(original)
  const edits = editsBy(doc)
  const seeded = isSameWorld &&
    doc.origin.soup &&
    (edits.length === 0 || sparksAt(doc)) && {
      origin: doc.origin,
      edits,
      checkpoint: { cells: pattern.cells, generation: pattern.generation, applied: edits.length },
    }
  return { ...patternDocument(pattern), ...styleOf(doc), ...seeded }
}

/** What an engine loads to stand at the generation of a document from `openBoard`. */
export function startOf({ origin, checkpoint }: Document): Start {
  return checkpoint ?? origin.start
}
