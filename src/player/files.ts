import type { Pattern } from '../core/pattern.ts'
import { cellBytesIn, type Scene } from '../core/scene.ts'
import { checkFileSize } from '../formats/limits.ts'
import type { PatternFormat } from '../formats/patterns/write.ts'
import { type Link, type Manner, readLink } from '../formats/saved/link.ts'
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

  /** Cells take a worker, since a short link can unpack to a great many. */
  readLink(fragment: string): Promise<Link> {
    if (!/cells\s*=/i.test(fragment)) return readLink(fragment)
    return this.tasks.runAsJob('Opening the link', (worker) => worker.readLink(fragment))
  }

  /** Reads a file that nobody is waiting for, unless it unpacks to more than `maxBytes`. */
  preview(data: Uint8Array, maxBytes: number, signal?: AbortSignal): Promise<Scene> {
    return this.tasks.run((worker) => worker.readScene(data, maxBytes), signal)
  }

  write(pattern: Pattern, format: PatternFormat): Promise<Uint8Array> {
    return this.tasks.runAsJob('Saving', (worker) => worker.writePattern(pattern, format))
  }

  /** A saved board. */
  async pack(scene: Scene): Promise<Uint8Array> {
    if (cellBytesIn(scene) > MAX_INLINE_BYTES) return this.tasks.run((worker) => worker.encodeScene(scene))
    return (await import('../formats/saved/scene.ts')).encodeScene(scene)
  }

  /** A link's fragment, or null if the cells are too many for one. */
  link(scene: Scene, playback: Manner): Promise<string | null> {
    return this.tasks.run((worker) => worker.sceneLink(scene, playback))
  }
}
