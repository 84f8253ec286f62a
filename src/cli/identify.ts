import type { Command } from 'commander'
import { factsOf, headlineOf } from '../analysis/identity/identity.ts'
import { patternOf } from '../document/document.ts'
import { addBoardOptions, type BoardOptions } from './board-options.ts'
import { openBoard } from './open-board.ts'
import { withProgress } from './progress.ts'
import { table } from './table.ts'
import { print, toJson } from './terminal.ts'

const EXAMPLES = `
Examples:
  simmer identify loafer.rle
  echo xq4_153 | simmer identify - --json`

export function addIdentifyCommand(program: Command): void {
  const command = program
    .command('identify')
    .description('Say what a pattern is: its kind, period, speed or lifespan.')
    .argument('<FILE>', 'a pattern file; - for standard input')
  addBoardOptions(command, ['rule', 'rules', 'lenient', 'edges'])
    .option('--json', 'print the result as JSON')
    .addHelpText('after', EXAMPLES)
    .action(identify)
}

async function identify(file: string, options: BoardOptions & { json?: boolean }): Promise<void> {
  const doc = await openBoard(file, options)
  const { identifyPattern } = await import('../api/identify.ts')
  const identity = await withProgress('Step', (report) =>
    identifyPattern(patternOf(doc)!, (share) => report(Math.floor(100 * share), 100)),
  )
  const facts = [...factsOf(identity), ...(identity.catagolue ? [['Catagolue', identity.catagolue]] : [])]
  print(
    options.json
      ? toJson({ ...identity, warnings: doc.warnings })
      : [headlineOf(identity), ...(facts.length > 0 ? [table(facts, 0)] : [])].join('\n'),
  )
}
