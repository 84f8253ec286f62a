import { patternDocument, patternOf } from '../../document/document.ts'
import type { MachineEntry } from '../../library/machines.ts'
import type { MachineSpec } from '../../machines/build.ts'
import { prefersReducedMotion } from '../../view/reduced-motion.ts'
import type { App } from '../app/app.ts'
import { openDocument, refit } from '../files/opening.ts'
import { frameInClearArea } from '../notes/clear-area.ts'

/** Builds a machine in a worker, and starts it in place of the board. */
export async function runMachine(app: App, spec: MachineSpec, loopPeriods?: number): Promise<void> {
  const { pattern, facts } = await app.tasks.runAsJob('Building the machine', (worker) =>
    worker.buildMachine(spec),
  )
  const loop = loopPeriods && { loopAt: BigInt(loopPeriods * facts.period!) }
  app.notices.dismissErrors()
  app.sheets.close()
  app.guides.close()
  const notes = { ...pattern.notes!, ...loop }
  await openDocument(app, { ...patternDocument({ ...pattern, notes }), speed: notes.speed })
  app.session.setRunning(!prefersReducedMotion())
  await app.guides.open(spec.kind === 'turing' ? 'machine' : 'notes')
  await refit(app)
  // The last stop shows the whole machine.
  app.navigator.jump(frameInClearArea(app, notes.stops.at(-1)!.box))
}

/** The library's glider starts again after this many generations, before it reaches the edge. */
const GLIDER_GENERATIONS = 20

export async function openMachine(app: App, { name, design }: MachineEntry): Promise<void> {
  if (design.kind !== 'meta') return runMachine(app, { ...design, name })
  const pattern = patternOf(await app.files.read(design.rle, {}))!
  await runMachine(app, { kind: 'meta', pattern, name }, GLIDER_GENERATIONS)
}
