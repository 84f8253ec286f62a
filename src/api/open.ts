import { advanceTo, type Progress } from '../core/engine.ts'
import { type Scene, timelineOf } from '../core/scene.ts'
import { firstGeneration } from '../core/timeline.ts'
import { withEngine } from '../engines/catalogue.ts'
import type { Pattern } from '../core/pattern.ts'

/** The board at a scene's generation. A link, a saved board or a PNG may carry only how its run goes. */
export async function boardOf(scene: Scene, progress?: Progress): Promise<Pattern> {
  const { pattern, history, generation } = scene
  if (pattern && pattern.generation >= generation) return pattern
  const { origin, edits } = timelineOf(scene)
  const { checkpoint } = history ?? {}
  const start = checkpoint && checkpoint.generation <= generation ? checkpoint : undefined
  return withEngine(origin.world, async (engine) => {
    await engine.load(start ?? origin.start)
    let at = start?.generation ?? firstGeneration({ origin, edits })
    for (const { edit, generation: due } of edits.slice(start?.applied)) {
      if (edit.kind === 'twin' || due > generation) continue
      await advanceTo(engine, at, (at = due), progress)
      await engine.write(edit)
    }
    await advanceTo(engine, at, generation, progress)
    return { ...origin.about, ...origin.world, ...(await engine.read()) }
  })
}
