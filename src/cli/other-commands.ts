import type { Command } from 'commander'
import { addCensusCommand } from './census.ts'
import { addIdentifyCommand } from './identify.ts'
import { addSearchCommand } from './search.ts'
import { addSweepCommand } from './sweep.ts'
export function addOtherCommands(program: Command): void {
  for (const add of [addCensusCommand, addIdentifyCommand, addSearchCommand, addSweepCommand]) add(program)
}
