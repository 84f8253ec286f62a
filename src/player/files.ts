// Reading, writing and studying a run's board, each as a cancellable job in a worker.
import { proxy } from 'comlink'
import type { CensusReport } from '../analysis/census/report.ts'
import type { Pattern } from '../core/pattern.ts'
import type { Scene } from '../core/scene.ts'
import { fileName } from '../formats/files/file-name.ts'
import { checkFileSize } from '../formats/limits.ts'
import type { PatternFormat } from '../formats/patterns/write.ts'
import type { Player } from './player.ts'

export async function readScene({ session }: Player, data: string | Uint8Array): Promise<Scene> {
  checkFileSize(data?.length ?? 0)
  return session.jobs.run('Opening', ({ signal }) =>
    session.tasks.run((worker) => worker.readScene(data), signal),
  )
}

export function writePattern(
  { session }: Player,
  pattern: Pattern,
  format: PatternFormat,
): Promise<Uint8Array> {
  return session.jobs.run('Saving', ({ signal }) =>
    session.tasks.run((worker) => worker.writePattern(pattern, format), signal),
  )
}

export function takeCensus({ session }: Player, board: Pattern): Promise<CensusReport> {
  return session.jobs.run('Taking a census', ({ signal, onProgress }) =>
    session.tasks.run(
      (worker) => worker.takeCensus({ rule: board.rule, grid: board.grid }, board, proxy(onProgress)),
      signal,
    ),
  )
}

/** A file name from the rule, the seed or pattern's name, and the generation. */
export function nameFor(
  { session: { run } }: Player,
  extension: string,
  generation = run.generation,
): string {
  const { world, soup, about } = run.timeline.origin
  return fileName(
    [
      'simmer',
      world.rule.name.replace('/S', 'S'),
      soup?.seed ?? about?.name ?? 'drawing',
      `gen${generation}`,
    ],
    extension,
  )
}
