// Reads Golly's .rule files.
import { CapacityError, InputError, prefaced, quote } from '../../core/errors.ts'
import { blend, type Colour } from '../../core/palettes.ts'
import { tableRule } from '../../core/rules/decision-tree.ts'
import type { TableRule } from '../../core/rules/table.ts'
import { linesOf } from '../files/text.ts'
import { formatMib, MAX_RULE_FILE_BYTES } from '../limits.ts'
import type { RuleLine } from './section.ts'
import { readTable } from './table-section.ts'
import { readTree } from './tree-section.ts'

/** The line that starts a rule file, and the rule's name. */
export const RULE_HEADING = /^[^\S\r\n]*@RULE\b[^\S\r\n]*(\S*)/m

/** Golly's colours for a rule that gives none: dark grey, and then red to yellow. */
const [GROUND, FIRST, LAST]: Colour[] = [
  [48, 48, 48],
  [255, 0, 0],
  [255, 255, 0],
]

/** `firstLine` is the number of the text's first line, for one that is the end of a longer file. */
export function parseRuleFile(text: string, firstLine = 1): TableRule {
  if (text.length > MAX_RULE_FILE_BYTES)
    throw new CapacityError(`The rule file is larger than the limit of ${formatMib(MAX_RULE_FILE_BYTES)}.`)
  const name = RULE_HEADING.exec(text)?.[1] ?? ''
  if (!/^[^\p{C}:,;#]{1,200}$/u.test(name))
    throw new InputError('A rule file starts with @RULE and a name, as in "@RULE WireWorld".')
  try {
    const sections = sectionsOf(text, firstLine)
    const [heading, ...lines] =
      [...sections.values()].find(([{ text: title }]) => title === '@TABLE' || title === '@TREE') ?? []
    if (!heading) throw new InputError('It has neither a @TABLE nor a @TREE.')
    const behaviour = (heading.text === '@TABLE' ? readTable : readTree)(heading, lines)
    const colours = sections.get('@COLORS') ?? []
    const kept = [heading, ...lines, ...colours].map((line) => line.text)
    return tableRule({
      name,
      ...behaviour,
      colours: readColours(colours.slice(1), behaviour.states),
      source: `@RULE ${name}\n${kept.join('\n')}\n`,
    })
  } catch (error) {
    throw prefaced(`The rule table ${quote(name)} cannot be used.`, error)
  }
}

/** Each section's lines, from its heading on. Of two with one heading, the first counts. */
function sectionsOf(text: string, firstLine: number): Map<string, RuleLine[]> {
  const sections = new Map<string, RuleLine[]>()
  let section: RuleLine[] = []
  let number = firstLine
  for (const line of linesOf(text)) {
    const heading = /^@[A-Z]+\b/.exec(line.text)?.[0]
    if (heading) section = []
    if (heading && !sections.has(heading)) sections.set(heading, section)
    const content = heading ?? line.text.split('#', 1)[0].trim().replace(/;$/, '').trimEnd()
    if (content) section.push({ text: content, number })
    number++
  }
  return sections
}

/** A line is a state and its colour, or the two ends of a gradient. Golly passes over any other, and any words after. */
function readColours(lines: readonly RuleLine[], states: number): Colour[] | undefined {
  if (states === 2 && lines.length === 0) return undefined
  const gradient = (from: Colour, to: Colour): Colour[] =>
    Array.from({ length: states - 1 }, (_, i) => blend(from, to, i / Math.max(1, states - 2)))
  let colours = [GROUND, ...gradient(FIRST, LAST)]
  for (const line of lines) {
    const numbers = /^\d+(\s+\d+){3}((\s+\d+){2})?/.exec(line.text)?.[0].split(/\s+/).map(Number)
    const colourAt = (i: number): Colour => {
      const [red, green, blue] = numbers!.slice(i).map((channel) => Math.min(255, channel))
      return [red, green, blue]
    }
    if (numbers?.length === 6) colours = [colours[0], ...gradient(colourAt(0), colourAt(3))]
    else if (numbers && numbers[0] < states) colours[numbers[0]] = colourAt(1)
  }
  return colours
}
