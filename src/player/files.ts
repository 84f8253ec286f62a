import { byteSize, NO_CELLS } from '../core/cells.ts'
import type { Pattern } from '../core/pattern.ts'
import type { Scene } from '../core/scene.ts'
import { checkFileSize } from '../formats/limits.ts'
import type { PatternFormat } from '../formats/patterns/write.ts'
import type { Link } from '../formats/saved/link.ts'
import type { Tasks } from './workers/tasks.ts'

/** Cells up to this size are packed in a millisecond or two, which is not worth loading a worker for. */
const MAX_INLINE_BYTES = 2 ** 18

/** Reading and writing files in a worker. What the user is waiting for is a job that they can cancel. */
export class Files {
  private readonly tasks: Tasks

  constructor(tasks: Tasks) {
    this.tasks = tasks
  }

  async read(data: string | Uint8Array): Promise<Scene> {
    checkFileSize(data?.length ?? 0)
    return this.tasks.runAsJob('Opening', (worker) => worker.readScene(data))
  }

  /** Reads a file that nobody is waiting for. */
  preview(data: Uint8Array, signal?: AbortSignal): Promise<Scene> {
    return this.tasks.run((worker) => worker.readScene(data), signal)
  }

  write(pattern: Pattern, format: PatternFormat): Promise<Uint8Array> {
    return this.tasks.runAsJob('Saving', (worker) => worker.writePattern(pattern, format))
  }

  /** A saved board. */
  async pack(scene: Scene): Promise<Uint8Array> {
    if (byteSize(scene.pattern?.cells ?? NO_CELLS) > MAX_INLINE_BYTES)
      return this.tasks.run((worker) => worker.encodeScene(scene))
    return (await import('../formats/saved/scene.ts')).encodeScene(scene)
  }

  /** A link's fragment, or null if the cells are too many for one. */
  link(scene: Scene, playback: Pick<Link, 'speed' | 'paused'>): Promise<string | null> {
    return this.tasks.run((worker) => worker.sceneLink(scene, playback))
  }
}
