import { Command, CommanderError } from 'commander'
import { version } from '../../package.json'
import { InputError, messageOf } from '../core/errors.ts'
import { addRunCommand } from './run.ts'
import { complain, Interrupted, printable, writeOut } from './terminal.ts'

const EXIT_BAD_INPUT = 1
const EXIT_BAD_USAGE = 2
/** What a shell reports for a program that SIGINT ended. */
const EXIT_INTERRUPTED = 130

/** Runs the command that `args` name, and resolves to its exit status. It prints failures and never rejects. */
export async function simmer(args: readonly string[]): Promise<number> {
  // Subcommands made with `program.command()` inherit these settings.
  const program = new Command('simmer')
    .description("Conway's Game of Life and its relatives, without a browser.")
    .version(version)
    .configureOutput({ writeOut, writeErr: (text) => process.stderr.write(printable(text)) })
    .showHelpAfterError('Add --help to see the options.')
    .exitOverride()
  addRunCommand(program)
  // The others bring the analysis with them, which would take longer to load than a short run takes.
  if (args[0] !== 'run') (await import('./other-commands.ts')).addOtherCommands(program)
  try {
    await program.parseAsync(args, { from: 'user' })
    return 0
  } catch (error) {
    // Commander has already printed its help, version or complaint.
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_BAD_USAGE
    if (error instanceof Interrupted) return EXIT_INTERRUPTED
    complain(error instanceof InputError ? error.message : `Failed unexpectedly: ${messageOf(error)}`)
    return EXIT_BAD_INPUT
  }
}
