// The front door: opens whatever people drop, pick or paste.
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js'
import { NO_CELLS } from '../core/cells.ts'
import { InputError } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import type { Pattern } from '../core/pattern.ts'
import { type Document, patternDocument } from '../document/document.ts'
import type { Bytes } from './files/bytes.ts'
import { unpacked } from './files/compression.ts'
import { type FileKind, fileKind } from './files/file-kind.ts'
import { ruleNameIn } from './files/file-name.ts'
import { boardInPng } from './images/png.ts'
import { checkFileSize, MAX_FILE_BYTES } from './limits.ts'
import { readSoupAddress } from './patterns/hash-soup.ts'
import { parsePattern } from './patterns/parse.ts'
import { FORMAT_MARK } from './patterns/paste.ts'
import { type RuleFiles, ruleIn, withRuleFiles } from './rules/find.ts'
import { decodeDocument, isSavedBoard } from './saved/board-reader.ts'
import { linkedDocument, readLink } from './saved/link.ts'

/** An address, or only its fragment, that has one of the parameters which give a board. */
const SIMMER_LINK =
  /^\s*<?(?:https?:\/\/[^\s#]*)?#(?=(?:\S*&)?(?:size|seed|cells|hashsoup|board)=)([^\s>]+)>?\s*$/

const OTHER_ARCHIVE = 'an archive that Simmer cannot unpack. Unpack it and open a pattern from inside'

/** What people open by mistake. */
const NOT_PATTERNS: Record<Exclude<FileKind, 'png' | 'zip'>, string> = {
  image: 'an image, not a pattern. The only images that hold a board are the PNGs that Simmer saves',
  pdf: 'a PDF document, not a pattern',

  archive: OTHER_ARCHIVE,
  gzip: OTHER_ARCHIVE,
}

export interface ReadOptions {
  /** The most that gzip may unpack a file to. */
  readonly maxBytes?: number
  readonly ruleFiles?: RuleFiles
  /** Opens what there is of a file that is known to be incomplete. Otherwise that is an `IncompleteError`. */
  readonly lenient?: boolean
  /** Reads a rule file as an empty board under its rule. Otherwise one is refused. */
  readonly opensRules?: boolean
}

/** Reads a pattern file, a zip that holds one, a Simmer PNG, a saved board or a link. */
export async function readDocument(data: string | Uint8Array, options: ReadOptions = {}): Promise<Document> {
  const { maxBytes = MAX_FILE_BYTES } = options
  if (typeof data === 'string') return readText(data, options)
  if (!ArrayBuffer.isView(data)) throw new InputError('A file must be given as a string or a Uint8Array.')
  checkFileSize(data.length)
  const bytes = unpacked(data, maxBytes)
  const kind = fileKind(bytes)
  if (kind === 'png') return decodeDocument(boardInPng(bytes))
  if (kind === 'zip') return readZip(bytes, options)
  if (kind) throw new InputError(`This is ${NOT_PATTERNS[kind]}.`)
  return isSavedBoard(bytes) ? decodeDocument(bytes) : readText(legacyHookDecode(bytes), options)
}

async function readZip(bytes: Uint8Array, options: ReadOptions): Promise<Document> {
  const { listZip, tableBeside } = await import('./files/archive.ts')
  const patterns = (await listZip(new Blob([bytes as Bytes]))).filter(({ path }) => !ruleNameIn(path))
  if (patterns.length !== 1) {
    const advice = patterns.length > 1 ? '. Unpack it and open one, or drop it on the page' : ''
    throw new InputError(`This zip archive holds ${formatCount(patterns.length)} patterns${advice}.`)
  }
  const [entry] = patterns
  const file = unpacked(await entry.read(), options.maxBytes ?? MAX_FILE_BYTES)
  if (fileKind(file) === 'zip')
    throw new InputError('The zip archive inside this one is damaged, or holds too many more.')
  const ruleFiles: RuleFiles = async (name, isBuiltIn) =>
    tableBeside(entry, name) ?? options.ruleFiles?.(name, isBuiltIn)
  return readDocument(file, { ...options, ruleFiles })
}

async function readText(text: string, { ruleFiles, lenient, opensRules }: ReadOptions): Promise<Document> {
  const fragment = SIMMER_LINK.exec(text)?.[1]
  if (fragment) return readPastedLink(fragment, ruleFiles)
  const pattern: Pattern =
    opensRules && isRuleFile(text)
      ? { rule: ruleIn(text), grid: null, cells: NO_CELLS, generation: 0n }
      : (readSoupAddress(text) ??
        (await withRuleFiles(ruleFiles, (findRule) => parsePattern(text, { findRule, lenient }))))
  const { camera, speed } = pattern.notes ?? {}
  return {
    ...patternDocument(pattern),
    ...(camera && { view: { ...camera, fractionX: 0, fractionY: 0 } }),
    ...(speed && { speed }),
  }
}

/** A rule file may quote a pattern in its notes. But one that comes after the table is what the user has pasted. */
function isRuleFile(text: string): boolean {
  return /^\s*@RULE\b/.test(text) && !FORMAT_MARK.test(text.slice(text.search(/^\s*@(TABLE|TREE)/m)))
}

async function readPastedLink(fragment: string, ruleFiles?: RuleFiles): Promise<Document> {
  const link = await readLink(fragment, ruleFiles)
  // An address of version 1 also has the parameters of a soup, which is not that drawing.
  if (link.modes.board && !link.pattern && !link.edits)
    throw new InputError(
      'This address names a drawing that is kept in one browser. Use “Copy link” there to share it.',
    )
  return linkedDocument(link)
}
