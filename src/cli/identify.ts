import type { Command } from 'commander'
import { factsOf, headlineOf } from '../analysis/identity/identity.ts'
import { snapshotOf } from '../core/engine.ts'
import { addBoardOptions, type BoardOptions } from './board-options.ts'
import { openBoard, warningsOf } from './open-board.ts'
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
  const board = await openBoard(file, options)
  const { world, start } = board
  const { identifyPattern } = await import('../api/identify.ts')
  const identity = await withProgress('Step', (report) =>
    identifyPattern({ ...world, ...snapshotOf(start) }, (share) => report(Math.floor(100 * share), 100)),
  )
  const facts = [...factsOf(identity), ...(identity.catagolue ? [['Catagolue', identity.catagolue]] : [])]
  print(
    options.json
      ? toJson({ ...identity, ...warningsOf(board) })
      : [headlineOf(identity), ...(facts.length > 0 ? [table(facts, 0)] : [])].join('\n'),
  )
}
