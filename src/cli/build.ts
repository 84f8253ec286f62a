import type { Command } from 'commander'
import { measure } from '../core/cells.ts'
import { InputError, quote } from '../core/errors.ts'
import { formatCount } from '../core/numbers.ts'
import { patternDocument } from '../document/document.ts'
import { withEngine } from '../engines/catalogue.ts'
import { boardOf } from '../engines/replay.ts'
import type { MachineSpec } from '../machines/build.ts'
import { addBoardOptions, type BoardOptions } from './board-options.ts'
import { prepareOutput } from './files.ts'
import { openBoard } from './open-board.ts'
import { table } from './table.ts'
import { print, toJson } from './terminal.ts'

interface BuildOptions extends BoardOptions {
  out: string
  json?: boolean
  set?: string
  tape?: string
  head?: string
}

const EXAMPLES = `
Examples:
  simmer build logic 'sum = a xor b; carry = a and b' --set a=1 --out adder.rle
  simmer build turing 1RB1LB_1LA1RZ --tape 000000 --head 3 --out beaver.mc --json
  simmer build meta glider.rle --out glider-of-metapixels.mc`

export function addBuildCommand(program: Command): void {
  const parent = program
    .command('build')
    .description('Build a computer out of Life.')
    .addHelpText('after', EXAMPLES)
  const add = (
    command: Command,
    specFrom: (argument: string, options: BuildOptions) => MachineSpec | Promise<MachineSpec>,
  ): Command =>
    command
      .requiredOption('--out <FILE>', 'save as .rle, .cells or .mc (each also with .gz), .png or .gif')
      .option('--json', 'print where and when to read the machine, as JSON')
      .action(async (argument: string, options: BuildOptions) =>
        build(await specFrom(argument, options), options),
      )
  add(
    parent
      .command('logic')
      .description('A circuit that works out a formula.')
      .argument('<FORMULA>', 'statements such as "x = a and not b", parted by ; or new lines')
      .option('--set <INPUTS>', 'the inputs that are on, as a=1,b=0 (default: none)'),
    (formula, { set }) => ({ kind: 'logic', formula, settings: parseSettings(set ?? '') }),
  )
  add(
    parent
      .command('turing')
      .description('A Turing machine with up to five states.')
      // A table may begin with ---.
      .allowUnknownOption()
      .argument('<TABLE>', 'in bbchallenge.org’s format, such as 1RB1LB_1LA1RZ')
      .option('--tape <CELLS>', 'up to 32 cells, each 0 or 1 (default: 00000000)')
      .option('--head <N>', 'the cell that the head starts on, counted from 0 (default: the middle)'),
    (text, { tape, head }) => ({ kind: 'turing', table: text, tape, head }),
  )
  add(
    addBoardOptions(
      parent
        .command('meta')
        .description('A board in which each cell is a machine that follows its rule.')
        .argument('[FILE]', 'a pattern file; - for standard input; none for a soup'),
    ),
    async (file, options) => ({ kind: 'meta', pattern: await boardOf(await openBoard(file, options)) }),
  )
}

function parseSettings(text: string): Map<string, boolean> {
  const settings = text.split(',').filter((each) => each.trim())
  return new Map(
    settings.map((each) => {
      const [, name, value] = /^\s*([^=\s]+)\s*=\s*([01])\s*$/.exec(each) ?? []
      if (!name) throw new InputError(`--set has ${quote(each)}, where it needs a name with =0 or =1.`)
      return [name, value === '1']
    }),
  )
}

async function build(spec: MachineSpec, { out, json }: BuildOptions): Promise<void> {
  const [{ recorderFor }, { buildMachine }] = await Promise.all([
    import('./recorders.ts'),
    import('../machines/build.ts'),
  ])
  const [record, save] = [recorderFor(out, {}, 0n), await prepareOutput(out)]
  const { pattern, facts } = buildMachine(spec)
  await withEngine(pattern, async (engine) => {
    await engine.load(pattern)
    await save(await record({ document: patternDocument(pattern), engine, from: 0n, to: 0n }))
  })
  const { population, bounds } = measure(pattern.cells)
  const rows = [
    ['Population', formatCount(population)],
    ['Size', `${formatCount(bounds!.width)}×${formatCount(bounds!.height)}`],
    ...(facts.period ? [['Period', formatCount(facts.period)]] : []),
  ]
  print(json ? toJson(facts) : table(rows, 0))
}
