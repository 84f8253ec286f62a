// The options that describe a board, shared by every command.
import type { Command } from 'commander'
import { EDGES } from '../core/grid.ts'
import { needsLookup } from '../core/rule.ts'
import {
  DEFAULT_SOUP,
  parseSetting,
  type SoupChoice,
  type SoupSettings,
  withOptions,
} from '../core/settings.ts'
import { SYMMETRIES } from '../core/soup.ts'
import { ruleFilesFor } from './rule-files.ts'

const { width, height, density, seed, rule, edges } = DEFAULT_SOUP

const BOARD_OPTIONS = {
  size: ['<WxH>', `the board's size in cells (default: ${width}x${height})`],
  density: ['<P>', `the soup's share of live cells, as 0.375 or 37.5% (default: ${density})`],
  seed: ['<S>', `any text; the same seed gives the same soup as on the page (default: ${seed})`],
  rule: [
    '<R>',
    `a rule's name or notation, such as HighLife or B36/S23 (default: the file's, or ${rule.name})`,
  ],
  rules: ['<DIR>', 'a folder of .rule files, for rule tables that are not beside the file'],
  lenient: ['', 'open what there is of a file that is known to be incomplete'],
  edges: ['<E>', `${EDGES.join(', ')} (default: the file's, or ${edges})`],
  patch: ['<N>', 'fill only a central square of this side with soup'],
  symmetry: ['<S>', `the soup's symmetry: ${SYMMETRIES.join(', ')}`],
} as const

export type BoardOptionName = keyof typeof BOARD_OPTIONS

/** The options as they were typed. */
export type BoardOptions = Partial<Record<Exclude<BoardOptionName, 'lenient'>, string>> & {
  lenient?: boolean
  /** Only `run` has it. */
  sparks?: string
}

/** Adds the named board options to a command, or all of them. */
export function addBoardOptions(
  command: Command,
  names = Object.keys(BOARD_OPTIONS) as readonly BoardOptionName[],
): Command {
  for (const name of names)
    command.option(`--${name} ${BOARD_OPTIONS[name][0]}`.trim(), BOARD_OPTIONS[name][1])
  return command
}

/** The options under the names that the settings schema knows, with their rule's table. It takes each value as text too. */
export async function choiceFrom(options: BoardOptions, file?: string): Promise<SoupChoice> {
  const size = options.size === undefined ? {} : parseSetting('size', options.size)
  const choice = { ...options, ...size } as SoupChoice
  if (!needsLookup(choice)) return choice
  const { withNamedRuleFrom } = await import('../formats/rules/find.ts')
  return withNamedRuleFrom(await ruleFilesFor(options.rules, file), choice)
}

export async function settingsFrom(options: BoardOptions): Promise<SoupSettings> {
  return withOptions(DEFAULT_SOUP, await choiceFrom(options))
}
