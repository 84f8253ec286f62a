import { proxy } from 'comlink'
import type { Pattern } from '../core/pattern.ts'
import { needsTable, type Rule, sourceOf } from '../core/rule.ts'
import { cellBytesIn, ruleOf, type Scene } from '../core/scene.ts'
import type { SoupChoice } from '../core/settings.ts'
import { checkFileSize } from '../formats/limits.ts'
import type { PatternFormat } from '../formats/patterns/write.ts'
import type { RuleFiles } from '../formats/rules/find.ts'
import { type Link, type Manner, needsFiles, readLink } from '../formats/saved/link.ts'
import type { Tasks } from './workers/tasks.ts'

/** Cells up to this size are packed in a millisecond or two, which is not worth loading a worker for. */
const MAX_INLINE_BYTES = 2 ** 18

/** Reading and writing files in a worker. What the user is waiting for is a job that they can cancel. */
export class Files {
  private readonly tasks: Tasks
  /** The user's rule files, by the rule's name in lower case. */
  private readonly shelf = new Map<string, () => string | Promise<Uint8Array>>()
  private readonly ruleFiles: RuleFiles = proxy(async (name) => this.shelf.get(name.toLowerCase())?.())

  constructor(tasks: Tasks) {
    this.tasks = tasks
  }

  async read(data: string | Uint8Array): Promise<Scene> {
    checkFileSize(data?.length ?? 0)
    const scene = await this.tasks.runAsJob('Opening', (worker) => worker.readScene(data, this.ruleFiles))
    this.keep(ruleOf(scene))
    return scene
  }

  /** Cells and rule tables take a worker, since a short link can unpack to a great deal. */
  async readLink(fragment: string): Promise<Link> {
    if (!needsFiles(fragment)) return readLink(fragment)
    const link = await this.tasks.runAsJob('Opening the link', (worker) =>
      worker.readLink(fragment, this.ruleFiles),
    )
    this.keep(link.pattern?.rule ?? link.soup.compiled)
    return link
  }

  /** Makes a rule table known by its name. The file is read when a pattern asks for it. */
  shelve(name: string, read: () => string | Promise<Uint8Array>): void {
    this.shelf.set(name.toLowerCase(), read)
  }

  /** A table that has been met once can be named from then on. */
  keep(rule: Rule | undefined): void {
    const source = rule && sourceOf(rule)
    if (source) this.shelve(rule.name, () => source)
  }

  /** Options with the table that their rule names, if it names one. */
  async withTable(options: SoupChoice): Promise<SoupChoice> {
    if (options.compiled || !needsTable(options)) return options
    const choice = await this.tasks.runAsJob('Reading the rule', (worker) =>
      worker.withTableFrom(this.ruleFiles, options),
    )
    this.keep(choice.compiled)
    return choice
  }

  /** Reads a file that nobody is waiting for, unless it unpacks to more than `maxBytes`. */
  preview(data: Uint8Array, maxBytes: number, signal?: AbortSignal): Promise<Scene> {
    return this.tasks.run((worker) => worker.readScene(data, this.ruleFiles, maxBytes), signal)
  }

  write(pattern: Pattern, format: PatternFormat): Promise<Uint8Array> {
    return this.tasks.runAsJob('Saving', (worker) => worker.writePattern(pattern, format))
  }

  /** A saved board. */
  async pack(scene: Scene): Promise<Uint8Array> {
    if (cellBytesIn(scene) > MAX_INLINE_BYTES) return this.tasks.run((worker) => worker.encodeScene(scene))
    return (await import('../formats/saved/scene-writer.ts')).encodeScene(scene)
  }

  /** A link's fragment, or null if the cells are too many for one. */
  link(scene: Scene, playback: Manner): Promise<string | null> {
    return this.tasks.run((worker) => worker.sceneLink(scene, playback))
  }
}
