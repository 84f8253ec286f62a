import { proxy } from 'comlink'
import type { Pattern } from '../core/pattern.ts'
import { needsLookup, type Rule, sourceOf } from '../core/rule.ts'
import type { SoupChoice } from '../core/settings.ts'
import { cellBytesIn, type Document } from '../document/document.ts'
import { checkFileSize } from '../formats/limits.ts'
import type { PatternFormat } from '../formats/patterns/offered.ts'
import type { ReadOptions } from '../formats/read.ts'
import type { RuleFiles } from '../formats/rules/find.ts'
import type { Link } from '../formats/saved/link-reader.ts'
import { needsFiles, readLink } from '../formats/saved/link.ts'
import type { Codec } from '../storage/saving.ts'
import type { Tasks } from './tasks.ts'

/** Cells up to this size are packed in a millisecond or two, which is not worth loading a worker for. */
const MAX_INLINE_BYTES = 2 ** 18

type ReadFile = () => string | Promise<Uint8Array>

export interface Reading extends Omit<ReadOptions, 'ruleFiles'> {
  /** Gives a rule table that came with this file, which goes before any other. */
  readonly tableBeside?: (name: string) => ReturnType<ReadFile> | undefined
}

/** Reading and writing files in a worker. What the user is waiting for is a job that they can cancel. */
export class Files implements Codec {
  /** The user's rule files, and those that came in a zip of patterns, by the rule's name in lower case. */
  private readonly tables = { own: new Map<string, ReadFile>(), archived: new Map<string, ReadFile>() }

  constructor(private readonly tasks: Tasks) {}

  async read(data: string | Uint8Array, { tableBeside, ...options }: Reading = {}): Promise<Document> {
    checkFileSize(data?.length ?? 0)
    return this.tasks.runAsJob('Opening', (worker) =>
      worker.readDocument(data, this.ruleFiles(tableBeside), { opensRules: true, ...options }),
    )
  }

  /** Cells and rule tables take a worker, since a short link can unpack to a great deal. `current` is the rule on the board. */
  async readLink(fragment: string, current?: Rule): Promise<Link> {
    if (!needsFiles(fragment)) return readLink(fragment)
    return this.tasks.runAsJob('Opening the link', (worker) =>
      worker.readLink(
        fragment,
        this.ruleFiles((name) => (current?.name === name ? sourceOf(current) : undefined)),
      ),
    )
  }

  /** Makes a rule table known by its name. One that is `archived` with patterns of its own gives way to any other of that name. */
  addTable(name: string, read: ReadFile, source: 'own' | 'archived' = 'own'): void {
    this.tables[source].set(name.toLowerCase(), read)
  }

  /** Options with the rule that they name, if they name one. */
  async withNamedRule(options: SoupChoice): Promise<SoupChoice> {
    if (options.named || !needsLookup(options)) return options
    return this.tasks.runAsJob('Reading the rule', (worker) =>
      worker.withNamedRuleFrom(this.ruleFiles(), options),
    )
  }

  /** Reads a file that nobody is waiting for. */
  preview(data: Uint8Array, { tableBeside, ...options }: Reading, signal?: AbortSignal): Promise<Document> {
    return this.tasks.run((worker) => worker.readDocument(data, this.ruleFiles(tableBeside), options), signal)
  }

  write(pattern: Pattern, format: PatternFormat): Promise<Uint8Array> {
    return this.tasks.runAsJob('Saving', (worker) => worker.writePattern(pattern, format))
  }

  async encode(doc: Document): Promise<Uint8Array> {
    if (cellBytesIn(doc) > MAX_INLINE_BYTES) return this.tasks.run((worker) => worker.encodeDocument(doc))
    return (await import('../formats/saved/board-writer.ts')).encodeDocument(doc)
  }

  decode(bytes: Uint8Array): Promise<Document> {
    return this.read(bytes)
  }

  private ruleFiles(tableBeside?: Reading['tableBeside']): RuleFiles {
    const { own, archived } = this.tables
    return proxy(
      async (name, isBuiltIn) =>
        tableBeside?.(name) ??
        (own.get(name.toLowerCase()) ?? (isBuiltIn ? undefined : archived.get(name.toLowerCase())))?.(),
    )
  }
}
