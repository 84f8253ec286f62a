// The front door: opens whatever people drop, pick or paste.
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js'
import { NO_CELLS } from '../core/cells.ts'
import { InputError } from '../core/errors.ts'
import type { Pattern } from '../core/pattern.ts'
import { parseRule, type Rule } from '../core/rule.ts'
import type { Scene } from '../core/scene.ts'
import { DEFAULT_SOUP, withOptions } from '../core/settings.ts'
import { readLink, startOfLink } from './saved/link.ts'
import { inflate } from './files/compression.ts'
import { checkFileSize, MAX_FILE_BYTES } from './limits.ts'
import { readSoupAddress } from './patterns/hash-soup.ts'
import { parsePattern } from './patterns/parse.ts'
import { FORMAT_MARK } from './patterns/paste.ts'
import { builtInTable } from './rules/built-in.ts'
import { type RuleFiles, withRuleFiles } from './rules/find.ts'
import { parseRuleFile } from './rules/rule-file.ts'
import { sceneInPng } from './images/png.ts'
import { decodeScene, isScene } from './saved/scene.ts'
import { type FileKind, fileKind } from './files/file-kind.ts'

/** An address, or only its fragment, that has one of the parameters which give a board. */
const SIMMER_LINK = /^\s*<?(?:https?:\/\/[^\s#]*)?#(?=(?:\S*&)?(?:size|seed|cells|hashsoup)=)([^\s>]+)>?\s*$/

const OTHER_ARCHIVE = 'an archive that Simmer cannot unpack. Unpack it and open a pattern from inside'

/** What people open by mistake. */
const NOT_PATTERNS: Record<Exclude<FileKind, 'png'>, string> = {
  image: 'an image, not a pattern. The only images that hold a board are the PNGs that Simmer saves',
  pdf: 'a PDF document, not a pattern',
  zip: 'a zip archive, not a pattern. Unpack it and open a pattern from inside',
  archive: OTHER_ARCHIVE,
  gzip: OTHER_ARCHIVE,
}

export interface ReadOptions {
  /** The most that gzip may unpack a file to. */
  readonly maxBytes?: number
  readonly ruleFiles?: RuleFiles
  /** Keeps the marks and walls of a History pattern. */
  readonly keepsHistory?: boolean
  /** Reads a rule file as an empty board under its rule. Otherwise one is refused. */
  readonly opensRules?: boolean
}

/** Reads a pattern file in any format, gzipped or not, or the cells that a Simmer PNG carries. */
export async function readPattern(data: string | Uint8Array, options?: ReadOptions): Promise<Pattern> {
  const { pattern } = await readScene(data, options)
  if (!pattern) throw new InputError('This file holds the seed of a soup, not its cells.')
  return pattern
}

/** Reads a pattern file, a Simmer PNG, a saved board or a link. */
export async function readScene(data: string | Uint8Array, options: ReadOptions = {}): Promise<Scene> {
  const { maxBytes = MAX_FILE_BYTES } = options
  if (typeof data === 'string') return readText(data, options)
  if (!ArrayBuffer.isView(data)) throw new InputError('A file must be given as a string or a Uint8Array.')
  checkFileSize(data.length)
  let bytes = data
  // A server may gzip a file that was gzipped already.
  for (let layer = 0; layer < 2 && fileKind(bytes) === 'gzip'; layer++)
    bytes = inflate(bytes, maxBytes, 'The gzip data')
  const kind = fileKind(bytes)
  if (kind === 'png') return decodeScene(sceneInPng(bytes))
  if (kind) throw new InputError(`This is ${NOT_PATTERNS[kind]}.`)
  return isScene(bytes) ? decodeScene(bytes) : readText(legacyHookDecode(bytes), options)
}

async function readText(text: string, { ruleFiles, keepsHistory, opensRules }: ReadOptions): Promise<Scene> {
  const fragment = SIMMER_LINK.exec(text)?.[1]
  if (fragment) return readPastedLink(fragment, ruleFiles)
  const pattern =
    opensRules && isRuleFile(text)
      ? { rule: ruleIn(text), grid: null, cells: NO_CELLS, generation: 0n }
      : (readSoupAddress(text) ??
        (await withRuleFiles(ruleFiles, (findTable) => parsePattern(text, { findTable, keepsHistory }))))
  return { generation: pattern.generation, pattern }
}

/** A rule file may quote a pattern in its notes. But one that comes after the table is what the user has pasted. */
function isRuleFile(text: string): boolean {
  return /^\s*@RULE\b/.test(text) && !FORMAT_MARK.test(text.slice(text.search(/^\s*@(TABLE|TREE)/m)))
}

/** A built-in rule keeps its name, even against a file. */
function ruleIn(text: string): Rule {
  const table = parseRuleFile(text)
  return parseRule(table.name, (name) => builtInTable(name) ?? table)
}

async function readPastedLink(fragment: string, ruleFiles?: RuleFiles): Promise<Scene> {
  const link = await readLink(fragment, ruleFiles)
  if (!link.pattern && /&board=/.test(fragment))
    throw new InputError(
      'This address names a drawing that is kept in one browser. Use “Copy link” there to share it.',
    )
  const start = startOfLink(link, withOptions(DEFAULT_SOUP, link.soup))
  const { viewpoint, palette, styling, generation = start.generation } = link
  return { ...start, generation, viewpoint, palette, styling }
}
