// `npm run bench` runs every part but `soak` and `sprint`. `npm run bench -- plain soak` runs those that it names.
// If EARLIER is the folder of another checkout with its packages installed, `picture` and `search` measure that as well.
import { cpus } from 'node:os'
import { benchAim } from './aim.ts'
import { benchCensus } from './census.ts'
import { benchClock, benchPlaying } from './clock.ts'
import { benchCommand } from './command.ts'
import { benchDirector } from './director.ts'
import { benchHashLife } from './hashlife.ts'
import { benchHeavy } from './heavy.ts'
import { benchOverhead, benchRewind } from './history.ts'
import { benchMachines } from './machines.ts'
import { benchMemory, benchSoak, benchSprint } from './memory.ts'
import { benchSearch, benchTwin } from './lab.ts'
import { benchPicture } from './picture.ts'
import { withSite } from './rig.ts'
import { benchAwkward, benchFamilies, benchPlain, benchQuickLife, benchSizes, benchSparks } from './speed.ts'
import { benchWider } from './wider.ts'

const PARTS = {
  plain: benchPlain,
  sizes: benchSizes,
  awkward: benchAwkward,
  families: benchFamilies,
  wider: benchWider,
  clock: benchClock,
  playing: benchPlaying,
  picture: benchPicture,
  sparks: benchSparks,
  command: benchCommand,
  overhead: benchOverhead,
  rewind: benchRewind,
  memory: benchMemory,
  heavy: benchHeavy,
  census: benchCensus,
  search: benchSearch,
  twin: benchTwin,
  quicklife: benchQuickLife,
  hashlife: benchHashLife,
  director: benchDirector,
  aim: benchAim,
  machines: benchMachines,
  soak: benchSoak,
  sprint: benchSprint,
}

const names =
  process.argv.length > 2
    ? process.argv.slice(2)
    : Object.keys(PARTS).filter((name) => name !== 'soak' && name !== 'sprint')
const unknown = names.find((name) => !Object.hasOwn(PARTS, name))
if (unknown) {
  console.error(`There is no part called ${unknown}. The parts are ${Object.keys(PARTS).join(', ')}.`)
  process.exit(2)
}

console.log(`${cpus().length} × ${cpus()[0].model}. Speeds are billions of cell updates a second.\n`)
await withSite(async (site) => {
  for (const name of names) {
    console.log(`## ${name}\n`)
    // One part that cannot run, as when bgolly is missing, does not stop the others.
    await PARTS[name](site).catch((error) => {
      console.error(`${name} failed: ${error.message}\n`)
      process.exitCode = 1
    })
  }
})
