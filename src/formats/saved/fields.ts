// The fields of a document besides its cells, each as text. Links, saved boards, PNGs and `mount` all go by this table,
// so a new one needs only a row here. docs/formats.md lists them.
import type { EngineKind } from '../../core/engine.ts'
import type { Place } from '../../core/rect.ts'
import { type Following, parseSetting, type SettingName, type SettingValue } from '../../core/settings.ts'
import { checked } from '../../document/commands.ts'
import type { Description, Document, Presentation } from '../../document/document.ts'
import { firstGeneration, type Twin } from '../../document/timeline.ts'
import { cleanNote } from '../files/text.ts'
import { MAX_COMMENTS } from '../limits.ts'
import { parseView, spellView } from './view-text.ts'

/** A twin with no generation begins at the start. Notes, like edits, are no text, and are a part of a saved board. */
export interface Fields extends Omit<Description, 'notes'>, Presentation {
  readonly generation?: bigint
  readonly twin?: Place & Partial<Twin>
}

/** How a link says that the page should behave. These are no part of a document. */
export interface Modes {
  readonly paused?: boolean
  readonly engine?: EngineKind
  readonly follow?: Following
  readonly watch?: boolean
  /** Watch mode changes the rule and the look with each soup. */
  readonly tour?: boolean
  readonly controls?: boolean
  /** The id of the document in this browser's store. */
  readonly board?: string
}

interface Field<T> {
  /** Takes text, or a value of the field's own type. It throws an `InputError` that says what would work. */
  read(value: unknown): T
  /** By default the value as a string, and a boolean as 1 or 0. */
  write?(value: T): string | undefined
  /** It may be long, so a link has it among its packed data. */
  readonly isPacked?: boolean
}

export type Table<Values> = { [Name in keyof Values]-?: Field<NonNullable<Values[Name]>> }

const setting = <Name extends SettingName>(name: Name): Field<SettingValue<Name>> => ({
  read: (value) => parseSetting(name, value),
})
const line: Field<string> = { read: (value) => cleanNote(String(value)) }

export const FIELDS: Table<Fields> = {
  name: line,
  author: { ...line, isPacked: true },
  comments: {
    read: (value) => String(value).split('\n', MAX_COMMENTS).map(cleanNote),
    write: (lines) => (lines.length > 0 ? lines.join('\n') : undefined),
    isPacked: true,
  },
  speed: { ...setting('speed'), write: (speed) => (speed === Infinity ? 'max' : String(speed)) },
  generation: {
    ...setting('generation'),
    write: (generation) => (generation ? String(generation) : undefined),
  },
  twin: { read: parseTwin, write: ({ x, y, generation }) => [x, y, generation ?? []].flat().join() },
  palette: setting('palette'),
  look: setting('look'),
  trail: setting('trail'),
  glow: setting('glow'),
  colours: setting('colours'),
  tile: setting('tile'),
  view: { read: parseView, write: spellView },
}

export const MODES: Table<Modes> = {
  paused: setting('paused'),
  engine: setting('engine'),
  follow: setting('follow'),
  watch: setting('watch'),
  tour: setting('tour'),
  controls: setting('controls'),
  board: line,
}

/** Those of a table's fields that are among some values, checked. */
export function readFields<Values>(table: Table<Values>, values: Record<string, unknown>): Values {
  const rows = Object.entries<Field<unknown>>(table).filter(([name]) => values[name] !== undefined)
  return Object.fromEntries(rows.map(([name, field]) => [name, field.read(values[name])])) as Values
}

/** The fields that are set, as text. Given `isPacked`, only those that are or are not. */
export function writeFields<Values>(
  table: Table<Values>,
  values: NoInfer<Values>,
  isPacked?: boolean,
): Record<string, string> {
  const texts = Object.entries<Field<unknown>>(table).flatMap(([name, field]) => {
    const value = values[name as keyof Values]
    if (value === undefined || (isPacked !== undefined && isPacked !== (field.isPacked ?? false))) return []
    const text = field.write ? field.write(value) : String(typeof value === 'boolean' ? Number(value) : value)
    return text === undefined ? [] : [[name, text]]
  })
  return Object.fromEntries(texts)
}

export function withFields(doc: Document, { twin, ...fields }: Fields): Document {
  return checked({ ...doc, ...fields, ...(twin && { twin: { generation: firstGeneration(doc), ...twin } }) })
}

function parseTwin(value: unknown): NonNullable<Fields['twin']> {
  const [, cell, generation] = /^([^,]*,?[^,]*)(?:,(.*))?$/s.exec(String(value))!
  return {
    ...parseSetting('twin', cell),
    ...(generation && { generation: parseSetting('generation', generation) }),
  }
}
