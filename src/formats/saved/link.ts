// Links: see docs/formats.md. The page needs this file for its first frame, so what a link has packed loads on demand.
import { InputError, quote } from '../../core/errors.ts'
import { needsLookup, type Rule, sourceOf } from '../../core/rule.ts'
import {
  DEFAULT_SOUP,
  parseSetting,
  soupOptions,
  type SoupSettings,
  withOptions,
} from '../../core/settings.ts'
import { DEFAULT_PALETTE } from '../../core/style.ts'
import { checkEdits } from '../../document/commands.ts'
import { cellBytesIn, type Document, patternDocument, soupDocument } from '../../document/document.ts'
import type { RuleFiles } from '../rules/find.ts'
import { type Fields, FIELDS, type Modes, MODES, readFields, withFields, writeFields } from './fields.ts'
import type { Link } from './link-reader.ts'

const LINK_VERSION = 2
const MAX_PACKED_CELL_BYTES = 2 ** 22
const SOUP_PARAMETERS = ['density', 'seed', 'rule', 'edges', 'patch', 'symmetry', 'sparks'] as const
const PACKED_PARAMETERS = ['cells', 'hashsoup', 'table', 'data']
const PARAMETERS = [
  'v',
  'size',
  ...SOUP_PARAMETERS,
  ...PACKED_PARAMETERS,
  ...Object.keys({ ...FIELDS, ...MODES }),
]

/** Reads a URL's fragment, with or without its `#`. */
export async function readLink(fragment: string, ruleFiles?: RuleFiles): Promise<Link> {
  const values = splitParameters(fragment)
  const { v: version = '1', size } = values
  if (!/^[1-9]\d*$/.test(version)) throw new InputError(`The link's version ${quote(version)} is not valid.`)
  if (Number(version) > LINK_VERSION)
    throw new InputError('This link was made by a newer version of Simmer. Update Simmer to open it.')
  const given = SOUP_PARAMETERS.filter((name) => name in values).map((name) => [
    name,
    parseSetting(name, values[name]),
  ])
  const unknown = Object.keys(values).filter((name) => !PARAMETERS.includes(name))
  let link: Link = {
    soup: { ...(size && parseSetting('size', size)), ...Object.fromEntries(given) },
    fields: readFields(FIELDS, values),
    modes: readFields(MODES, values),
    warnings: unknown
      .slice(0, 3)
      .map((name) => `The link’s parameter ${quote(name)} is unknown, and was ignored.`),
  }
  if (needsFiles(fragment))
    link = await (await import('./link-reader.ts')).unpackLink(link, values, ruleFiles)
  // Throws if the rule is unknown or the options do not fit together.
  withOptions(DEFAULT_SOUP, link.soup)
  return link
}

export function hasBoard({ soup, pattern }: Link): boolean {
  return pattern !== undefined || Object.keys(soup).length > 0
}

/** What a link leaves out takes its default, so that it means the same everywhere. */
export function linkedDocument(
  { soup, pattern, edits = [], notes, fields, warnings }: Link,
  defaults = DEFAULT_SOUP,
): Document {
  const start = pattern ? patternDocument(pattern) : soupDocument(withOptions(defaults, soup))
  return withFields(
    checkEdits({ ...start, edits, notes: notes ?? start.notes, warnings, palette: DEFAULT_PALETTE }),
    fields,
  )
}

/** Whether a link has something packed, a rule to look up, or a MAP rule that may need migrating. */
export function needsFiles(fragment: string): boolean {
  const values = splitParameters(fragment)
  return (
    PACKED_PARAMETERS.some((name) => name in values) || needsLookup(values) || /^map/i.test(values.rule ?? '')
  )
}

/** A link's valid modes, whatever else is wrong with it. */
export function modesIn(fragment: string): Modes {
  const modes = Object.entries(splitParameters(fragment)).map(([name, value]) => {
    try {
      return readFields(MODES, { [name]: value })
    } catch {
      return {}
    }
  })
  return Object.assign({}, ...modes)
}

