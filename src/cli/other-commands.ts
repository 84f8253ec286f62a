import type { Command } from 'commander'
import { addBuildCommand } from './build.ts'
import { addCensusCommand } from './census.ts'
import { addIdentifyCommand } from './identify.ts'
import { addSearchCommand } from './search.ts'
import { addSweepCommand } from './sweep.ts'
export function addOtherCommands(program: Command): void {
  for (const add of [
    addCensusCommand,
    addIdentifyCommand,
    addSearchCommand,
    addSweepCommand,
    addBuildCommand,
  ])
    add(program)
}
