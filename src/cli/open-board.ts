// Turns a command's FILE argument and board options into something an engine can load.
import { boardOf } from '../api/open.ts'
import type { Engine, Start } from '../core/engine.ts'
import { IncompleteError, InputError, prefaced } from '../core/errors.ts'
import { moveToWorld } from '../core/move-to-world.ts'
import { edgesSuffix, keyOf, type World, worldIn } from '../core/rule.ts'
import type { Scene } from '../core/scene.ts'
import { type SoupChoice, soupOf, worldOf } from '../core/settings.ts'
import { type BoardOptions, choiceFrom, settingsFrom } from './board-options.ts'
import { fileLabel, readInput } from './files.ts'
import { withProgress } from './progress.ts'
import { ruleFilesFor } from './rule-files.ts'
import { complain } from './terminal.ts'

export interface OpenedBoard {
  readonly world: World
  readonly start: Start
  /** Where the board came from. It has a soup only if running that soup gives this board. */
  readonly scene: Scene
}

/** A board loaded into an engine that stands at generation `from` and is to reach generation `to`. */
export interface Passage extends OpenedBoard {
  readonly engine: Engine
  readonly from: bigint
  readonly to: bigint
}

const SOUP_ONLY_OPTIONS = ['density', 'seed', 'patch', 'symmetry'] as const

/** The pattern in `file` (`-` is standard input) on the board that the options ask for, or a soup if there is no file. */
export async function openBoard(file: string | undefined, options: BoardOptions): Promise<OpenedBoard> {
  if (file === undefined) {
    const soup = await settingsFrom(options)
    return { world: worldOf(soup), start: soupOf(soup), scene: { generation: 0n, soup } }
  }
  const unused = SOUP_ONLY_OPTIONS.find((name) => options[name] !== undefined)
  if (unused) throw new InputError(`--${unused} describes a soup, so it cannot be used with a file.`)

  const [data, { readScene }] = await Promise.all([readInput(file), import('../formats/read.ts')])
  const refuse = (preface: string, error: unknown): never => {
    throw prefaced(preface, error)
  }
  const choice = await choiceFrom(options, file)
  const reading = { ruleFiles: await ruleFilesFor(options.rules, file), lenient: options.lenient }
  const scene = await readScene(data, reading).catch((error) =>
    refuse(
      `Cannot open ${fileLabel(file)}.`,
      error instanceof IncompleteError
        ? new InputError(`${error.message} Add --lenient to open it anyway.`)
        : error,
    ),
  )
  for (const warning of scene.pattern?.warnings ?? []) complain(warning)
  return asChosen(scene, choice).catch((error) => refuse(`Cannot run ${fileLabel(file)} as asked.`, error))
}

async function asChosen(scene: Scene, choice: SoupChoice): Promise<OpenedBoard> {
  const original = await withProgress('Generation', (report) =>
    boardOf(scene, { onProgress: (generation) => report(generation, scene.generation) }),
  )
  const pattern = moveToWorld(original, choice)
  const { cells, generation } = pattern
  const sameWorld =
    keyOf(pattern.rule) === keyOf(original.rule) && edgesSuffix(pattern) === edgesSuffix(original)
  const soup = sameWorld ? scene.soup : undefined
  return {
    world: worldIn(pattern),
    start: { cells, generation },
    scene: { ...scene, soup, pattern, history: undefined },
  }
}

/** The part of `--json` that says what the reader had to say about a file. */
export function warningsOf({ scene }: OpenedBoard): { warnings?: readonly string[] } {
  return { warnings: scene.pattern?.warnings }
}