type Parameters = Record<string, string | number | undefined>

/** A fragment, without `#`, from the parameters that give its board. */
export function writeLink(board: Parameters, extras: Fields & Modes = {}, packed?: Parameters): string {
  const { palette, paused, watch, tour } = extras
  const fields = writeFields(
    FIELDS,
    { ...extras, palette: palette === DEFAULT_PALETTE ? undefined : palette },
    false,
  )
  const modes = writeFields(MODES, {
    ...extras,
    paused: paused || undefined,
    watch: watch || undefined,
    tour: tour || undefined,
  })
  return Object.entries({ ...board, ...fields, ...modes, ...packed, v: LINK_VERSION })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      // A lone surrogate cannot be escaped, and seeds a soup as U+FFFD does.
      const escaped = encodeURIComponent(String(value).replace(/\p{Cs}/gu, '\ufffd'))
      return `${name}=${escaped.replace(/%2F|%3A|%2C/g, decodeURIComponent)}`
    })
    .join('&')
}

export function soupLink(settings: SoupSettings, extras?: Fields & Modes, packed?: Parameters): string {
  const { width, height, patch, symmetry, sparks, ...rest } = soupOptions(settings)
  return writeLink(
    {
      size: `${width}x${height}`,
      ...rest,
      patch: patch || undefined,
      symmetry: symmetry === 'none' ? undefined : symmetry,
      sparks: sparks || undefined,
    },
    extras,
    packed,
  )
}

/** `packed` is from `packLink`, unless the document `needsNoPacking`. */
export function documentLink(doc: Document, extras?: Fields & Modes, packed?: Parameters): string {
  const { soup } = doc.origin
  return soup ? soupLink(soup, { ...doc, ...extras }, packed) : writeLink({}, { ...doc, ...extras }, packed)
}

/** The parameters that decide a link's cells, as text that is equal for equal ones. */
export function boardParameters(fragment: string): string {
  const isPlain = (name: string): boolean =>
    name !== 'twin' && (name in FIELDS || name in MODES || name === 'v' || !PARAMETERS.includes(name))
  return String(Object.entries(splitParameters(fragment)).filter(([name]) => !isPlain(name)))
}

/** The fragment that opens one of apgsearch's soups. */
export function hashSoupLink(id: string, rule: Rule, extras?: Fields & Modes): string {
  return writeLink({ hashsoup: id, rule: rule.name }, extras)
}

/** false if a document is so large that packing it is not worth trying. */
export function mayFitLink(doc: Document): boolean {
  return cellBytesIn({ ...doc, checkpoint: undefined }) <= MAX_PACKED_CELL_BYTES
}

/** Whether a document's plain parameters give all of it. */
export function needsNoPacking(doc: Document): boolean {
  const { soup } = doc.origin
  return (
    soup !== undefined &&
    !sourceOf(soup.rule) &&
    !doc.notes &&
    doc.edits.length + Object.keys(writeFields(FIELDS, doc, true)).length === 0
  )
}

/** Unlike `URLSearchParams`, this keeps the `+` of a rule. Only in a seed or a name does it stand for a space. */
function splitParameters(fragment: string): Record<string, string> {
  const pairs = fragment
    .replace(/^#?\??/, '')
    .split(/&(?:amp;)?/)
    .flatMap((parameter) => {
      const [key, ...rest] = parameter.split('=')
      const name = key.trim().toLowerCase()
      const value = unescapeValue(
        /^(seed|name)$/.test(name) ? rest.join('=').replaceAll('+', ' ') : rest.join('='),
      )
      return value !== '' || name === 'seed' || name === 'paused' ? [[name, value]] : []
    })
  return Object.fromEntries(pairs)
}

/** A `%` that starts no escape, as in `37.5%`, stands for itself. */
function unescapeValue(value: string): string {
  return value.replace(/(?:%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes)
    } catch {
      return escapes
    }
  })
}
